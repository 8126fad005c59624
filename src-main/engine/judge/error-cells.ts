import { eachColumn, isText, valuesFound } from "./judge.ts";
import { countedDoing } from "./sentences.ts";

// As Excel, LibreOffice and Google Sheets write them, and Excel in German, French and Spanish.
const ERRORS = [
  ...["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"],
  ...["#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#¡DIV/0!", "#¡VALOR!", "#¡REF!"],
];

export const errorCells = eachColumn("error-cells", isText, async (column) => {
  // Most columns start past the # sign, and need no query.
  if (String(column.profile.min) >= "$") return null;
  const found = await valuesFound(column, { type: "values", column: column.name, values: ERRORS });
  if (found.rows === 0) return null;
  return {
    ...found,
    summary: `${countedDoing(found.rows, "cell", "holds", "hold")} a spreadsheet's error where a formula's result should be.`,
    advice: "Mend the formulas in the workbook that this came from, and export it again.",
  };
});
