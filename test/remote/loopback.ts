import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export type Answer = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface Exchange {
  method: string;
  url: string;
  headers: IncomingMessage["headers"];
  /** The length that the response stated for its body. */
  bytes: number;
}

/** An HTTP server on loopback that notes every exchange. */
export class Loopback {
  url = "";
  exchanges: Exchange[] = [];
  private readonly server = createServer((incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    this.exchanges.push({
      ...{ method, url, headers },
      get bytes() {
        return method === "HEAD" ? 0 : Number(response.getHeader("content-length") ?? 0);
      },
    });
    this.answer(incoming, response);
  });

  constructor(public answer: Answer = (_request, response) => response.writeHead(404).end()) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  /** The GETs of objects' content since the last call. */
  takeBodies(): Exchange[] {
    const isContent = /^[^?]*\.(parquet|csv|gz|jsonl?|arrow)(\?(?!fields).*)?$/;
    return this.exchanges.splice(0).filter(({ method, url }) => method === "GET" && isContent.test(url));
  }
}

export function isWhole({ headers }: Exchange): boolean {
  return (headers.range ?? headers["x-ms-range"]) === undefined;
}

/** Passes requests on unchanged, so that their signatures hold. */
export function relayTo(port: number): Answer {
  return (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const outgoing = request({ host: "127.0.0.1", port, method, path, headers }, (reply) => {
      for (const [name, value] of Object.entries(reply.headers)) response.setHeader(name, value ?? "");
      reply.pipe(response.writeHead(reply.statusCode ?? 502));
    });
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  };
}

export function tagOf(content: Buffer): string {
  return createHash("md5").update(content).digest("hex");
}

export type Lack = "ranges" | "HEAD" | "length" | "ETag";

/** Sends content as a web server would, without the abilities that it `lacks`. */
export function sendContent(
  { method, headers }: IncomingMessage,
  response: ServerResponse,
  content: Buffer | undefined,
  lacks: Lack[] = [],
): ServerResponse {
  if (content === undefined) return response.writeHead(404).end();
  if (method === "HEAD" && lacks.includes("HEAD")) return response.writeHead(405).end();
  const [, from, to] =
    /^bytes=(\d+)-(\d+)$/.exec(lacks.includes("ranges") ? "" : (headers.range ?? "")) ?? [];
  const body = from === undefined ? content : content.subarray(Number(from), Number(to) + 1);
  const total = lacks.includes("length") ? "*" : content.length;
  if (from !== undefined) response.setHeader("content-range", `bytes ${from}-${to}/${total}`);
  if (!lacks.includes("ETag")) response.setHeader("etag", `"${tagOf(content)}"`);
  if (!lacks.includes("length")) response.setHeader("content-length", body.length);
  response.writeHead(from === undefined ? 200 : 206).write(body);
  return response.end();
}

/** The three read calls of Cloud Storage's JSON API, for one bucket. */
export function cloudStorage(objects: Map<string, Buffer>): Answer {
  const generationOf = (content: Buffer): string => String(parseInt(tagOf(content).slice(0, 12), 16));
  const resourceOf = ([name, content]: [string, Buffer]): object => ({
    name,
    size: String(content.length),
    generation: generationOf(content),
  });
  return (incoming, response) => {
    const { pathname, searchParams } = new URL(incoming.url ?? "", "http://127.0.0.1");
    const name = decodeURIComponent(pathname.replace(/^\/storage\/v1\/b\/lake\/o\/?/, ""));
    if (name === "") {
      const matching = [...objects].filter(([key]) => key.startsWith(searchParams.get("prefix") ?? ""));
      const from = Number(searchParams.get("pageToken") ?? 0);
      const items = matching.slice(from, from + 1000).map(resourceOf);
      const nextPageToken = from + 1000 < matching.length ? String(from + 1000) : undefined;
      return response.end(JSON.stringify({ items: items.length > 0 ? items : undefined, nextPageToken }));
    }
    const content = objects.get(name);
    if (content === undefined) return response.writeHead(404).end();
    if (searchParams.get("alt") !== "media") return response.end(JSON.stringify(resourceOf([name, content])));
    return sendContent(incoming, response.setHeader("x-goog-generation", generationOf(content)), content);
  };
}
