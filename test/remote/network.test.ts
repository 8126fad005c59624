import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer as createProxy } from "node:http";
import { createServer } from "node:https";
import { connect, type AddressInfo, type Server } from "node:net";
import { join } from "node:path";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { RemoteBench, setEnvironment } from "./home.ts";
import { cloudStorage, sendContent } from "./loopback.ts";

const bench = new RemoteBench();
const CSV = Buffer.from("a,b\n1,2\n3,4\n");
const SELF_SIGNED =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem";
let host: string;
let proxy: string;
let tunnels: string[];

async function listening(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** One server with a private certificate stands for every store, and a proxy leads only to it. */
beforeEach(async () => {
  const subject = ["-subj", "/CN=assay", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...SELF_SIGNED.split(" "), ...subject], { cwd: bench.folder, stdio: "ignore" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(bench.folder, name)));
  const port = await listening(
    createServer({ key, cert }, (request, response) => {
      if (request.url?.startsWith("/storage/")) cloudStorage(new Map([["a.csv", CSV]]))(request, response);
      else sendContent(request, response, CSV);
    }),
  );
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
