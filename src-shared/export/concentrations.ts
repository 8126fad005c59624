import type { Concentration } from "../schema/concentration.ts";
import { paragraph, styled, type Block } from "./document.ts";

export function concentrationBlocks(concentrations: readonly Concentration[] = []): Block[] {
  return concentrations.map(({ summary }) => paragraph(styled("quiet", "Where:"), summary));
}
