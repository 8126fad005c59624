import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import type { Address } from "../../../../../src-shared/address.ts";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import type { ByteRange, Store, StoredObject } from "../store.ts";
import { bodyOf, webRequest } from "./web-request.ts";

const FIELDS = "name,size,generation,contentEncoding";

interface Resource {
  name: string;
  size: string;
  generation?: string;
  contentEncoding?: string;
}

/** Cloud Storage through its JSON API, signed in by Google's own library. */
export async function openGcs({ host: bucket }: Address, settings: Settings): Promise<Store> {
  const emulator = process.env.STORAGE_EMULATOR_HOST?.replace(/^(?!\w+:\/\/)(?=.)/, "http://") ?? "";
  const endpoint = emulator.replace(/(\/storage\/v1)?\/?$/, "") || "https://storage.googleapis.com";
  // As with Google's tools, an emulator is sent no credentials.
  const authorize = emulator ? null : await (await import("./gcs-access.ts")).gcsAccess(settings);

  async function get(
    path: string,
    query: Record<string, string>,
    signal: AbortSignal,
    range?: ByteRange,
  ): Promise<IncomingMessage> {
    const url = `${endpoint}/storage/v1/b/${bucket}/o${path}?${new URLSearchParams(query).toString()}`;
    return webRequest(url, { headers: (await authorize?.()) ?? {}, range, signal });
  }

  return {
    identity: `gs ${endpoint} ${bucket}`,
    signIn: "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS.",
    async list(prefix, pageToken, signal) {
      const query = { prefix, fields: `items(${FIELDS}),nextPageToken`, ...(pageToken && { pageToken }) };
      const page = (await jsonOf(await get("", query, signal))) as {
        items?: Resource[];
        nextPageToken?: string;
      };
      return { objects: (page.items ?? []).map(objectOf), next: page.nextPageToken };
    },
    async stat(key, signal) {
      const response = await get(`/${encodeURIComponent(key)}`, { fields: FIELDS }, signal);
      return objectOf((await jsonOf(response)) as Resource);
    },
    async read(key, range, signal) {
      const response = await get(`/${encodeURIComponent(key)}`, { alt: "media" }, signal, range);
      return bodyOf(response, response.headersDistinct["x-goog-generation"]?.[0] ?? null);
    },
  };
}

function jsonOf(response: IncomingMessage): Promise<unknown> {
  return json(bodyOf(response, null).chunks);
}

function objectOf({ name, size, generation, contentEncoding }: Resource): StoredObject {
  // An object that is stored packed arrives unpacked, at a size that nothing states.
  return { key: name, bytes: contentEncoding === "gzip" ? null : Number(size), version: generation ?? null };
}
