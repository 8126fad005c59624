import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, vi } from "vitest";
import type { Report } from "../../src-shared/schema/report.ts";
import type { Settings } from "../../src-shared/schema/settings.ts";
import { Workbench } from "../engine/workbench.ts";
import { Loopback } from "./loopback.ts";

/** A workbench with its own ASSAY_HOME, no credentials, and every endpoint on loopback. */
export class RemoteBench extends Workbench {
  home = "";
  /** Stands for every endpoint that a test has not set, metadata services too. It must hear nothing. */
  private readonly elsewhere = new Loopback();

  constructor() {
    super();
    beforeEach(async () => {
      this.home = join(this.folder, "home");
      const { url } = await this.elsewhere.start();
      for (const name of Object.keys(process.env))
        if (/^(AWS|AZURE|GOOGLE|GCE|CLOUDSDK)_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
      setEnvironment({
        ASSAY_HOME: this.home,
        ASSAY_EXAMPLES_URL: url,
        AWS_CONFIG_FILE: join(this.folder, "aws-config"),
        AWS_SHARED_CREDENTIALS_FILE: join(this.folder, "aws-credentials"),
        AWS_ENDPOINT_URL: url,
        AWS_EC2_METADATA_SERVICE_ENDPOINT: url,
        AZURE_STORAGE_CONNECTION_STRING: `BlobEndpoint=${url}/none;SharedAccessSignature=sig=none`,
        CLOUDSDK_CONFIG: this.folder,
        GCE_METADATA_HOST: new URL(url).host,
        STORAGE_EMULATOR_HOST: url,
      });
    });
    afterEach(async () => {
      vi.unstubAllEnvs();
      await this.elsewhere.stop();
      expect(this.elsewhere.exchanges.splice(0)).toEqual([]);
    });
  }

  settings(settings: Partial<Settings>): void {
    mkdirSync(join(this.home, "config"), { recursive: true });
    writeFileSync(join(this.home, "config", "settings.json"), JSON.stringify(settings));
  }

  /** The sizes of the whole and partial objects in the cache. */
  copies(): number[] {
    const files = filesUnder(join(this.home, "cache"));
    return [...files].flatMap(([name, content]) => (/\.(from|lease)$/.test(name) ? [] : content.length));
  }

  /** 24,000 rows in 8 objects, under year=2021 to year=2024. One year's files lack a column. */
  async trips(extension: string = "parquet"): Promise<Map<string, Buffer>> {
    for (let part = 0; part < 8; part++) {
      const folder = `trips/year=${2021 + (part >> 1)}`;
      mkdirSync(join(this.folder, folder), { recursive: true });
      await this.write(
        `SELECT i AS id, md5(i::VARCHAR) AS token, if(i % 10 = 0, NULL, i % 7) AS fare ${part < 6 ? ", i % 3 AS tip" : ""}
         FROM range(${part * 3000}, ${part * 3000 + 3000}) AS t(i)`,
        `${folder}/part ${part}.${extension}`,
      );
    }
    writeFileSync(join(this.folder, "trips", "_SUCCESS"), "");
    return filesUnder(join(this.folder, "trips"));
  }
}

export function setEnvironment(values: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
}

export function filesUnder(folder: string): Map<string, Buffer> {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name))]));
}

/** All of a report but where and when it was made. Sums of floats may differ in their last digits. */
export function substance({ source, run, ...rest }: Report): unknown {
  const kept = {
    ...rest,
    source: { ...source, locations: [], fingerprint: "" },
    run: { ...run, startedAt: "", seconds: 0 },
  };
  return JSON.parse(JSON.stringify(kept), (_key, value: unknown) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(9)) : value,
  );
}
