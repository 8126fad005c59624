import { formatShare } from "../../../src-shared/wording/numbers.ts";
import { listValues } from "../measure/tally.ts";
import { outlineOf } from "../values/likeness.ts";
import { eachColumn, isText } from "./judge.ts";
import { countedDoing } from "./sentences.ts";
import { writtenAs } from "./written-as.ts";
import { listedValues, MOST_LISTED } from "./wrong-values/listed-values.ts";
import { termsOf } from "./wrong-values/vocabulary.ts";

const FEWEST_VALUES = 8;
const SHORTEST_CODE = 5;
const MOST_ODD = 0.03;

/** A code of one length in which a few values have lost or gained a character, as a postcode loses its leading zero. */
export const oddLengths = eachColumn(
  "odd-lengths",
  (column, found) =>
    isText(column) && column.distinct >= FEWEST_VALUES && [null, "codes"].includes(writtenAs(column, found)),
  async (column) => {
    const {
      profile,
      facts: { commonest = [], present },
    } = column;
    const { min, max, p5, p50 = 0, p95 } = profile.length ?? {};
    if (min === max || p5 !== p95 || p50 < SHORTEST_CODE) return null;
    const shapes = commonest
      .map(({ value }) => String(value))
      .filter((text) => text.length === p50)
      .map(outlineOf)
      .sort();
    const shape = shapes[shapes.length >> 1];
    if (!shape?.includes("9") || shapes.filter((each) => each === shape).length < 0.9 * shapes.length)
      return null;
    const others = await listValues(column, `length(value::VARCHAR) <> ${p50}`, "n DESC, value", MOST_LISTED);
    const odd = termsOf(others).filter(({ written }) =>
      written.every(({ value }) => outlineOf(String(value)) === shape),
    );
    const { values, ...picked } = listedValues(
      column,
      odd.map((term) => ({ term, suggestion: null })),
    );
    if (values === 0 || picked.rows > MOST_ODD * present) return null;
    return {
      ...picked,
      summary: `${column.name} is a code of ${p50} characters, but in ${formatShare(picked.rows, present)} of the rows it is not. ${countedDoing(values, "value", "is", "are")} shorter or longer.`,
      advice: "Was a leading zero dropped by a spreadsheet, or the value cut off or mistyped?",
      explainedBy: ["broken-dependency", "likely-typos", "invalid-values"],
    };
  },
);
