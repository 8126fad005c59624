import { append, type Appended } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { ROW_NUMBER } from "../../sql/stored-column.ts";
import { jsonPieces, type JsonText } from "./json-text.ts";
import { byLines } from "./split-values.ts";

/** Fills `table` with those of the first `rowCount` records that are no object, or that repeat a key, and counts them. */
export async function findMalformed(
  job: Job,
  text: JsonText,
  records: string,
  rowCount: number,
  table: string,
): Promise<number> {
  const faults = `
    FROM (
      SELECT rowid + 1 AS ${ROW_NUMBER}, NULL::BIGINT AS line, json::VARCHAR AS text,
        CASE
          WHEN json IS NULL THEN 'Not valid JSON'
          WHEN json_type(json) <> 'OBJECT' THEN 'Not a JSON object'
          WHEN len(json_keys(json)) > list_unique(json_keys(json)) THEN 'A key is repeated, and its first value was read'
        END AS problem
      FROM ${records}
      WHERE rowid < ${rowCount})
    WHERE problem IS NOT NULL`;
  if (text.layout !== "newline_delimited") return job.run(`CREATE TABLE ${table} AS ${faults}`);
  const problems = new Map<number, string>();
  await job.stream(`SELECT ${ROW_NUMBER}, problem ${faults}`, ([rows = [], texts = []]) => {
    rows.forEach((row, at) => problems.set(Number(row), String(texts[at])));
  });
  await job.run(`CREATE TABLE ${table} (${ROW_NUMBER} BIGINT, line BIGINT, text VARCHAR, problem VARCHAR)`);
  const count = problems.size;
  await append(job, table, linesOf(job, text, problems));
  return count;
}

/** DuckDB keeps neither the number nor the text of a line that does not parse, so the file is gone through again. */
async function* linesOf(
  job: Job,
  text: JsonText,
  problems: Map<number, string>,
): AsyncGenerator<Appended[][]> {
  let row = 0;
  for await (const lines of filledLines(job, text)) {
    const picked: Appended[][] = [];
    for (const { line, content } of lines) {
      const problem = problems.get(++row);
      if (problem === undefined) continue;
      problems.delete(row);
      picked.push([BigInt(row), BigInt(line), content.replace(/\r$/, ""), problem]);
    }
    yield [0, 1, 2, 3].map((column) => picked.map((values) => values[column] ?? null));
    if (problems.size === 0) return;
  }
}

/** The line of each record of JSON Lines, a batch at a time. */
export async function* recordLines(job: Job, text: JsonText): AsyncGenerator<number[]> {
  for await (const lines of filledLines(job, text)) yield lines.map(({ line }) => line);
}

async function* filledLines(job: Job, text: JsonText): AsyncGenerator<{ line: number; content: string }[]> {
  let line = 0;
  for await (const lines of byLines(jsonPieces(job, text)))
    yield lines
      .map((content) => ({ line: ++line, content }))
      .filter(({ content }) => /[^ \t\r\f\v]/.test(content));
}
