import { createHash } from "node:crypto";
import { AssayError } from "../../../../src-shared/assay-error.ts";
import { UTF8 } from "../../sources/delimited/decode-text.ts";

const EVERY_BYTE = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
const ADVICE = "Give the copy a name that ends in .parquet or .jsonl, or save the source as UTF-8.";

/** Turns a file's bytes into text that can be cut at its separators, and that text back into the same bytes. */
export interface TextCodec {
  read(bytes: Buffer): string;
  /** What is left after the last bytes. */
  rest(): string;
  write(text: string): Uint8Array;
  /** New text, in the form that `read` gives. */
  spell(text: string): string;
  byteOrderMark: string;
  /** Whether each character of the text stands for one byte. */
  isBytewise: boolean;
}

export async function codecFor(name: string, encoding: string): Promise<TextCodec> {
  if (encoding === UTF8) return asBytes((text) => Buffer.from(text), "\xef\xbb\xbf");
  const { default: iconv } = await import("iconv-lite");
  const exactly = { stripBOM: false, addBOM: false };
  const encode = (text: string): Buffer => {
    const bytes = Buffer.from(iconv.encode(text, encoding, exactly));
    if (iconv.decode(bytes, encoding, exactly) === text) return bytes;
    throw new AssayError("write-failed", `A new value has a letter that ${encoding} lacks. ${ADVICE}`);
  };
  const letters = iconv.decode(EVERY_BYTE, encoding);
  if (letters.length === EVERY_BYTE.length && !/^(utf|iso-?2022)/.test(encoding)) return asBytes(encode, "");

  const decoder = iconv.getDecoder(encoding, exactly);
  const [original, again] = [createHash("sha1"), createHash("sha1")];
  const noted = (text: string): string => {
    again.update(iconv.encode(text, encoding, exactly));
    return text;
  };
  return {
    read(bytes) {
      original.update(bytes);
      return noted(decoder.write(bytes));
    },
    rest() {
      const text = noted(decoder.end() ?? "");
      if (original.digest().equals(again.digest())) return text;
      throw new AssayError(
        "write-failed",
        `${name} would not come back from ${encoding} byte for byte. ${ADVICE}`,
      );
    },
    write: (text) => iconv.encode(text, encoding, exactly),
    spell: (text) => iconv.decode(encode(text), encoding, exactly),
    byteOrderMark: "\uFEFF",
    isBytewise: false,
  };
}

/** Where no letter hides an ASCII byte, each byte stands as one character. Bytes that are no text survive too. */
function asBytes(encode: (text: string) => Buffer, byteOrderMark: string): TextCodec {
  return {
    read: (bytes) => bytes.toString("latin1"),
    rest: () => "",
    write: (text) => Buffer.from(text, "latin1"),
    spell: (text) => (/[^ -~]/.test(text) ? encode(text).toString("latin1") : text),
    byteOrderMark,
    isBytewise: true,
  };
}
