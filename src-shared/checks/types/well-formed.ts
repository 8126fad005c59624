import { rowCheck } from "../define-check.ts";

export const wellFormed = rowCheck({
  title: "Well formed",
  asks: "Every row is written as the file's layout requires.",
  fields: [],
  demand: () => "no row is malformed",
  fault: () => "some rows are malformed",
  selects: () => ({ type: "malformed" }),
});
