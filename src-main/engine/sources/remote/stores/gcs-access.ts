import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { AuthClient, JWTInput } from "google-auth-library";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { RemoteFault } from "../../source-errors.ts";
import { needsMetadata } from "../faults.ts";
import { networkAgent } from "./network.ts";

const SCOPES = ["https://www.googleapis.com/auth/devstorage.read_only"];
const ASKS_A_SERVICE = /"credential_source"\s*:\s*\{[^]*"(url|environment_id)"/;

/** Gives a request's headers; null without credentials, which a public bucket does not need. */
export async function gcsAccess({
  instanceMetadata,
}: Settings): Promise<(() => Promise<Record<string, string>>) | null> {
  const file = credentialsFile();
  if (file === undefined && !instanceMetadata) return null;
  // The library's own search ends at the metadata service, so it is handed the file.
  const { Compute, GoogleAuth } = await import("google-auth-library");
  let client: AuthClient = new Compute({ scopes: SCOPES });
  if (file !== undefined) {
    const text = await readFile(file, "utf8").catch(() => "");
    if (!instanceMetadata && ASKS_A_SERVICE.test(text)) throw needsMetadata(file);
    // A service account then signs its own token, which saves a request.
    const auth = Object.assign(new GoogleAuth({ scopes: SCOPES }), { useJWTAccessWithScope: true });
    try {
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- the warning is about files from strangers
      client = auth.fromJSON(JSON.parse(text) as JWTInput, { transporterOptions: { agent: networkAgent() } });
    } catch {
      throw new RemoteFault(
        `${file} is not a Google credentials file. Check GOOGLE_APPLICATION_CREDENTIALS.`,
      );
    }
  }
  return async () => {
    const headers = await client.getRequestHeaders().catch((cause: unknown) => {
      throw Object.assign(new Error(String(cause)), { name: "TokenProviderError" });
    });
    return Object.fromEntries(headers);
  };
}

function credentialsFile(): string | undefined {
  const { GOOGLE_APPLICATION_CREDENTIALS, CLOUDSDK_CONFIG, APPDATA } = process.env;
  const gcloud = CLOUDSDK_CONFIG ?? join(APPDATA ?? join(homedir(), ".config"), "gcloud");
  const usual = join(gcloud, "application_default_credentials.json");
  return [GOOGLE_APPLICATION_CREDENTIALS, existsSync(usual) ? usual : undefined].find(Boolean);
}
