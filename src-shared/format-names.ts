/** Every format that Assay reads, by its id in a setup. The compiler asks `sources/formats.ts` for a reader of each. */
export const FORMAT_NAMES = {
  delimited: "Delimited text",
  json: "JSON",
  xlsx: "Excel workbook",
  arrow: "Arrow",
  parquet: "Parquet",
  duckdb: "DuckDB database",
};
