import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo, Server } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Answer } from "./loopback.ts";

const SELF_SIGNED = [
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem",
  "-subj /CN=assay -addext subjectAltName=IP:127.0.0.1",
].flatMap((words) => words.split(" "));

/** Gives the loopback port on which the server listens until the test ends. */
export async function listening(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** An HTTPS server that signs its own certificate, which is left in `folder` as cert.pem. */
export function startPrivateServer(folder: string, answer: Answer): Promise<number> {
  execFileSync("openssl", SELF_SIGNED, { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  return listening(createServer({ key, cert }, answer));
}
