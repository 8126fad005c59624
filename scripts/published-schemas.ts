import { join } from "node:path";
import { z } from "zod";
import { reportSchema } from "../src-shared/schema/report.ts";
import { setupSchema } from "../src-shared/schema/setup.ts";
import { ROOT } from "./project.ts";

/** Each JSON Schema, with the file that holds it. They describe what Assay accepts, so a reader allows keys that it does not know. */
export function publishedSchemas(): [path: string, schema: object][] {
  return Object.entries({ report: reportSchema, setup: setupSchema }).map(([name, schema]) => [
    join(ROOT, "docs", "schemas", `${name}.schema.json`),
    { title: `Assay ${name}, version 1`, ...z.toJSONSchema(schema, { io: "input", reused: "inline" }) },
  ]);
}
