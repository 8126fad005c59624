import type { Readable } from "node:stream";
import {
  GetObjectCommand,
  HeadBucketCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  S3Client,
} from "@aws-sdk/client-s3";
import type { Address } from "../../../../../src-shared/address.ts";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { headerOf, statusOf } from "../faults.ts";
import { bareTag, rangeHeader, type Store, type StoredObject } from "../store.ts";
import { s3Access } from "./s3-access.ts";

const SIGN_IN =
  "Check the AWS profile in Settings, AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and the bucket's name.";
/** S3 answers for such a bucket as it does for a wrong key. */
const MAY_CHARGE = "If it is a Requester Pays bucket, turn on requesterPays in Assay's settings.";
const REGION_HEADER = "x-amz-bucket-region";

export async function openS3({ host: Bucket }: Address, settings: Settings): Promise<Store> {
  // Its notice about future Node versions would land in the command's output.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
  const { endpoint, ...access } = await s3Access(settings);
  const bucket = { Bucket, ...(settings.requesterPays && { RequestPayer: "requester" as const }) };
  const clientIn = (region: string): S3Client =>
    new S3Client({
      ...access,
      ...(endpoint !== undefined && { endpoint, forcePathStyle: true }),
      region,
      maxAttempts: 1,
      responseChecksumValidation: "WHEN_REQUIRED",
    });
  let [region, client] = [access.region, clientIn(access.region)];

  /** The SDK's own redirect forgets the region, and misses the bare 400 that an opt-in region gives to HEAD. */
  async function inRegion<Output>(abortSignal: AbortSignal, send: () => Promise<Output>): Promise<Output> {
    const tried = region;
    try {
      return await send();
    } catch (error) {
      if (![301, 307, 400].includes(statusOf(error))) throw error;
      const actual =
        headerOf(error, REGION_HEADER) ??
        (await client.send(new HeadBucketCommand({ Bucket }), { abortSignal }).then(
          ({ BucketRegion }) => BucketRegion,
          (refusal: unknown) => headerOf(refusal, REGION_HEADER),
        ));
      if (actual === undefined || actual === tried) throw error;
      if (actual !== region) [region, client] = [actual, clientIn(actual)];
      return send();
    }
  }

  async function statByFirstByte(key: string, abortSignal: AbortSignal): Promise<StoredObject> {
    const command = new GetObjectCommand({ ...bucket, Key: key, Range: rangeHeader({ start: 0, end: 1 }) });
    const { Body, ETag, ContentRange, ContentLength } = await client.send(command, { abortSignal });
    (Body as Readable).destroy();
    return { key, bytes: Number(ContentRange?.split("/")[1] ?? ContentLength), version: bareTag(ETag) };
  }

  return {
    identity: `s3 ${endpoint ?? ""} ${Bucket}`,
    signIn: settings.requesterPays ? SIGN_IN : `${SIGN_IN} ${MAY_CHARGE}`,
    async list(Prefix, ContinuationToken, abortSignal) {
      const { Contents = [], NextContinuationToken } = await inRegion(abortSignal, () =>
        client.send(new ListObjectsV2Command({ ...bucket, Prefix, ContinuationToken }), { abortSignal }),
      );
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
      try {
        const head = await inRegion(abortSignal, () =>
          client.send(new HeadObjectCommand({ ...bucket, Key: key }), { abortSignal }),
        );
        return { key, bytes: head.ContentLength ?? null, version: bareTag(head.ETag) };
      } catch (error) {
        // The answer to HEAD has no body, so only a GET is told why it is refused.
        if (![400, 403].includes(statusOf(error))) throw error;
        return statByFirstByte(key, abortSignal);
      }
    },
    async read(Key, range, abortSignal) {
      const input = { ...bucket, Key, Range: range && rangeHeader(range) };
      const { Body, ETag, ContentRange } = await inRegion(abortSignal, () =>
        client.send(new GetObjectCommand(input), { abortSignal }),
      );
      return { chunks: Body as Readable, version: bareTag(ETag), partial: ContentRange !== undefined };
    },
  };
}
