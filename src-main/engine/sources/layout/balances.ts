import { compareKinds, filled, kindOf, type Cells } from "./cell-kinds.ts";

const BALANCE =
  /^\s*((opening|closing|beginning|ending|starting|final|available|ledger|account) balance|balance (brought|carried|as|at|on)|balance(?=\W*$)|(anfangs|end|schluss|eind|begin)?saldo|((alter|neuer) )?kontostand|((ancien|nouveau) )?solde)\b/i;

/** A statement's opening or closing balance, by its words. */
export function namesBalance(cells: Cells): boolean {
  return cells.some((cell) => BALANCE.test(cell)) && filled(cells).length > 1;
}

/** Whether it also lacks the date that every entry has, and so is no entry. */
export function isBalanceLine(cells: Cells, entries: readonly Cells[]): boolean {
  return (
    namesBalance(cells) &&
    compareKinds(cells, entries).some(
      ({ own, under }, at) =>
        under === "time" &&
        own !== "time" &&
        entries.every(
          (entry) => kindOf(entry[at] ?? "") === "time" || namesBalance(entry) || filled(entry).length < 2,
        ),
    )
  );
}
