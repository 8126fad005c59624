import { parseAddress } from "../../src-shared/address.ts";
import { AssayError } from "../../src-shared/assay-error.ts";
import type { RemoteResults } from "../../src-shared/ipc/remote-contract.ts";
import type { Handlers } from "./handlers.ts";
import type { UserPaths } from "./user-paths.ts";

export function remoteHandlers(paths: UserPaths): Handlers<keyof RemoteResults> {
  return {
    "address.choose"({ address }) {
      const problem = parseAddress(address);
      if (typeof problem === "string") throw new AssayError("bad-request", problem);
      return paths.choose([address]);
    },
  };
}
