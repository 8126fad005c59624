import { addAbortSignal, type Readable } from "node:stream";
import type { Address } from "../../../../../src-shared/address.ts";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { bareTag, type Store } from "../store.ts";
import { azureService, SIGN_IN } from "./azure-access.ts";

export async function openAzure({ host, query }: Address, settings: Settings): Promise<Store> {
  const [name = "", account] = host.split(/[@.]/);
  const container = (await azureService(account, query, settings)).getContainerClient(name);

  return {
    identity: `az ${container.url.split("?", 1).join("")}`,
    signIn: SIGN_IN,
    async list(prefix, continuationToken, abortSignal) {
      for await (const page of container
        .listBlobsFlat({ prefix, abortSignal })
        .byPage({ continuationToken })) {
        const objects = page.segment.blobItems.map(({ name: key, properties }) => ({
          key,
          bytes: properties.contentLength ?? null,
          version: bareTag(properties.etag),
        }));
        return { objects, next: page.continuationToken };
      }
      return { objects: [], next: undefined };
    },
    async stat(key, abortSignal) {
      const { contentLength, etag } = await container.getBlobClient(key).getProperties({ abortSignal });
      return { key, bytes: contentLength ?? null, version: bareTag(etag) };
    },
    async read(key, range, abortSignal) {
      const { readableStreamBody, etag } = await container
        .getBlobClient(key)
        .download(range?.start, range && range.end - range.start, { abortSignal, maxRetryRequests: 0 });
      // The SDK's stream does not end on an abort, and a body that nobody reads has no one to hear of it.
      const chunks = addAbortSignal(abortSignal, readableStreamBody as Readable).on("error", () => undefined);
      return { chunks, version: bareTag(etag), partial: range !== undefined };
    },
  };
}
