import type { Job } from "../../db/job.ts";
import { CHUNK_BYTES, someChunk } from "../some-chunk.ts";
import { UNIT_SEPARATOR } from "./read-csv-sql.ts";
import type { Dialect } from "./split-records.ts";

const QUOTE = 0x22;

/** Whether a UTF-8 file holds bytes that DuckDB's strict reader would change without a word. */
export function hasMisreadHazard(job: Job, path: string, dialect: Dialect): Promise<boolean> {
  return someChunk(job, path, (bytes) => isHazard(bytes, dialect));
}

function isHazard(bytes: Buffer, { delimiter, spaced }: Dialect): boolean {
  if (delimiter === null && bytes.includes(UNIT_SEPARATOR)) return true;
  // In a file of one column, a last line of Ctrl-Z would be a value.
  if (delimiter === null && bytes.includes("\n\u001a")) return true;
  // A last line that outgrows DuckDB's buffer is dropped.
  if (bytes.length === CHUNK_BYTES && !bytes.includes(0x0a) && !bytes.includes(0x0d)) return true;
  // Among CRLF line ends, a space after a lone CR is dropped.
  if (bytes.includes("\r ")) return true;
  if (!bytes.includes(QUOTE)) return false;
  // Once quotes are gone, a value's own first space looks like the one after the separator.
  if (spaced) return true;

  // "a" "b" is joined into one value, while a field of quoted spaces is read rightly.
  const isEdge = (byte: number | undefined): boolean =>
    byte === 0x0a || byte === 0x0d || byte === delimiter?.charCodeAt(0);
  for (let at = bytes.indexOf('" '); at >= 0; at = bytes.indexOf('" ', at + 1)) {
    let next = at + 1;
    while (bytes[next] === 0x20) next++;
    if (bytes[next] === QUOTE && !(isEdge(bytes[at - 1]) && isEdge(bytes[next + 1]))) return true;
  }
  return false;
}
