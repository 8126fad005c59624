import { fieldWarnings, isStep, NEEDS_EVERY_ROW, pairsInWords, rowsCovered } from "../../linkage/wording.ts";
import type { Linkage } from "../../schema/linkage.ts";
import { counted } from "../../wording/numbers.ts";
import { list, paragraph, section, styled, type Block, type Document } from "../document.ts";
import { columnSection, summaryTables } from "./columns.ts";
import { rulesSection, suggestionsSection } from "./rules.ts";

/** A step shows only the three summary tables. */
export function linkageDocument(linkage: Linkage): Document {
  const { source, columns, allPairs, unavailable } = linkage;
  const facts = [
    rowsCovered(linkage),
    counted(columns.length, "column"),
    ...(allPairs === null ? [] : [`${pairsInWords(allPairs)} without blocking`]),
  ];
  const opening = [
    paragraph(styled("strong", facts.join(" · "))),
    ...(allPairs === null
      ? [paragraph(styled("note", NEEDS_EVERY_ROW), "Run it again with no sample.")]
      : []),
    ...list(unavailable.map(({ name, reason }) => [styled("value", name), `was left out: ${reason}.`])),
    ...summaryTables(linkage),
  ];
  if (isStep(linkage)) return { type: "section", heading: [source.name, "so far"], blocks: opening };
  return {
    type: "section",
    heading: [source.name],
    blocks: [
      ...opening,
      ...rulesSection(linkage),
      ...suggestionsSection(linkage),
      ...columns.flatMap((column) => columnSection(column, linkage)),
      ...fieldsSection(linkage),
    ],
  };
}

function fieldsSection({ fieldCounts }: Linkage): Block[] {
  if (fieldCounts === undefined) return [];
  const warnings = list(fieldWarnings(fieldCounts).map((warning) => [warning]));
  const allIsWell = paragraph(`Every row has ${counted(fieldCounts.expected, "field")}.`);
  return section(["Fields in a line"], warnings.length > 0 ? warnings : [allIsWell]);
}
