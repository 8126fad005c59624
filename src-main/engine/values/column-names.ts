// A whole last word, so that "paid" and "humid" are no identifiers.
const IDENTIFIER_NAME = /(^|[^A-Za-z])(id|key|code)$/i;
const CAMEL_IDENTIFIER_NAME = /[a-z](Id|ID|Key|Code)$/;

export function isIdentifierName(name: string): boolean {
  return IDENTIFIER_NAME.test(name) || CAMEL_IDENTIFIER_NAME.test(name);
}
