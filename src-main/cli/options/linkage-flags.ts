import type { LinkageOptions } from "../../../src-shared/schema/linkage.ts";
import type { ResultFlags } from "./result-flags.ts";
import type { SourceFlags } from "./source-flags.ts";

export type LinkageFlags = SourceFlags &
  ResultFlags &
  Omit<LinkageOptions, "blocks" | "onStep" | "allowRead"> & { block?: string[][] };
