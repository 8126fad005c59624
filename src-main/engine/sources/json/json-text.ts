import { AssayError } from "../../../../src-shared/assay-error.ts";
import { formatBytes } from "../../../../src-shared/wording/numbers.ts";
import { append, type Appended } from "../../db/append.ts";
import type { Job } from "../../db/job.ts";
import { quotePath } from "../../db/quote.ts";
import { decodeText, UTF8, withScratchFile, withUtf8File } from "../delimited/decode-text.ts";
import { fileBytes } from "../delimited/file-bytes.ts";
import type { LocalFile } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { badSource, damaged, firstLine } from "../source-errors.ts";
import { piecesWithoutFence, startsWithFence, withoutFence } from "./markdown-fence.ts";
import { splitValues, type JsonLayout } from "./split-values.ts";

const HEAD_CHARACTERS = 64 * 1024;
const LINES_TRIED = 20;

export interface JsonText {
  file: LocalFile;
  encoding: string;
  layout: JsonLayout;
  /** DuckDB takes no byte order mark. */
  hasMark: boolean;
  isFenced: boolean;
}

export async function inspectText(job: Job, file: LocalFile, encoding: string): Promise<JsonText> {
  let head = "";
  for await (const piece of decodeText(job, file, encoding)) {
    head = (head + piece).trimStart();
    if (head.length > HEAD_CHARACTERS) break;
  }
  if (head === "") throw badSource(`${file.name} is empty. Check the export that wrote it.`);
  let hasMark = false;
  for await (const bytes of fileBytes(job, file)) {
    hasMark = bytes[0] === 0xef;
    break;
  }
  const isFenced = startsWithFence(head);
  const layout = layoutOf(file, isFenced ? withoutFence(head).trimStart() : head);
  return { file, encoding, hasMark, isFenced, layout };
}

/** The JSON itself, a piece at a time. */
export function jsonPieces(job: Job, { file, encoding, isFenced }: JsonText): AsyncGenerator<string> {
  const pieces = decodeText(job, file, encoding);
  return isFenced ? piecesWithoutFence(pieces) : pieces;
}

function layoutOf(file: LocalFile, head: string): JsonLayout {
  const lines = head.split("\n", LINES_TRIED).flatMap((line) => line.trimEnd() || []);
  const [first = ""] = lines;
  // DuckDB ends lines at line feeds alone.
  const namedAsLines = /\.(jsonl|ndjson)(\.\w+)?$/i.test(file.name) && !first.includes("\r");
  const opensBlock = /[[{,]$/.test(first);
  if (!opensBlock && (lines.length > 1 || namedAsLines) && lines.some(isRecord)) return "newline_delimited";
  if (head.startsWith("[")) return "array";
  if (head.startsWith("{")) return "unstructured";
  throw badSource(`${file.name} does not start with a JSON array or object. Remove any text above the data.`);
}

function isRecord(line: string): boolean {
  try {
    return line.trimStart().startsWith("{") && Boolean(JSON.parse(line));
  } catch {
    return false;
  }
}

/** Runs `use` on a relation of at least `needed` of the file's values as `json`, NULL for a line that does not parse. */
export async function withValues<T>(
  job: Job,
  text: JsonText,
  needed: number,
  use: (values: string, path: string) => Promise<T>,
): Promise<T> {
  const { file, encoding, layout } = text;
  const mayBeLarge = layout === "unstructured" && (file.compression || file.bytes > LIMITS.fieldBytes / 4);
  const mostBytes = mayBeLarge ? LIMITS.jsonWrapperBytes : LIMITS.fieldBytes;
  const read = (path: string): Promise<T> =>
    use(
      `read_json_objects(${quotePath(path)}, format = '${layout}', ignore_errors = ${layout === "newline_delimited"},
        maximum_object_size = ${mostBytes}, compression = 'uncompressed', hive_partitioning = false)`,
      path,
    ).catch((error: unknown) => {
      if (!(error instanceof AssayError) || error.code !== "out-of-memory") throw error;
      return withSplitValues(job, text, needed, (values) => use(values, path));
    });
  try {
    const isPlain = encoding === UTF8 && !file.compression && !text.hasMark && !text.isFenced;
    if (!isPlain && layout === "newline_delimited" && needed < Infinity) {
      return await withScratchFile(job, firstLines(jsonPieces(job, text), needed), read);
    }
    if (text.hasMark || text.isFenced) return await withScratchFile(job, jsonPieces(job, text), read);
    return await withUtf8File(job, file, encoding, read);
  } catch (error) {
    throw jsonError(file, error, mostBytes);
  }
}

/** DuckDB's reader takes buffers of 32 MiB however small the file is. Where they do not fit, Node finds the values. */
function withSplitValues<T>(
  job: Job,
  text: JsonText,
  needed: number,
  use: (values: string) => Promise<T>,
): Promise<T> {
  async function* batches(): AsyncGenerator<Appended[][]> {
    let found = 0;
    for await (const values of splitValues(jsonPieces(job, text), text.layout)) {
      yield [values];
      if ((found += values.length) >= needed) return;
    }
  }
  return job.scoped(async ({ scratch }) => {
    const table = scratch.newTable("texts");
    await job.run(`CREATE TABLE ${table} (text VARCHAR)`);
    await append(job, table, batches());
    const cast = text.layout === "newline_delimited" ? "TRY_CAST" : "CAST";
    return use(`(SELECT ${cast}(text AS JSON) AS json FROM ${table})`);
  });
}

/** Spares unpacking a whole file for its head. The last line may be cut, but is past those needed. */
async function* firstLines(pieces: AsyncIterable<string>, needed: number): AsyncGenerator<string> {
  let lines = 0;
  for await (const piece of pieces) {
    yield piece;
    lines += piece.match(/\}\r?\n/g)?.length ?? 0;
    if (lines >= needed) return;
  }
}

export function jsonError(
  file: LocalFile,
  error: unknown,
  mostBytes: number = LIMITS.fieldBytes,
): AssayError {
  if (error instanceof AssayError) return error;
  const message = firstLine(error);
  if (message.includes("maximum_object_size")) return objectTooLarge(file, mostBytes);
  const cause = /Malformed JSON.* in (?:record\/value|line) \d+: ([^.]+)/.exec(message)?.[1];
  if (cause === undefined) return damaged(file.name, "JSON", error);
  const plainly = cause === "input length is 0" ? "a comma has no value after it" : cause;
  return badSource(`${file.name} is cut short or is not valid JSON (${plainly}). Export it again.`, error);
}

export function objectTooLarge(file: LocalFile, mostBytes: number): AssayError {
  return new AssayError(
    "over-limit",
    `${file.name} holds a JSON object larger than ${formatBytes(mostBytes)}, which is the limit. Save it as JSON Lines, with smaller records.`,
  );
}
