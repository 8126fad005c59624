import type { Dependency } from "../../measure/relations/count-dependencies.ts";
import { isIdentifierName } from "../../values/column-names.ts";

/** With so many rows to a key, its commonest value is no accident. */
const LARGE_GROUP = 8;

/** Of the rows that could agree with their key's commonest value, the share that do, beyond what one value for all would explain. */
function strengthOf({ dissent: { rows, groups, leading }, column }: Dependency): {
  plain: number;
  beyondChance: number;
  chance: number;
} {
  const plain = (leading - groups) / (rows - groups);
  const chance = (column.profile.top[0]?.count ?? 0) / column.facts.present;
  return { plain, beyondChance: (plain - chance) / (1 - chance), chance };
}

/** Errors fall anywhere among a key's rows. A new address comes after the old one. */
function changesOverTime({ dissent: { inRuns, disagreeing, among, amongByChance } }: Dependency): boolean {
  return inRuns * 4 >= disagreeing || (amongByChance >= 3 && among < 0.4 * amongByChance);
}

/** Errors fall evenly on the keys. The exceptions to a mere tendency gather in a few. */
function isScattered({
  dissent: { rows, leading, squares, groups, sharedRows, sharedGroups },
}: Dependency): boolean {
  const rate = (rows - leading) / sharedRows;
  const spread = (squares - rate ** 2 * sharedRows) / (rate * (1 - rate));
  return groups > 1 && spread <= 2 * sharedGroups + 10;
}

/** Whether its exceptions look like wrong cells, and not like a correlation or a change. */
export function isFirmRule(dependency: Dependency): boolean {
  const { dissent, column, key, isMutual } = dependency;
  const { sharedRows, sharedGroups, disagreeing, outvoted, outvotedPairs, unknown, alike, inRuns } = dissent;
  const { plain, beyondChance } = strengthOf(dependency);
  const [isText, isNamedKey] = [column.category === "text", isIdentifierName(key.name)];
  // A code and its name, some of which may have been changed.
  if (isText && isMutual && isNamedKey && sharedGroups >= 50 && beyondChance >= 0.97)
    return inRuns * 2 < disagreeing;
  if (changesOverTime(dependency)) return false;
  const hasLargeGroups = sharedRows >= LARGE_GROUP * sharedGroups;
  // An error is seldom made twice under one key, unless there are many.
  const areOneOffs = outvotedPairs * 2 > outvoted || (outvotedPairs > 2 && isScattered(dependency));
  // A value that no key usually has, and that looks like this key's, is a slip.
  if (alike * 2 >= disagreeing && plain >= 0.85) return areOneOffs || hasLargeGroups;
  if (unknown * 2 >= disagreeing)
    return areOneOffs && beyondChance >= (isText && (isNamedKey || hasLargeGroups) ? 0.85 : 0.95);
  // The exceptions are values that other keys have, so only their pattern tells them from true ones.
  if (!isScattered(dependency) || sharedGroups < (isMutual ? 4 : 8)) return false;
  if (isNamedKey) return beyondChance >= (outvoted * 2 >= disagreeing ? 0.9 : 0.95);
  return (
    column.distinct > 2 &&
    sharedRows >= 4 * sharedGroups &&
    outvoted * 2 >= disagreeing &&
    beyondChance >= 0.9
  );
}

/** Whether it was taken for its slips, and has other exceptions that gather in a few keys. */
export function hasTrueExceptions(dependency: Dependency): boolean {
  const { outvoted, unknown } = dependency.dissent;
  return isFirmRule(dependency) && outvoted > unknown && !isScattered(dependency);
}

/** Whether some rows hold a usual key and a usual value that do not fit, with no third column to tell which is wrong. */
export function isEitherWrong(dependency: Dependency): boolean {
  const { witness, dissent } = dependency;
  return witness === undefined && dissent.outvoted > dissent.unknown && !hasTrueExceptions(dependency);
}

/** Whether many rows report one fact about a key, and half of them or more get it right. It counts only beside a firm rule of that key. */
export function isContested(dependency: Dependency): boolean {
  const { rows, groups, outvoted, alike } = dependency.dissent;
  const { beyondChance, chance } = strengthOf(dependency);
  return (
    chance < 0.05 &&
    beyondChance >= 0.4 &&
    rows >= LARGE_GROUP * groups &&
    alike * 3 >= outvoted &&
    outvoted > 0 &&
    !changesOverTime(dependency)
  );
}

/** Whether each code has one name, and a few names have several codes. */
export function hasSeveralCodes({ key: name, column: code, isMutual, dissent }: Dependency): boolean {
  const isNamed = name.category === "text" && isIdentifierName(code.name) && !isIdentifierName(name.name);
  return (
    isMutual === true &&
    isNamed &&
    name.distinct >= 0.9 * code.distinct &&
    dissent.splitGroups <= 0.05 * dissent.groups
  );
}
