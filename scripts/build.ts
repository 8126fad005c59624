// npm run build -- [TARGET...] [--out FOLDER]
import { parseArgs } from "node:util";
import { ALL_TARGETS, APP_TARGETS, buildTargets, type Target } from "./targets.ts";

const { values, positionals } = parseArgs({ options: { out: { type: "string" } }, allowPositionals: true });
if (values.out) process.env.ASSAY_DIST = values.out;

function targetsNamed(name: string): Target[] {
  if (name === "app") return APP_TARGETS;
  const target = ALL_TARGETS.find((known) => known === name);
  if (target) return [target];
  console.error(`There is no target "${name}". Choose from: app, ${ALL_TARGETS.join(", ")}.`);
  process.exit(2);
}

await buildTargets(positionals.length > 0 ? positionals.flatMap(targetsNamed) : ALL_TARGETS);
