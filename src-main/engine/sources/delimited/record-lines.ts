import { existsSync } from "node:fs";
import type { Job } from "../../db/job.ts";
import type { LocalFile } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { linesAgain } from "../places/lines-again.ts";
import type { Placing } from "../places/places.ts";
import { Steps } from "../places/steps.ts";
import { reasonToPassOver } from "./classify-record.ts";
import { decodeText, UTF8 } from "./decode-text.ts";
import { fileBytes } from "./file-bytes.ts";
import type { Layout } from "./find-layout.ts";
import { RecordSplitter, type TextRecord } from "./split-records.ts";

const [LF, CR] = [0x0a, 0x0d];

interface Text {
  file: LocalFile;
  encoding: string;
  layout: Layout;
}

/** For a file that DuckDB loaded, which tells of no empty line and no line break inside quotes. */
export function placingByRereading(text: Text, rows: number): Placing {
  return {
    rows,
    findLines: async (job) =>
      (await oneLineEach(job, text, rows)) ?? linesAgain(text.file, rows, recordLines(job, text)),
  };
}

/** Most files have as many lines as rows, and counting line ends is many times as fast as splitting records. */
async function oneLineEach(job: Job, { file, encoding, layout }: Text, rows: number): Promise<Steps | null> {
  if (encoding !== UTF8 || !existsSync(file.path)) return null;
  let [lines, last] = [0, LF];
  for await (const bytes of fileBytes(job, file, (fraction) => job.advance(fraction))) {
    if (last === CR && bytes[0] !== LF) return null;
    for (let at = bytes.indexOf(CR); at >= 0; at = bytes.indexOf(CR, at + 1))
      if ((bytes[at + 1] ?? LF) !== LF) return null;
    for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) lines++;
    last = bytes.at(-1) ?? last;
  }
  if (lines + Number(last !== LF) !== layout.linesAbove + rows) return null;
  const steps = new Steps();
  steps.note(1, layout.linesAbove + 1);
  return steps;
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
