import { AssayError } from "../../../../src-shared/assay-error.ts";
import { RemoteFault } from "../source-errors.ts";

/** A store's answer other than success. `code` is the store's own name for it. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: number,
    readonly code: string = "",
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
  /\b(Short|ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_\w+|ERR_STREAM_PREMATURE_CLOSE|HPE_\w+|AbortError)\b/;
const EXPIRED = /Expired|TokenRefreshRequired|invalid_grant/i;
const NO_CREDENTIALS = /(Credentials|Token)ProviderError|AuthenticationError|CredentialUnavailable/;

interface ErrorFields {
  name?: string;
  code?: unknown;
  message?: string;
  statusCode?: number;
  $metadata?: { httpStatusCode?: number };
  details?: { errorCode?: string; authenticationErrorDetail?: string };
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

export function mayPass(error: unknown): boolean {
  if (error instanceof AssayError) return false;
  const [status, codes] = [statusOf(error), codesOf(error)];
  if (status >= 300) return [408, 429, 500, 502, 503, 504].includes(status);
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
  if (refused && (EXPIRED.test(words) || /Signed expiry|time frame/i.test(words)))
    return fault(`The credentials for ${address} have expired. Sign in again, or get a new link.`);
  if (NO_CREDENTIALS.test(codes)) return fault(`The credentials for ${address} cannot be used. ${signIn}`);
  if (status === 401 || status === 403 || /InvalidToken|InvalidAuthentication/.test(codes))
    return fault(`Access to ${address} is denied. ${signIn}`);
  if (status === 404 || status === 410) return fault(`${address} was not found. Check the address.`);
  if (status === 412 || status === 416) return changed(address);
  if (status >= 300)
    return fault(`The server of ${address} answered with status ${status}. Try again later.`);
  if (codes.includes("Stalled")) return fault(`${address} stopped sending data. Try again later.`);
  if (UNREACHABLE.test(codes))
    return fault(`${address} cannot be reached. Check the address and your network connection.`);
  if (/CERT|SSL|TLS|UNABLE_TO_VERIFY/.test(codes))
    return fault(
      `The secure connection to ${address} failed. For a private certificate, set NODE_EXTRA_CA_CERTS.`,
    );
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
