import type { Scheme } from "../../../../src-shared/address.ts";
import type { OpenStore } from "./store.ts";

const azure = async (): Promise<OpenStore> => (await import("./stores/azure.ts")).openAzure;
const web = async (): Promise<OpenStore> => (await import("./stores/web.ts")).openWeb;

/** A store's SDK loads only when an address needs it. */
export const STORES: Record<Scheme, () => Promise<OpenStore>> = {
  s3: async () => (await import("./stores/s3.ts")).openS3,
  gs: async () => (await import("./stores/gcs.ts")).openGcs,
  az: azure,
  abfss: azure,
  https: web,
  http: web,
};
