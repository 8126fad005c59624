import { z } from "zod";
import { settingsSchema, type Settings } from "../../../src-shared/schema/settings.ts";

const fileSchema = settingsSchema.extend({ version: z.literal(1).optional() });

/** Throws for a file that is damaged, or of another version. */
export function parseSettings(bytes: Uint8Array): Partial<Settings> {
  return fileSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
}
