import type { Job } from "../../db/job.ts";
import { namedPart, partNames } from "../choose-part.ts";
import { badSource } from "../source-errors.ts";
import { parseShape, STRUCTURE_SQL, type Shape } from "./json-shape.ts";
import { withValues, type JsonText } from "./json-text.ts";

export interface RecordList {
  name: string;
  path: string[];
}

export interface Wrapped {
  chosen: RecordList;
  lists: RecordList[];
}

/** Where a file that is one object keeps its records. Null when the file's own values are the records. */
export async function findWrapped(
  job: Job,
  text: JsonText,
  wanted: string | undefined,
): Promise<Wrapped | null> {
  if (text.layout !== "unstructured") return null;
  const { name } = text.file;
  const [only, second] = await withValues(job, text, 2, (values) =>
    job.all<{ structure: string }>(`SELECT ${STRUCTURE_SQL} AS structure FROM ${values} LIMIT 2`),
  );
  if (only === undefined || second !== undefined) return null;
  const shape = parseShape(name, only.structure);
  if (!(shape instanceof Map) || [...shape.values()].every((value) => typeof value === "string")) return null;

  const lists = recordLists(shape, []);
  const [first] = lists;
  if (first === undefined) throw notATable(name);
  if (wanted !== undefined) return { chosen: namedPart(name, "table", lists, wanted), lists };
  if (lists.length === 1) return { chosen: first, lists };
  throw badSource(
    `${name} is not one table: it holds the arrays of records ${partNames(lists)}. Choose one with the table option (--table).`,
  );
}

/** An object with no array of its own, as in `{"response": {"docs": [...]}}`, is looked into. */
function recordLists(object: Map<string, Shape>, above: string[]): RecordList[] {
  const hasArray = [...object.values()].some((value) => Array.isArray(value));
  return [...object].flatMap(([key, value]) => {
    const path = [...above, key];
    // "JSON" stands for elements of several kinds, of which some may be records.
    if (Array.isArray(value))
      return value[0] instanceof Map || value[0] === "JSON" ? { name: path.join("."), path } : [];
    return value instanceof Map && !hasArray ? recordLists(value, path) : [];
  });
}

export function notATable(fileName: string): Error {
  return badSource(
    `${fileName} is not a table: it holds no records. Assay reads JSON as an array of objects, or as an object on each line.`,
  );
}
