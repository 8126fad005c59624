/** The channels between the preload script and the IPC guard. Apart from the contract, so the preload needs no zod. */
export const CHANNELS = {
  call: "assay:call",
  cancel: "assay:cancel",
  dropped: "assay:dropped",
  event: "assay:event",
} as const;
