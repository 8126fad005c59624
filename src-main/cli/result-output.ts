import { isatty } from "node:tty";
import { describeFor, withoutCharts, type Document } from "../../src-shared/export/document.ts";
import { renderAs } from "../../src-shared/export/export-formats.ts";
import type { Result } from "../../src-shared/schema/result.ts";
import { writeTextFile, type Target } from "../engine/store/write-file.ts";
import type { ResultFlags, ResultFormat } from "./options/result-flags.ts";
import { print } from "./terminal/streams.ts";
import type { TextLook } from "./terminal/text-document.ts";

const USUAL_WIDTH = 100;
const LEAST_WIDTH = 40;

/** The result to describe and write: with --no-values, a copy without them. */
export async function toShare<Kind extends Result>(
  result: Kind,
  { values }: Pick<ResultFlags, "values">,
): Promise<Kind> {
  if (values !== false) return result;
  return (await import("../../src-shared/without-values/without-values.ts")).withoutValues(result);
}

export async function writeResult(
  data: object,
  describe: () => Document,
  format: ResultFormat,
  target: Target | undefined,
): Promise<void> {
  const text =
    format === "text"
      ? (await import("./terminal/text-document.ts")).toText(
          withoutCharts(describeFor(data, describe)),
          textLook(target),
        )
      : renderAs(format, data, describe);
  await (target ? writeTextFile(target, text) : print(text));
}

export function textLook(target: Target | undefined): TextLook {
  if (target) return { width: USUAL_WIDTH, colour: false };
  const { stdout, env } = process;
  const forced = env.FORCE_COLOR !== undefined && !["0", "false"].includes(env.FORCE_COLOR);
  return {
    width: Math.max(LEAST_WIDTH, Number(env.COLUMNS) || stdout.columns || USUAL_WIDTH),
    colour: !env.NO_COLOR && (forced || (isatty(stdout.fd) && stdout.hasColors())),
  };
}
