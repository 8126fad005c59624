import { Readable } from "node:stream";
import { Refusal } from "../faults.ts";
import { rangeHeader, type Body, type ByteRange } from "../store.ts";

export interface WebRequest {
  method?: "HEAD";
  headers: Record<string, string>;
  range?: ByteRange;
  signal: AbortSignal;
}

/** `fetch` follows redirects, and drops the Authorization header when one leads to another origin. */
export async function webRequest(
  url: URL | string,
  { method, headers, range, signal }: WebRequest,
): Promise<Response> {
  const response = await fetch(url, {
    method,
    signal,
    headers: { ...headers, "accept-encoding": "identity", ...(range && { range: rangeHeader(range) }) },
  });
  if (response.ok) return response;
  const reason = response.status < 404 ? await firstText(response) : "";
  const expired = /expired|time frame/i.test(reason + (response.headers.get("www-authenticate") ?? ""));
  throw new Refusal(response.status, expired ? "Expired" : "");
}

export function bodyOf(response: Response, version: string | null): Body {
  return { chunks: response.body ?? Readable.from([]), version, partial: response.status === 206 };
}

async function firstText(response: Response): Promise<string> {
  for await (const chunk of bodyOf(response, null).chunks) return Buffer.from(chunk).toString();
  return "";
}
