import { unescape } from "node:querystring";
import type { Address } from "../../../../../src-shared/address.ts";
import { RemoteFault } from "../../source-errors.ts";
import { changed, statusOf } from "../faults.ts";
import { bareTag, type Store, type StoredObject } from "../store.ts";
import { bodyOf, webRequest } from "./web-request.ts";

export function openWeb({ given, shown }: Address): Store {
  if (!URL.canParse(given)) throw new RemoteFault("That is not a valid web address. Check it.");
  const url = new URL(given);
  const user = `${unescape(url.username)}:${unescape(url.password)}`;
  const headers: Record<string, string> =
    user === ":" ? {} : { authorization: `Basic ${Buffer.from(user).toString("base64")}` };
  const identity = `${url.username} ${Object.assign(url, { username: "", password: "", hash: "" }).href}`;
  let hasHead = true;

  async function stat(key: string, signal: AbortSignal): Promise<StoredObject> {
    try {
      // Where HEAD is refused, as it is for a link signed for GET, one byte brings the same headers.
      const ask = hasHead ? { method: "HEAD" as const } : { range: { start: 0, end: 1 } };
      const response = await webRequest(url, { ...ask, headers, signal });
      await response.body?.cancel();
      return { key, bytes: lengthOf(response), version: versionOf(response) };
    } catch (error) {
      if (statusOf(error) === 416) return { key, bytes: null, version: null };
      if (!hasHead || ![400, 401, 403, 404, 405, 501].includes(statusOf(error))) throw error;
      hasHead = false;
      return stat(key, signal);
    }
  }

  return {
    identity,
    signIn: "Check the link, and any password or signature in it.",
    stat,
    async read(key, range, signal) {
      const response = await webRequest(url, { headers, range, signal });
      const body = bodyOf(response, versionOf(response));
      // Unlike an object store, a web server may be sending a file that is being rewritten.
      async function* confirmed(): AsyncGenerator<Uint8Array> {
        yield* body.chunks;
        const { version } = await stat(key, signal);
        if (version !== null && version !== body.version) throw changed(shown);
      }
      return range || body.version === null ? body : { ...body, chunks: confirmed() };
    },
  };
}

function versionOf({ headers }: Response): string | null {
  return bareTag(headers.get("etag")) ?? headers.get("last-modified");
}

function lengthOf({ headers, status }: Response): number | null {
  if ((headers.get("content-encoding") ?? "identity") !== "identity") return null;
  const stated = status === 206 ? headers.get("content-range")?.split("/")[1] : headers.get("content-length");
  // Some servers answer every HEAD with a length of 0.
  return Number(stated) > 0 ? Number(stated) : null;
}
