import { rowCheck } from "../define-check.ts";

export const customSql = rowCheck({
  title: "Custom SQL",
  asks: "A query selects no rows.",
  fields: [{ kind: "query" }],
  demand: () => "the query selects no rows",
  fault: () => "the query found rows",
  usersQuery: ({ query }) => query,
});
