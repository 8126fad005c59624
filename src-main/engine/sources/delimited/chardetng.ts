import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

interface Chardetng {
  memory: { buffer: ArrayBuffer };
  __wbindgen_malloc(bytes: number): number;
  detect(answerAt: number, textAt: number, bytes: number): void;
}

/** Node's types leave it out. */
declare const WebAssembly: {
  instantiate(code: Buffer, imports: object): Promise<{ instance: { exports: Chardetng } }>;
};

/** Firefox's detector. Its package's own wrapper imports WebAssembly, which Node 20 cannot do without a flag. */
export async function detectCodePage(bytes: Buffer): Promise<string> {
  const code = await readFile(
    createRequire(import.meta.url).resolve("chardetng-wasm/dist/chardetng_wasm_bg.wasm"),
  );
  const fail = (): never => {
    throw new Error("The detector of encodings failed.");
  };
  const { instance } = await WebAssembly.instantiate(code, {
    "./chardetng_wasm_bg.js": { __wbindgen_throw: fail },
  });
  const detector = instance.exports;
  const [answerAt, textAt] = [detector.__wbindgen_malloc(8), detector.__wbindgen_malloc(bytes.length)];
  bytes.copy(Buffer.from(detector.memory.buffer), textAt);
  detector.detect(answerAt, textAt, bytes.length);
  const memory = Buffer.from(detector.memory.buffer);
  const nameAt = memory.readUInt32LE(answerAt);
  return memory.toString("latin1", nameAt, nameAt + memory.readUInt32LE(answerAt + 4)).toLowerCase();
}
