import { closeSync, openSync, readSync } from "node:fs";
import type { LocalFile } from "./format.ts";
import { unreadable } from "./source-errors.ts";

export const HEAD_BYTES = 512;

/** An Office container, as of an .xls file or any workbook with a password, or the bare records of an older one. */
// eslint-disable-next-line no-control-regex -- a signature is bytes
export const BINARY_WORKBOOK = /^(\xd0\xcf\x11\xe0|\x09[\0\x02\x04\x08][\x04\x06\x08\x10]\0)/;

/** Without waiting, which for so few bytes costs ten times as much as reading them. */
export function firstBytes(file: LocalFile): string {
  const head = Buffer.alloc(HEAD_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file.path, "r");
    return head.toString("latin1", 0, readSync(descriptor, head, 0, HEAD_BYTES, 0));
  } catch (error) {
    throw unreadable(file.name, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
