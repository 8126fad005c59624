import { request as plainRequest, type IncomingMessage } from "node:http";
import { request as secureRequest } from "node:https";
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { Refusal } from "../faults.ts";
import { rangeHeader, type Body, type ByteRange } from "../store.ts";
import { networkAgent } from "./network.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
/** Any other coding is left as it is: the readers know zstd by its first bytes. */
const UNPACKERS: Record<string, (() => Transform) | undefined> = {
  gzip: createUnzip,
  "x-gzip": createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress,
};

export interface WebRequest {
  method?: "HEAD";
  headers: Record<string, string>;
  range?: ByteRange;
  signal: AbortSignal;
}

/** Not `fetch`, which takes a cut body for a whole one when it is packed, or sent under `Connection: close`. */
export async function webRequest(url: URL | string, asked: WebRequest): Promise<IncomingMessage> {
  const response = await followRedirects(new URL(url), asked);
  const { statusCode: status = 0, headers } = response;
  if (status === 200 || status === 203) return response;
  if (status === 206 && asked.range) {
    const isAsAsked = headers["content-range"]?.startsWith(`bytes ${asked.range.start}-`);
    if (isAsAsked && codingsOf(response).length === 0) return response;
    // A part of a packed body cannot be unpacked.
    response.destroy();
    return webRequest(url, { ...asked, range: undefined });
  }
  const reason = status >= 400 && status < 404 ? await firstText(response) : "";
  response.destroy();
  const expired = /expired|time frame/i.test(reason + (headers["www-authenticate"] ?? ""));
  throw new Refusal(status, expired ? "Expired" : "", headers["retry-after"]);
}

async function followRedirects(url: URL, asked: WebRequest, hops: number = 0): Promise<IncomingMessage> {
  const response = await send(url, asked);
  const { location } = response.headers;
  if (!REDIRECTS.includes(response.statusCode ?? 0) || !location || hops === MOST_REDIRECTS) return response;
  response.destroy();
  // Node gives a header's bytes as Latin-1, and servers send UTF-8.
  const next = new URL(Buffer.from(location, "latin1").toString(), url);
  // The headers hold the credentials, which are for one origin alone.
  return followRedirects(next, next.origin === url.origin ? asked : { ...asked, headers: {} }, hops + 1);
}

function send(url: URL, { method, headers: given, range, signal }: WebRequest): Promise<IncomingMessage> {
  const headers = {
    ...given,
    accept: "*/*",
    "accept-encoding": "identity",
    "user-agent": "assay",
    ...(range && { range: rangeHeader(range) }),
  };
  const request = url.protocol === "https:" ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    request(url, { method, headers, signal, agent: networkAgent() }, resolve).on("error", reject).end();
  });
}

/** How the body is packed, outermost first. */
export function codingsOf({ headers }: IncomingMessage): string[] {
  const codings = headers["content-encoding"]?.toLowerCase().match(/[\w-]+/g) ?? [];
  return codings.filter((coding) => coding !== "identity").reverse();
}

export function bodyOf(response: IncomingMessage, version: string | null): Body {
  let chunks: Readable = response;
  for (const unpacker of codingsOf(response).flatMap((coding) => UNPACKERS[coding] ?? []))
    // A failure reaches whoever reads the last stream.
    chunks = pipeline(chunks, unpacker(), () => undefined);
  return { chunks, version, partial: response.statusCode === 206 };
}

async function firstText(response: IncomingMessage): Promise<string> {
  for await (const chunk of bodyOf(response, null).chunks) return Buffer.from(chunk).toString();
  return "";
}
