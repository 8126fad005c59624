import { ANY_NUMBER } from "./number-notations.ts";

const SIGN = "[%$€£¥￥₹₽₩₪₺]";
const CURRENCY = "usd|eur|gbp|chf|jpy|cad|aud|cny|inr|sek|nok|dkk|pln|brl|kr|zł|r\\$";
const MEASURE = "kg|mg|km|cm|mm|ml|lbs?|oz|ft|kwh?|mph|km/h|min|ms|sec|hrs?|days?|pcs|[kmgt]b|°[cf]?|m[²³]";
const SPACE = "[ \u00a0\u202f]";
const NUMBER = `(?:${ANY_NUMBER})`;
// A lone letter is a unit only after a space: 12g may be a seat or a flat.
const WITH_UNIT = `[-+−]?(?:${SIGN}|${CURRENCY})${SPACE}?${NUMBER}|${NUMBER}(?:${SPACE}?(?:${SIGN}|${CURRENCY}|${MEASURE})|${SPACE}[gmlsh])`;

/** A number that is written with more than its digits. Accountants put a negative one in brackets, or its minus last. */
export const AMOUNT = `${WITH_UNIT}|\\((?:${WITH_UNIT}|[\\d,.]+[.,]\\d+)\\)|\\d[\\d,.]*-|[-－]?[０-９][０-９,，.．]*`;
