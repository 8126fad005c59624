import type { Agent } from "node:http";
import type { TokenCredential } from "@azure/identity";
import {
  BlobServiceClient,
  StorageSharedKeyCredential,
  type StoragePipelineOptions,
} from "@azure/storage-blob";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { RemoteFault } from "../../source-errors.ts";
import { networkAgent } from "./network.ts";

export const SIGN_IN =
  "Set AZURE_STORAGE_CONNECTION_STRING, or AZURE_STORAGE_ACCOUNT with a key, a SAS token or `az login`.";
const SCOPE = "https://storage.azure.com/.default";

/** The account that the address names, or else the environment's, with credentials from where Azure's tools keep them. */
export async function azureService(
  named: string | undefined,
  signature: string,
  settings: Settings,
): Promise<BlobServiceClient> {
  const { env } = process;
  const connected = env.AZURE_STORAGE_CONNECTION_STRING && connect(env.AZURE_STORAGE_CONNECTION_STRING);
  if (connected && (named ?? connected.accountName) === connected.accountName) {
    if (signature === "") return connected;
    return new BlobServiceClient(
      connected.url.replace(/\?.*|$/, () => signature),
      undefined,
      clientOptions(),
    );
  }
  const usual = env.AZURE_STORAGE_ACCOUNT ?? env.AZURE_STORAGE_ACCOUNT_NAME;
  const account = named ?? usual ?? "";
  if (!/^\w+$/.test(account)) throw new RemoteFault(`No Azure storage account is named. ${SIGN_IN}`);

  const url = `https://${account}.blob.core.windows.net/`;
  // One account's key or token is never sent to another.
  const own = (usual ?? account) === account ? env : {};
  const key = own.AZURE_STORAGE_KEY ?? own.AZURE_STORAGE_ACCOUNT_KEY;
  const token = signature || own.AZURE_STORAGE_SAS_TOKEN;
  if (token) return new BlobServiceClient(`${url}?${token.replace(/^\?/, "")}`, undefined, clientOptions());
  const credential = key ? new StorageSharedKeyCredential(account, key) : await signedIn(settings);
  return new BlobServiceClient(url, credential, clientOptions());
}

/** The SDK hands `agent` on to its pipeline, though its type leaves that out. */
function clientOptions(): StoragePipelineOptions & { agent: Agent } {
  return { retryOptions: { maxTries: 1 }, agent: networkAgent() };
}

function connect(connectionString: string): BlobServiceClient {
  try {
    return BlobServiceClient.fromConnectionString(connectionString, clientOptions());
  } catch {
    throw new RemoteFault("AZURE_STORAGE_CONNECTION_STRING is not valid. Copy it again from the account.");
  }
}

/** Undefined when nobody is signed in, which a public container allows. */
async function signedIn({ instanceMetadata }: Settings): Promise<TokenCredential | undefined> {
  const identity = await import("@azure/identity");
  const options = { agent: networkAgent() };
  // The default chain includes the managed identity, which asks the instance-metadata service.
  const credential = instanceMetadata
    ? new identity.DefaultAzureCredential()
    : new identity.ChainedTokenCredential(
        new identity.EnvironmentCredential(options),
        ...(process.env.AZURE_FEDERATED_TOKEN_FILE ? [new identity.WorkloadIdentityCredential(options)] : []),
        new identity.AzureCliCredential(),
      );
  return credential.getToken(SCOPE).then(
    () => credential,
    () => undefined,
  );
}
