import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import writeExcelFile from "write-excel-file/node";
import { expect, test } from "vitest";
import { distFolder } from "../../scripts/project.ts";
import { assay, type Outcome } from "../cli/assay.ts";
import { Workbench } from "../engine/workbench.ts";
import { captures, codeBlocks, PAGES } from "./pages.ts";

const bench = new Workbench();
const PEOPLE = "given_name,surname,postcode,date_of_birth\nAn,Ito,2600,1980-01-02\nBo,Ito,2600,1975-03-04\n";

function commandLines(page: string): string[] {
  return captures(codeBlocks(page, "sh").join(""), /^((?:.*\| )?assay .*)/gm);
}

/** A YAML block with a `script` is a CI job. */
function setups(page: string): string[] {
  return codeBlocks(page, "yaml").filter((block) => !block.includes("script:"));
}

/** Every twentieth of the example's orders, which is quicker, and the last of them twice. */
function someOrders(): string {
  const lines = readFileSync(join(distFolder(), "examples", "orders.csv"), "utf8")
    .trimEnd()
    .split("\n");
  const kept = lines.filter((_line, index) => index % 20 === 0);
  return [...kept, kept.at(-1)].join("\n");
}

/** The files that the manual speaks of. */
async function writeFiles(): Promise<void> {
  const files = {
    "orders.csv": someOrders(),
    "orders.xlsx": await writeExcelFile([["id"], [1]], { sheet: "2024" }).toBuffer(),
    "customers.csv": "id\nC15040\n",
    "people.csv": PEOPLE,
    "patients.csv": PEOPLE,
    "monday.csv": PEOPLE,
    "tuesday.csv": PEOPLE,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(bench.folder, name), content);
  mkdirSync(join(bench.folder, "live"));
  for (const name of ["trips/year=2024/a.parquet", "exports/2024/a.parquet"]) {
    mkdirSync(dirname(join(bench.folder, name)), { recursive: true });
    await bench.write("SELECT i AS id FROM range(10) AS t(i)", name);
  }
}

/** The folder stands in for the bucket called lake, and a line of JSON for whatever is piped in. */
function run(line: string): Outcome {
  const command = line.replace(/^(.*\| )?assay | +#.*/g, "").replace(/\w+:\/\/lake\//g, "");
  expect(command).not.toContain("://");
  const words = captures(command, /("[^"]*"|'[^']*'|\S+)/g).map((word) => word.replace(/^["']|["']$/g, ""));
  return assay(bench.folder, words, { env: { ASSAY_HOME: join(bench.folder, "home") }, input: '{"id":1}\n' });
}

test.each(PAGES.filter((page) => commandLines(page).length + setups(page).length > 0))(
  "the commands and setups of %s run",
  async (page) => {
    await writeFiles();
    // A page's commands use its first setup, so that one is written last.
    for (const setup of setups(page).reverse()) {
      writeFileSync(join(bench.folder, "orders.assay.yml"), setup);
      const command = setup.startsWith("linkage:") ? "linkage people.csv" : "profile orders.csv";
      expect(run(`assay ${command} --setup orders.assay.yml`), setup).toMatchObject({
        status: 0,
        stderr: "",
      });
    }
    for (const line of commandLines(page)) {
      const { status, stderr } = run(line);
      expect(status, `${line}\n${stderr}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
    }
  },
);
