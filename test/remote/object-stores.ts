import { join } from "node:path";
import { CreateBucketCommand, PutObjectCommand, type S3Client } from "@aws-sdk/client-s3";
import { BlobServiceClient } from "@azure/storage-blob";
import { minioClient, minioEnvironment, startMinio, startServer } from "../../scripts/minio.ts";
import { ROOT } from "../../scripts/project.ts";
import { cloudStorage, Loopback, relayTo } from "./loopback.ts";

/** A store on loopback with a bucket called lake, behind a server that notes what Assay asks of it. */
export interface ObjectStore {
  lake: string;
  front: Loopback;
  env: Record<string, string>;
  put(key: string, content: Buffer): Promise<unknown>;
  stop(): Promise<unknown>;
}

export const AZURE_KEY = Buffer.from("PLANTED-azure-secret").toString("base64");

export function connectionString(url: string, key: string = AZURE_KEY): string {
  return `DefaultEndpointsProtocol=http;AccountName=assay;AccountKey=${key};BlobEndpoint=${url}/assay`;
}

export async function minio(): Promise<ObjectStore & { client: S3Client }> {
  const server = await startMinio();
  const front = await new Loopback(relayTo(server.port)).start();
  const client = minioClient(`http://127.0.0.1:${server.port}`);
  await client.send(new CreateBucketCommand({ Bucket: "lake" }));
  return {
    ...{ lake: "s3://lake", front, client },
    env: minioEnvironment(front.url),
    put: (Key, Body) => client.send(new PutObjectCommand({ Bucket: "lake", Key, Body })),
    stop: () => Promise.all([front.stop(), server.stop()]),
  };
}

export async function azurite(): Promise<ObjectStore> {
  const server = await startServer("/", { AZURITE_ACCOUNTS: `assay:${AZURE_KEY}` }, (port) => [
    ...[process.execPath, join(ROOT, "node_modules/azurite/dist/src/blob/main.js")],
    ...["--blobHost", "127.0.0.1", "--blobPort", String(port), "--inMemoryPersistence"],
    ...["--disableTelemetry", "--skipApiVersionCheck", "--silent"],
  ]);
  const front = await new Loopback(relayTo(server.port)).start();
  const service = BlobServiceClient.fromConnectionString(connectionString(`http://127.0.0.1:${server.port}`));
  const { containerClient } = await service.createContainer("lake");
  return {
    ...{ lake: "az://lake", front, env: { AZURE_STORAGE_CONNECTION_STRING: connectionString(front.url) } },
    put: (key, content) => containerClient.uploadBlockBlob(key, content, content.length),
    stop: () => Promise.all([front.stop(), server.stop()]),
  };
}

export async function cloudStorageServer(): Promise<ObjectStore> {
  const objects = new Map<string, Buffer>();
  const front = await new Loopback(cloudStorage(objects)).start();
  return {
    ...{ lake: "gs://lake", front, env: { STORAGE_EMULATOR_HOST: front.url } },
    put: (key, content) => Promise.resolve(objects.set(key, content)),
    stop: () => front.stop(),
  };
}

export async function putAll(store: ObjectStore, prefix: string, files: Map<string, Buffer>): Promise<void> {
  const queue = files.entries();
  const putRest = async (): Promise<void> => {
    for (const [name, content] of queue) await store.put(`${prefix}/${name}`, content);
  };
  await Promise.all(Array.from({ length: 8 }, putRest));
  store.front.takeBodies();
}
