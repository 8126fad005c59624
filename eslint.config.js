import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

const SOURCE = ["src-*/**/*.{ts,tsx}", "scripts/**/*.ts"];

const BAN = {
  node: { regex: "^node:", message: "Node is for src-main." },
  electron: { regex: "^electron(/|$)", message: "Only src-main/shell imports Electron." },
  duckdb: { regex: "^@duckdb/", message: "Only src-main/engine/db imports DuckDB." },
  main: { regex: "/src-main/", message: "Reach src-main through the IPC contract." },
  renderer: { regex: "/src-renderer/", message: "Move what is shared to src-shared." },
  clients: { regex: "^\\.\\./(.*/)?(shell|cli)/", message: "Nothing imports the shell or the command." },
  rawIpc: {
    regex: "^electron(/|$)",
    importNames: ["ipcMain", "ipcRenderer"],
    message: "Add a method to src-shared/ipc/contract.ts instead.",
  },
};

/** The last entry that matches a file decides what it may not import. */
function boundary(files, patterns) {
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  globalIgnores(["dist", "release", ".cache", "test-results"]),
  js.configs.recommended,
  { files: ["**/*.{ts,tsx}"], extends: [ts.configs.recommended] },
  {
    files: SOURCE,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // `import { type A }` still loads its module, and start-up depends on what is not loaded.
      "@typescript-eslint/no-import-type-side-effects": "error",
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "max-lines": ["error", 300],
    },
  },
  {
    files: ["src-renderer/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    // This one only says what the React Compiler would skip, and the build does not use it.
    rules: { "react-hooks/incompatible-library": "off" },
  },
  boundary(["src-renderer/**/*.{ts,tsx}"], [BAN.node, BAN.electron, BAN.duckdb, BAN.main]),
  boundary(["src-shared/**/*.ts"], [BAN.node, BAN.electron, BAN.duckdb, BAN.main, BAN.renderer]),
  boundary(["src-main/**/*.ts"], [BAN.electron, BAN.duckdb, BAN.renderer, BAN.clients]),
  boundary(["src-main/engine/db/**/*.ts"], [BAN.electron, BAN.renderer, BAN.clients]),
  boundary(["src-main/shell/**/*.ts"], [BAN.rawIpc, BAN.duckdb, BAN.renderer, BAN.clients]),
  boundary(["src-main/shell/{ipc-guard,preload}.ts"], [BAN.duckdb, BAN.renderer, BAN.clients]),
);
