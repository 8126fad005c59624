import { Database } from "../db/database.ts";
import { Job } from "../db/job.ts";
import { faultOf } from "./fault-of.ts";
import { vetQuery } from "./vet-sql.ts";

/** The tables that a query reads, or why it would be refused. It is only parsed, so no source need be open. */
export async function tablesRead(
  query: string,
  named: string[],
): Promise<{ tables: string[]; error: string | null }> {
  const database = await Database.open({ threads: 1 });
  try {
    return { tables: (await vetQuery(new Job(database), query, named)).tables, error: null };
  } catch (error) {
    return { tables: [], error: faultOf(error).message };
  } finally {
    await database.close();
  }
}
