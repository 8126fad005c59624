import type { Readable } from "node:stream";
import { GetObjectCommand, HeadObjectCommand, ListObjectsV2Command, S3Client } from "@aws-sdk/client-s3";
import type { Address } from "../../../../../src-shared/address.ts";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { bareTag, rangeHeader, type Store } from "../store.ts";
import { s3Access } from "./s3-access.ts";

export async function openS3({ host: Bucket }: Address, settings: Settings): Promise<Store> {
  // Its notice about future Node versions would land in the command's output.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const { endpoint, ...access } = await s3Access(settings);
  const client = new S3Client({
    ...access,
    ...(endpoint !== undefined && { endpoint, forcePathStyle: true }),
    followRegionRedirects: true,
    maxAttempts: 1,
    responseChecksumValidation: "WHEN_REQUIRED",
  });

  return {
    identity: `s3 ${endpoint ?? ""} ${Bucket}`,
    signIn: "Check AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and the bucket's name.",
    async list(Prefix, ContinuationToken, abortSignal) {
      const command = new ListObjectsV2Command({ Bucket, Prefix, ContinuationToken });
      const { Contents = [], NextContinuationToken } = await client.send(command, { abortSignal });
      return {
        objects: Contents.map(({ Key = "", Size, ETag }) => ({
          key: Key,
          bytes: Size ?? null,
          version: bareTag(ETag),
        })),
        next: NextContinuationToken,
      };
    },
    async stat(key, abortSignal) {
      const head = await client.send(new HeadObjectCommand({ Bucket, Key: key }), { abortSignal });
      return { key, bytes: head.ContentLength ?? null, version: bareTag(head.ETag) };
    },
    async read(Key, range, abortSignal) {
      const command = new GetObjectCommand({ Bucket, Key, Range: range && rangeHeader(range) });
      const { Body, ETag, ContentRange } = await client.send(command, { abortSignal });
      return { chunks: Body as Readable, version: bareTag(ETag), partial: ContentRange !== undefined };
    },
  };
}
