import { AssayError } from "../../../../src-shared/assay-error.ts";
import { counted } from "../../../../src-shared/wording/numbers.ts";
import { RemoteFault } from "../source-errors.ts";

/** A store's answer other than success. `code` is the store's own name for it. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: number,
    readonly code: string = "",
    readonly retryAfter?: string,
  ) {
    super(`Status ${statusCode}`);
  }
}

/** A body that stopped arriving, or ended before its stated length. */
export class BrokenBody extends Error {
  constructor(readonly code: "Stalled" | "Short") {
    super(code);
  }
}

const UNREACHABLE =
  /\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|E(HOST|NET)UNREACH|ENETDOWN|UND_ERR_CONNECT_TIMEOUT)\b/;
const CUT =
  /\b(Short|ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_\w+|ERR_STREAM_PREMATURE_CLOSE|HPE_\w+|Z_BUF_ERROR|AbortError)\b/;
const EXPIRED = /Expired|TokenRefreshRequired|invalid_grant/i;
const NO_CREDENTIALS = /(Credentials|Token)ProviderError|AuthenticationError|CredentialUnavailable/;

interface ErrorFields {
  name?: string;
  code?: unknown;
  message?: string;
  statusCode?: number;
  $metadata?: { httpStatusCode?: number };
  details?: { errorCode?: string; authenticationErrorDetail?: string };
  $response?: { headers?: Record<string, string | undefined> };
  response?: { headers?: { get(name: string): string | undefined } };
  cause?: unknown;
}

/** Names and codes, down the chain of causes. */
function codesOf(error: unknown): string {
  if (typeof error !== "object" || error === null) return "";
  const { name, code, details, cause } = error as ErrorFields;
  return [typeof code === "string" ? code : "", details?.errorCode, name, codesOf(cause)].join(" ").trim();
}

export function statusOf(error: unknown): number {
  const { statusCode, $metadata } = error as ErrorFields;
  return statusCode ?? $metadata?.httpStatusCode ?? 0;
}

/** A header of the answer behind an error of Amazon's or Azure's SDK. */
export function headerOf(error: unknown, name: string): string | undefined {
  const { $response, response } = error as ErrorFields;
  return $response?.headers?.[name] ?? response?.headers?.get(name);
}

/** How long the server asks to be left alone. It says so in seconds, or with a date. */
export function askedWaitSeconds(error: unknown): number {
  const asked = (error instanceof Refusal ? error.retryAfter : headerOf(error, "retry-after")) ?? "";
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : 0;
}

export function mayPass(error: unknown): boolean {
  if (error instanceof AssayError) return false;
  const [status, codes] = [statusOf(error), codesOf(error)];
  if (status >= 300 || error instanceof Refusal) return [202, 408, 429, 500, 502, 503, 504].includes(status);
  return codes.includes("Stalled") || CUT.test(codes) || /EAI_AGAIN|ECONNREFUSED/.test(codes);
}

/** An SDK's own words can quote a key or a signed address, so neither they nor the error itself are passed on. */
export function explain(error: unknown, address: string, signIn: string): AssayError {
  if (error instanceof AssayError) return error;
  const [status, codes] = [statusOf(error), codesOf(error)];
  const { message = "", details } = error as ErrorFields;
  const fault = (text: string): RemoteFault => new RemoteFault(text, status);
  const refused = status === 400 || status === 401 || status === 403 || NO_CREDENTIALS.test(codes);
  const words = `${codes} ${message} ${details?.authenticationErrorDetail ?? ""}`;
  if (codes.includes("RequestTimeTooSkewed") || /Request date header too old/i.test(words))
    return fault(
      `${address} was refused because this computer's clock is wrong. Set the clock, and try again.`,
    );
  if (/InvalidObjectState|BlobArchived|BlobBeingRehydrated/.test(codes))
    return fault(`${address} is archived. Restore it in the store, and try again when that has finished.`);
  if (/IllegalLocationConstraint|PermanentRedirect|AuthorizationHeaderMalformed/.test(codes))
    return fault(`${address} is in another region. Set AWS_REGION, or the region of the AWS profile.`);
  if (status === 407)
    return fault(
      `The proxy wants a sign-in for ${address}. Check the user and password in HTTPS_PROXY or HTTP_PROXY.`,
    );
  if (refused && (EXPIRED.test(words) || /Signed expiry|time frame/i.test(words)))
    return fault(`The credentials for ${address} have expired. Sign in again, or get a new link.`);
  if (NO_CREDENTIALS.test(codes)) return fault(`The credentials for ${address} cannot be used. ${signIn}`);
  if (status === 401 || status === 403 || /InvalidToken|InvalidAuthentication/.test(codes))
    return fault(`Access to ${address} is denied. ${signIn}`);
  if (status === 404 || status === 410) return fault(`${address} was not found. Check the address.`);
  if (status === 412 || status === 416) return changed(address);
  const wait = askedWaitSeconds(error);
  const later = wait > 0 ? `It asks you to try again in ${counted(wait, "second")}.` : "Try again later.";
  if (status === 202) return fault(`The server is still preparing ${address}, and sent no data. ${later}`);
  if (status >= 300 || error instanceof Refusal)
    return fault(`The server of ${address} answered with status ${status}. ${later}`);
  if (codes.includes("Stalled")) return fault(`${address} stopped sending data. Try again later.`);
  if (UNREACHABLE.test(codes))
    return fault(
      `${address} cannot be reached. Check the address and your network connection, and any proxy.`,
    );
  if (/CERT|SSL|TLS|UNABLE_TO_VERIFY/.test(codes))
    return fault(
      `The secure connection to ${address} failed. Add a private certificate to the system's certificates, or name its file in SSL_CERT_FILE.`,
    );
  if (/Z_DATA_ERROR|ERR__ERROR_FORMAT/.test(codes))
    return fault(`${address} arrived damaged, and was not kept. Try again.`);
  if (CUT.test(codes)) return fault(`${address} was cut off before its end, and was not kept. Try again.`);
  return fault(
    `${address} could not be read (${codes.split(" ", 1).join("")}). Check the address and the endpoint.`,
  );
}

export function changed(address: string): AssayError {
  return new AssayError(
    "source-changed",
    `${address} changed while it was being read, and was not kept. Run again to check it as it is now.`,
  );
}

export function needsMetadata(subject: string): AssayError {
  return new RemoteFault(
    `${subject} takes its credentials from an instance-metadata service, which is off. Set instanceMetadata to true in Assay's settings.json.`,
  );
}
