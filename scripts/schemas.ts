// Writes the published JSON Schemas. A test fails when they are out of date.
import { writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { publishedSchemas } from "./published-schemas.ts";

for (const [filepath, schema] of publishedSchemas()) {
  writeFileSync(
    filepath,
    await format(JSON.stringify(schema), { ...(await resolveConfig(filepath)), filepath }),
  );
}
