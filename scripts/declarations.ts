import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { ROOT } from "./project.ts";

/** Writes the declarations of a module, and of only those modules that its public types lead to. */
export function writeDeclarations(entry: string, folder: string): void {
  const configPath = join(ROOT, "src-main", "tsconfig.json");
  const config: unknown = ts.readConfigFile(configPath, (path) => ts.sys.readFile(path)).config;
  const program = ts.createProgram([entry], {
    ...ts.parseJsonConfigFileContent(config, ts.sys, dirname(configPath)).options,
    ...{ declaration: true, emitDeclarationOnly: true, noEmit: false, noCheck: true, incremental: false },
    ...{ rootDir: ROOT, outDir: folder },
  });
  const wanted = new Set([entry]);
  for (const path of wanted) {
    const source = program.getSourceFile(path);
    if (!source) throw new Error(`The library's types lead to ${path}, which is not there.`);
    const { diagnostics } = program.emit(source, (target, text) => {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        if (fileName.startsWith(".")) wanted.add(resolve(dirname(path), fileName));
    });
    const [fault] = diagnostics;
    if (fault) throw new Error(`${path}: ${ts.flattenDiagnosticMessageText(fault.messageText, "\n")}`);
  }
}
