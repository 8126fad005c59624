import type { IncomingMessage } from "node:http";
import { unescape } from "node:querystring";
import { finished } from "node:stream/promises";
import type { Address } from "../../../../../src-shared/address.ts";
import { RemoteFault } from "../../source-errors.ts";
import { changed, statusOf } from "../faults.ts";
import { bareTag, type Store, type StoredObject } from "../store.ts";
import { bodyOf, codingsOf, webRequest } from "./web-request.ts";

/** A Last-Modified this close to the time of the answer may be no more than that time. */
const JUST_NOW_MS = 5000;

export function openWeb({ given, shown }: Address): Store {
  if (!URL.canParse(given)) throw new RemoteFault("That is not a valid web address. Check it.");
  const url = new URL(given);
  const user = `${unescape(url.username)}:${unescape(url.password)}`;
  const headers: Record<string, string> =
    user === ":" ? {} : { authorization: `Basic ${Buffer.from(user).toString("base64")}` };
  const identity = `${url.username} ${Object.assign(url, { username: "", password: "", hash: "" }).href}`;
  let hasHead = true;
  let trustsDates: boolean | undefined;

  function versionOf({ headers: { etag, date, "last-modified": modified } }: IncomingMessage): string | null {
    if (etag !== undefined || modified === undefined) return bareTag(etag);
    // The first answer decides, so that an old file which is then rewritten still shows as changed.
    trustsDates ??= (date ? Date.parse(date) : Date.now()) - Date.parse(modified) > JUST_NOW_MS;
    return trustsDates ? modified : null;
  }

  async function stat(key: string, signal: AbortSignal): Promise<StoredObject> {
    try {
      // Where HEAD is refused, as it is for a link signed for GET, one byte brings the same headers.
      const ask = hasHead ? { method: "HEAD" as const } : { range: { start: 0, end: 1 } };
      const response = await webRequest(url, { ...ask, headers, signal });
      // The connection of a HEAD can serve again. A GET may be bringing the whole file.
      if (hasHead) await finished(response.resume());
      else response.destroy();
      const charset = /;\s*charset="?([^\s";]+)/i.exec(response.headers["content-type"] ?? "")?.[1];
      return { key, bytes: lengthOf(response), version: versionOf(response), charset };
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

function lengthOf(response: IncomingMessage): number | null {
  if (codingsOf(response).length > 0) return null;
  const { headers, statusCode } = response;
  const stated = statusCode === 206 ? headers["content-range"]?.split("/")[1] : headers["content-length"];
  // Some servers answer every HEAD with a length of 0.
  return Number(stated) > 0 ? Number(stated) : null;
}
