import type { S3ClientConfig } from "@aws-sdk/client-s3";
import { fromEnv } from "@aws-sdk/credential-provider-env";
import { getProfileName, parseKnownFiles } from "@smithy/shared-ini-file-loader";
import type { Settings } from "../../../../../src-shared/schema/settings.ts";
import { RemoteFault } from "../../source-errors.ts";
import { needsMetadata } from "../faults.ts";
import { networkAgent } from "./network.ts";

type Profile = Record<string, string | undefined>;
type Access = Pick<S3ClientConfig, "profile" | "requestHandler" | "defaultsMode" | "credentials" | "signer">;

const CREDENTIAL_KEYS = /^(aws_access_key_id|role_arn|credential_process|sso_\w+|login_session)$/;
// The SDK asks the instance-metadata service when it has no region, in the mode "auto", and at the end
// of its own chain of credentials. So all three are settled here.
const MODE = { defaultsMode: "standard" } as const;
const ANONYMOUS: Access = {
  credentials: { accessKeyId: "", secretAccessKey: "" },
  signer: { sign: (request) => Promise.resolve(request) },
};

/** The endpoint, region and credentials, from where the AWS tools keep them. */
export async function s3Access({
  instanceMetadata,
  awsProfile,
}: Settings): Promise<Access & { region: string; endpoint?: string }> {
  const { env } = process;
  const profiles: Record<string, Profile | undefined> = await parseKnownFiles({ ignoreCache: true });
  const hasKeys = Boolean(env.AWS_ACCESS_KEY_ID && env.AWS_SECRET_ACCESS_KEY);
  // The shell's choice comes first, since it was made for this very command.
  const chosen = hasKeys || env.AWS_PROFILE ? undefined : (awsProfile ?? undefined);
  if (chosen !== undefined && !profiles[chosen])
    throw new RemoteFault(`There is no AWS profile named ${chosen}. Correct the AWS profile in Settings.`);
  const profile = profiles[getProfileName({ profile: chosen })] ?? {};
  const clientConfig = { ...MODE, requestHandler: { httpAgent: networkAgent(), httpsAgent: networkAgent() } };
  const place = {
    ...clientConfig,
    profile: chosen,
    endpoint: [env.AWS_ENDPOINT_URL_S3, env.AWS_ENDPOINT_URL, profile.endpoint_url].find(Boolean),
    region: [env.AWS_REGION, env.AWS_DEFAULT_REGION, profile.region].find(Boolean) ?? "us-east-1",
  };
  if (instanceMetadata) return place;

  if (hasKeys) return { ...place, credentials: fromEnv() };
  if (chosen || env.AWS_PROFILE || Object.keys(profile).some((key) => CREDENTIAL_KEYS.test(key))) {
    const chain = new Set([profile]);
    for (const { source_profile = "", credential_source = "Environment" } of chain) {
      if (credential_source !== "Environment") throw needsMetadata("The AWS profile");
      const source = profiles[source_profile];
      if (source) chain.add(source);
    }
    const { fromIni } = await import("@aws-sdk/credential-provider-ini");
    return { ...place, credentials: fromIni({ profile: chosen, clientConfig, ignoreCache: true }) };
  }
  if (!env.AWS_WEB_IDENTITY_TOKEN_FILE) return { ...place, ...ANONYMOUS };
  const { fromTokenFile } = await import("@aws-sdk/credential-provider-web-identity");
  return { ...place, credentials: fromTokenFile({ clientConfig }) };
}
