// The real engine, whose DuckDB answers as an invalidated one does while a file exists. No known query invalidates it.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [engine, sign] = process.argv.slice(2);
const load = createRequire(engine);
const real = load("@duckdb/node-bindings");
const failing = ["query", "prepare", "extract_statements"].map((method) => {
  const value = (...given) =>
    existsSync(sign)
      ? Promise.reject(new Error("FATAL Error: Failed: database has been invalidated"))
      : real[method](...given);
  return [method, { value }];
});
load.cache[load.resolve("@duckdb/node-bindings")].exports = Object.create(real, Object.fromEntries(failing));
await import(pathToFileURL(engine).href);
