export { checkColumns } from "./fields.ts";
export { severityOf } from "./strictness.ts";
