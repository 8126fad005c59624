import { readFileSync } from "node:fs";
import type { Agent } from "node:http";
import tls from "node:tls";
import { ProxyAgent } from "proxy-agent";

/** Where Debian, Red Hat, SUSE and Alpine keep the system's certificates. */
const SYSTEM_BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

let latest: { files: string; agent: Agent } | undefined;

/** Every store connects through this, so that all follow the same proxy variables and trust the same certificates. */
export function networkAgent(): Agent {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, AWS_CA_BUNDLE } = process.env;
  const named = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, AWS_CA_BUNDLE].flatMap((file) => file ?? []);
  if (latest?.files !== named.join()) {
    const ca = [...tls.rootCertificates, ...systemCertificates(), ...named.flatMap(certificatesIn)];
    // One context for all connections, since parsing the certificates is slow.
    const options = { keepAlive: true, secureContext: tls.createSecureContext({ ca }) };
    latest = { files: named.join(), agent: new ProxyAgent(options) };
  }
  return latest.agent;
}

/** Node can ask the system from 22.15 on, and so can the app. */
function systemCertificates(): string[] {
  const { getCACertificates } = tls as { getCACertificates?: (kind: "system") => string[] };
  return getCACertificates?.("system") ?? SYSTEM_BUNDLES.flatMap(certificatesIn);
}

function certificatesIn(file: string): string[] {
  try {
    return [readFileSync(file, "utf8")];
  } catch {
    return [];
  }
}
