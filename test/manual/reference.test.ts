import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/project.ts";
import { createProgram } from "../../src-main/cli/program.ts";
import { CHECK_TYPES } from "../../src-shared/checks/types/registry.ts";
import { FINDING_KINDS } from "../../src-shared/finding-kinds.ts";
import { setupSchema } from "../../src-shared/schema/setup.ts";
import { assay } from "../cli/assay.ts";
import { captures, PAGES, textOf } from "./pages.ts";

const { commands } = createProgram(new AbortController().signal);
const manual = PAGES.map(textOf).join("\n");

function absentFrom(text: string, words: string[]): string[] {
  return words.filter((word) => !new RegExp(`${word}(?![\\w-])`).test(text));
}

/** As GitHub names them. */
function anchorsOf(page: string): string[] {
  return captures(textOf(page), /^#+ (.+)/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("the links and source paths of %s resolve", (page) => {
  const links = captures(textOf(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file ? posix.join(posix.dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  const paths = captures(textOf(page), /`((?:src-\w+|scripts|test)\/[\w./-]*)`/g);
  expect([...links, ...paths.filter((path) => !existsSync(join(ROOT, path)))]).toEqual([]);
});

test("the README lists every page", () => {
  expect(
    absentFrom(
      textOf("README.md"),
      PAGES.filter((page) => page !== "README.md"),
    ),
  ).toEqual([]);
});

test("the architecture lists every folder", () => {
  const folders = ["src-shared", "src-main", "src-main/engine", "src-renderer"].flatMap((parent) =>
    readdirSync(join(ROOT, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `\`${parent}/${name}/\``),
  );
  expect(absentFrom(textOf("docs/architecture.md"), folders)).toEqual([]);
});

test("the manual has every command, flag, setup key, finding and check type", () => {
  const flags = commands.flatMap(({ options }) => options.flatMap(({ long }) => long ?? []));
  const quoted = (table: object): string[] => Object.keys(table).map((key) => `\`${key}\``);
  expect([
    ...absentFrom(
      textOf("docs/command-line.md"),
      commands.map((command) => `\`assay ${command.name()}`),
    ),
    ...absentFrom(textOf("docs/setup-file.md"), quoted(setupSchema.shape)),
    ...absentFrom(manual, [...flags, ...quoted(FINDING_KINDS), ...quoted(CHECK_TYPES)]),
  ]).toEqual([]);
});

test("no page fetches the name from the public registry", () => {
  expect(manual).not.toMatch(/(npx|npm (i|install|exec))( -\S+)* assay\b/);
});

test("the command and the changelog give the package's version", () => {
  expect(assay(ROOT, ["--version"])).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: "" });
  expect(captures(textOf("CHANGELOG.md"), /^## (.+)/gm)[0]).toBe(manifest.version);
});

test.each(commands.map((command) => [command.name(), command] as const))(
  "the help of %s has an example, whose flags exist",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = captures(
      help.split("\nExamples:\n")[1] ?? "",
      new RegExp(`^ +(assay ${name}\\b.*)`, "gm"),
    );
    expect(examples).not.toEqual([]);
    expect(command.options.map(({ long }) => long)).toEqual(
      expect.arrayContaining(captures(examples.join("\n"), / (--[\w-]+)/g)),
    );
  },
);
