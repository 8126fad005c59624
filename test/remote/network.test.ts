import { createServer as createProxy } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { assayProcess } from "./assay-process.ts";
import { RemoteBench, setEnvironment } from "./home.ts";
import { cloudStorage, Loopback, sendContent } from "./loopback.ts";
import { listening, startPrivateServer } from "./private-server.ts";

const bench = new RemoteBench();
const CSV = Buffer.from("a,b\n1,2\n3,4\n");
let host: string;
let proxy: string;
let tunnels: string[];

/** One server with a private certificate stands for every store, and a proxy leads only to it. */
beforeEach(async () => {
  const port = await startPrivateServer(bench.folder, (request, response) => {
    if (request.url?.startsWith("/storage/")) cloudStorage(new Map([["a.csv", CSV]]))(request, response);
    else sendContent(request, response, CSV);
  });
  tunnels = [];
  const tunnel = createProxy().on("connect", ({ url, headers }, client) => {
    if (headers["proxy-authorization"] !== `Basic ${btoa("ann:PLANTED")}`)
      return void client.end("HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n");
    tunnels.push(url ?? "");
    const onward = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client
      .on("error", () => onward.destroy())
      .pipe(onward.on("error", () => client.destroy()))
      .pipe(client);
  });
  host = `127.0.0.1:${port}`;
  proxy = `http://ann:PLANTED@127.0.0.1:${await listening(tunnel)}`;
  setEnvironment({
    SSL_CERT_FILE: join(bench.folder, "cert.pem"),
    AWS_ENDPOINT_URL: `https://${host}`,
    STORAGE_EMULATOR_HOST: `https://${host}`,
    AZURE_STORAGE_CONNECTION_STRING: `BlobEndpoint=https://${host}/account;SharedAccessSignature=sig=none`,
  });
});

const rowsAt = async (address: string): Promise<number | null> =>
  (await bench.profile(address.replace("HOST", host))).report.run.totalRows;
const ADDRESSES = ["https://HOST/a.csv", "s3://lake/a.csv", "gs://lake/a.csv", "az://lake/a.csv"];

it.each(ADDRESSES)("%s goes through HTTPS_PROXY, and trusts SSL_CERT_FILE", async (address) => {
  setEnvironment({ HTTPS_PROXY: proxy });
  expect(await rowsAt(address)).toBe(2);
  expect(new Set(tunnels)).toEqual(new Set([host]));
});

it.each(ADDRESSES)("%s goes direct under NO_PROXY", async (address) => {
  setEnvironment({ HTTPS_PROXY: proxy, NO_PROXY: "127.0.0.1" });
  expect(await rowsAt(address)).toBe(2);
  expect(tunnels).toEqual([]);
});

it.each(ADDRESSES)("%s refuses a certificate that nobody vouches for", async (address) => {
  setEnvironment({ SSL_CERT_FILE: undefined });
  await expect(rowsAt(address)).rejects.toThrow("name its file in SSL_CERT_FILE");
});

it("says that the proxy refused, without its password", async () => {
  setEnvironment({ HTTPS_PROXY: proxy.replace("ann", "bob") });
  await expect(rowsAt("https://HOST/a.csv")).rejects.toThrow(/^The proxy wants a sign-in(?!.*PLANTED)/);
});

it("sends plain HTTP through HTTP_PROXY", async () => {
  const plain = await new Loopback((request, response) => sendContent(request, response, CSV)).start();
  onTestFinished(() => plain.stop());
  setEnvironment({ HTTP_PROXY: plain.url });
  expect(await rowsAt("http://HOST/a.csv")).toBe(2);
  expect(plain.exchanges[0]?.url).toBe(`http://${host}/a.csv`);
});

it("the built command goes through the proxy too", async () => {
  setEnvironment({ HTTPS_PROXY: proxy });
  expect(await assayProcess("profile", `https://${host}/a.csv`)).toMatchObject({ status: 0, stderr: "" });
  expect(new Set(tunnels)).toEqual(new Set([host]));
});
