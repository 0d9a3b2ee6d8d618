import type { Database } from "../store/database.ts";

export interface DataFlags {
  data: string;
  /** A PostgreSQL URL. It takes the place of the data folder. */
  database?: string;
}

export async function openDatabase({ data, database }: DataFlags): Promise<Database> {
  if (database) return await (await import("../store/postgres.ts")).openPostgres(database);
  return await (await import("../store/sqlite.ts")).openSqlite(data);
}
