import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { linesAgain } from "../places/lines-again.ts";
import type { Placing } from "../places/places.ts";
import { reasonToPassOver } from "./classify-record.ts";
import { decodeText } from "./decode-text.ts";
import type { Layout } from "./find-layout.ts";
import { RecordSplitter, type TextRecord } from "./split-records.ts";

interface Text {
  file: LocalFile;
  encoding: string;
  layout: Layout;
}

/** For a file that DuckDB loaded, which tells of no empty line and no line break inside quotes. */
export function placingByRereading(text: Text, rows: number): Placing {
  return { rows, findLines: (job) => linesAgain(text.file, rows, recordLines(job, text)) };
}

async function* recordLines(job: Job, { file, encoding, layout }: Text): AsyncGenerator<number[]> {
  const splitter = new RecordSplitter(layout.dialect, layout.linesAbove, LIMITS.fieldBytes);
  const linesOf = (records: TextRecord[]): number[] =>
    records.filter((record) => reasonToPassOver(record, layout) === null).map(({ line }) => line);
  const onRead = (fraction: number): void => {
    job.advance(fraction);
  };
  for await (const piece of decodeText(job, file, encoding, onRead))
    yield linesOf(splitter.push(piece, false));
  yield linesOf(splitter.push("", true));
}
