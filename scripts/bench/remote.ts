import { execFileSync } from "node:child_process";
import { createWriteStream, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CreateBucketCommand, GetObjectCommand, PutObjectCommand, type S3Client } from "@aws-sdk/client-s3";
import { minioClient, minioEnvironment, provideMinio, startMinio } from "../minio.ts";
import { distFolder } from "../project.ts";

/** A whole `assay profile` of an object on MinIO, with no local copy yet. */
export function timeFirstRemoteRun(path: string): Promise<number> {
  return timeWithObject(path, (key, _client, _folder, env) => profile(`s3://lake/${key}`, env));
}

/** What it is held against: a plain download by a client that is already loaded, then a local run. */
export function timeDownloadAndRun(path: string): Promise<number> {
  return timeWithObject(path, async (Key, client, folder, env) => {
    const { Body } = await client.send(new GetObjectCommand({ Bucket: "lake", Key }));
    await pipeline(Body as Readable, createWriteStream(join(folder, Key)));
    profile(join(folder, Key), env);
  });
}

function profile(location: string, env: NodeJS.ProcessEnv): void {
  execFileSync(process.execPath, [join(distFolder(), "cli", "assay.mjs"), "profile", location], { env });
}

async function timeWithObject(
  path: string,
  work: (key: string, client: S3Client, folder: string, env: NodeJS.ProcessEnv) => void | Promise<void>,
): Promise<number> {
  provideMinio();
  const server = await startMinio();
  const folder = mkdtempSync(join(tmpdir(), "assay-bench-"));
  try {
    const [endpoint, Key] = [`http://127.0.0.1:${server.port}`, basename(path)];
    const client = minioClient(endpoint);
    await client.send(new CreateBucketCommand({ Bucket: "lake" }));
    await client.send(new PutObjectCommand({ Bucket: "lake", Key, Body: readFileSync(path) }));
    const start = performance.now();
    await work(Key, client, folder, { ...process.env, ...minioEnvironment(endpoint), ASSAY_HOME: folder });
    return (performance.now() - start) / 1000;
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}
