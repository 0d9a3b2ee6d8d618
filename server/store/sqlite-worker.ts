// SQLite's calls block, so they run here: a slow disk then holds up saving, but never painting.
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { parentPort } from "node:worker_threads";
import { Calls } from "../calls.ts";
import { releaseMemorySoon } from "../memory.ts";
import type { Row, Statement } from "./database.ts";

let database: DatabaseSync;
const prepared = new Map<string, StatementSync>();

function execute([sql, ...values]: Statement): Row[] {
  if (!prepared.has(sql)) prepared.set(sql, database.prepare(sql.replace(/\$(?=\d)/g, "?")));
  return prepared.get(sql)!.all(...values) as Row[];
}

const functions = {
  open(file: string): void {
    database = new DatabaseSync(file);
    database.exec(`
      PRAGMA busy_timeout = 5000;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = FULL;
      PRAGMA fullfsync = ON;
      PRAGMA foreign_keys = ON;
      PRAGMA journal_size_limit = 16777216;`);
  },

  run(statements: Statement[]): Row[][] {
    releaseMemorySoon();
    execute([statements.every(([sql]) => sql.startsWith("SELECT")) ? "BEGIN" : "BEGIN IMMEDIATE"]);
    try {
      const rows = statements.map(execute);
      execute(["COMMIT"]);
      return rows;
    } catch (error) {
      // After a full disk, SQLite has already rolled back.
      if (database.isTransaction) database.exec("ROLLBACK");
      throw error;
    }
  },

  close(): void {
    database.close();
  },
};

export type SqliteFunctions = typeof functions;

new Calls(parentPort!, functions);
