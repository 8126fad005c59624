import type { SetupProblem } from "../../src-shared/schema/read-plan.ts";

function isWithin(field: string, paths: readonly string[]): boolean {
  return paths.some((path) => field === path || field.startsWith(`${path}.`));
}

/** The messages about these settings, or about anything inside them. */
export function problemsAt(problems: readonly SetupProblem[], ...paths: string[]): string[] {
  return problems.filter(({ field }) => isWithin(field, paths)).map(({ message }) => message);
}
