// Plain DuckDB on plain Node, for reference: node reference.js SUMMARIZE|Decode|Start FILE
import process from "node:process";
import { DuckDBInstance } from "@duckdb/node-api";

const [what, path] = process.argv.slice(2);
const file = `'${path.replaceAll("'", "''")}'`;
const queries = {
  SUMMARIZE: `SUMMARIZE FROM ${file}`,
  Decode: `SELECT max(hash(*COLUMNS(*))) FROM ${file}`,
  Start: "SELECT 1",
};

DuckDBInstance.create()
  .then((instance) => instance.connect())
  .then((connection) => connection.run(queries[what]));
