import { z } from "zod";

/** The user's settings. Each one that is left out has its default. */
export const settingsSchema = z.strictObject({
  theme: z.enum(["system", "light", "dark"]).optional(),
  /** Where data opens: on its findings if they are quick, on Setup, or on Setup with a sample and a question before each read. */
  opensOn: z.enum(["findings", "setup", "sample"]).optional(),
  /** The size of the sample that a large or remote source starts with. */
  sampleRows: z.int().min(1).optional(),
  /** In bytes, for the rows that a window keeps. */
  cacheBudget: z.int().min(0).optional(),
  /** In bytes, for a window's engine. Null is a share of the machine's memory. */
  memoryLimit: z
    .int()
    .min(64 * 1024 ** 2)
    .nullable()
    .optional(),
  /** How long the history keeps a run's queries, unless its setup says. */
  keepQueriesDays: z.number().min(0).optional(),
  /** In bytes, for all local copies together. */
  localCopyLimit: z.int().min(0).optional(),
  /** Whether credentials may come from a cloud machine's metadata service. */
  instanceMetadata: z.boolean().optional(),
  /** The AWS profile to use when the environment names no credentials. Null is the default profile. */
  awsProfile: z.string().min(1).nullable().optional(),
  /** Whether the user agrees to pay for reading an S3 bucket that charges its readers. */
  requesterPays: z.boolean().optional(),
  /** How long a store may send nothing before the request is given up. */
  stallSeconds: z.number().positive().max(3600).optional(),
});

export type Settings = Required<z.infer<typeof settingsSchema>>;
