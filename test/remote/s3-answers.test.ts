import { writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { RemoteBench, setEnvironment } from "./home.ts";
import { Loopback, sendContent } from "./loopback.ts";

const bench = new RemoteBench();
const CSV = Buffer.from("a,b\n1,2\n3,4\n");
const ADDRESS = "s3://lake/a.csv";
const server = new Loopback();
beforeEach(async () => {
  setEnvironment({ AWS_ENDPOINT_URL: (await server.start()).url });
  server.exchanges = [];
  server.answer = (request, response) => sendContent(request, response, CSV);
  const keys = ["default", "work", "other"].map(
    (name) => `[${name}]\naws_access_key_id=${name}-key\naws_secret_access_key=PLANTED\n`,
  );
  writeFileSync(join(bench.folder, "aws-credentials"), keys.join(""));
});
afterEach(() => server.stop());

const refuse = (response: ServerResponse, status: number, code: string): unknown =>
  response.writeHead(status).end(`<Error><Code>${code}</Code><Message>No.</Message></Error>`);
const rows = async (): Promise<number | null> => (await bench.profile(ADDRESS)).report.run.totalRows;

it.each([
  [400, "every answer"],
  [400, "the bucket's answer"],
  [301, "every answer"],
])("follows a %i to the region that %s names", async (status, where) => {
  server.answer = (request, response) => {
    if (request.headers.authorization?.includes("/af-south-1/")) return sendContent(request, response, CSV);
    if (where === "every answer" || request.url === "/lake/")
      response.setHeader("x-amz-bucket-region", "af-south-1");
    return refuse(response, status, "IllegalLocationConstraintException");
  };
  expect(await rows()).toBe(2);
});

it.each([
  ["RequestTimeTooSkewed", "clock is wrong"],
  ["InvalidObjectState", "is archived"],
  ["AccessDenied", /is denied.*Requester Pays/],
])("words %s", async (code, words) => {
  server.answer = (request, response) =>
    code === "InvalidObjectState" && request.method === "HEAD"
      ? sendContent(request, response, CSV)
      : refuse(response, 403, code);
  await expect(rows()).rejects.toThrow(words);
});

it("agrees to pay only when the settings say so", async () => {
  server.answer = (request, response) =>
    request.headers["x-amz-request-payer"] === "requester"
      ? sendContent(request, response, CSV)
      : refuse(response, 403, "AccessDenied");
  await expect(rows()).rejects.toThrow("requesterPays");
  bench.settings({ requesterPays: true });
  expect(await rows()).toBe(2);
});

it("passes on how long S3 asks to be left alone", async () => {
  server.answer = (_request, response) => refuse(response.setHeader("retry-after", "120"), 503, "SlowDown");
  await expect(rows()).rejects.toThrow("try again in 120 seconds");
});

it.each([
  [null, undefined, "default-key"],
  ["work", undefined, "work-key"],
  ["work", "other", "other-key"],
])("with the setting %s and AWS_PROFILE %s, signs with %s", async (awsProfile, AWS_PROFILE, key) => {
  bench.settings({ awsProfile });
  setEnvironment({ AWS_PROFILE });
  await rows();
  expect(server.exchanges[0]?.headers.authorization).toContain(`Credential=${key}/`);
});

it("names a profile that does not exist", async () => {
  bench.settings({ awsProfile: "wrok" });
  await expect(rows()).rejects.toThrow("no AWS profile named wrok");
});
