/** What JSON leaves as it is, though a terminal would act on it. */
const UNSAFE_TO_PRINT = /[\u007f-\u009f\p{Bidi_Control}]/gu;

export function toJson(data: object): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(data, null, 2).replace(UNSAFE_TO_PRINT, escape)}\n`;
}
