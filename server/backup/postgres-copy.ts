// Copies all of a server's data between PostgreSQL and a data folder, a few rows at a time.
import { DatabaseSync } from "node:sqlite";
import type postgres from "postgres";
import { GroutError } from "../../shared/error.ts";
import type { Database, Row, Statement } from "../store/database.ts";
import { migrate, SCHEMA_NUMBER, TABLES } from "../store/migrations.ts";
import { postgresPool, runBatch } from "../store/postgres.ts";

type Table = typeof TABLES[number];

/** A row can hold a whole map or image. */
const ROWS_AT_ONCE = 16;

function selectAll(table: Table): string {
  // A map refers to its project.
  return `SELECT * FROM ${table}${table === "documents" ? " ORDER BY project IS NOT NULL" : ""}`;
}

function insertion(table: Table, row: Row): Statement {
  const values = Object.values(row);
  return [`INSERT INTO ${table} VALUES (${values.map((_, i) => `$${i + 1}`)})`, ...values];
}

async function inTransaction(
  url: string,
  mode: string,
  work: (sql: postgres.TransactionSql) => Promise<void>,
): Promise<void> {
  const pool = postgresPool(url, 0);
  try {
    await pool.begin(mode, work);
  } finally {
    await pool.end({ timeout: 0 });
  }
}

/** Every table is read as of one moment, while servers go on writing. */
export function copyFromPostgres(url: string, copy: Database): Promise<void> {
  return inTransaction(url, "isolation level repeatable read read only", async (sql) => {
    const [{ number }] = await sql`SELECT MAX(number) AS number FROM migrations`;
    if (number !== SCHEMA_NUMBER) {
      throw new GroutError(
        `This database has schema ${number}, and this Grout has ${SCHEMA_NUMBER}. ` +
          "Back it up with the Grout that serves it.",
      );
    }
    await migrate(copy);
    for (const table of TABLES) {
      for await (const rows of sql.unsafe(selectAll(table)).cursor(ROWS_AT_ONCE)) {
        await copy.run(rows.map((row) => insertion(table, row)));
      }
    }
  });
}

/** All of it arrives, or none. `file` has the current schema. */
export function copyToPostgres(file: string, url: string): Promise<void> {
  return inTransaction(url, "read write", async (sql) => {
    const run = (statements: Statement[]) => runBatch(sql, statements);
    await migrate({ run, close: () => Promise.resolve() });
    await sql`LOCK TABLE settings, documents`;
    const used = await sql`SELECT 1 FROM settings UNION SELECT 1 FROM documents`;
    if (used.length > 0) {
      throw new GroutError("That database is in use. Restore into an empty one.");
    }
    using source = new DatabaseSync(file, { readOnly: true });
    for (const table of TABLES) {
      const batch: Statement[] = [];
      for (const row of source.prepare(selectAll(table)).iterate()) {
        if (batch.push(insertion(table, row as Row)) === ROWS_AT_ONCE) await run(batch.splice(0));
      }
      if (batch.length > 0) await run(batch);
    }
  });
}
