import postgres from "postgres";
import { GroutError, messageOf } from "../../shared/error.ts";
import { randomId } from "../../shared/map/id.ts";
import type { Channel, Database, Row, Statement } from "./database.ts";

const BIGINT = 20;
const CHANNEL = "grout";
/** Messages that wait while the database is slow. More are dropped, as they are only hints. */
const MOST_WAITING = 10_000;

export function postgresPool(url: string, querySeconds = 60): postgres.Sql {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new GroutError("--database takes a URL such as postgres://user:password@host/name.");
  }
  return postgres(url, {
    types: { bigint: { to: BIGINT, from: [BIGINT], serialize: String, parse: Number } },
    // A database that has gone quiet must fail a commit, so that clients hear of it.
    connect_timeout: 5,
    queue_timeout: 10,
    query_timeout: querySeconds,
    backoff: () => 0.25,
    // A query that waits on one map's row lock must not hold up another map's.
    max_pipeline: 1,
    onnotice: () => {},
    connection: { application_name: "grout", synchronous_commit: "on" },
  });
}

/** One round trip, and outside a transaction one of its own. */
export async function runBatch(
  sql: postgres.Sql | postgres.TransactionSql,
  statements: Statement[],
): Promise<Row[][]> {
  const queries = statements.map(([text, ...values]) =>
    sql.unsafe(text, values, { prepare: true })
  );
  return (await sql.batch(queries)).map((rows) => [...rows] as Row[]);
}

export async function openPostgres(url: string): Promise<Database> {
  const sql = postgresPool(url), channel = new NotifyChannel(sql);
  try {
    await channel.start();
  } catch (error) {
    await sql.end({ timeout: 0 });
    throw new GroutError(`Cannot use the PostgreSQL database: ${messageOf(error)}`);
  }
  return {
    channel,
    run: (statements) => runBatch(sql, statements),
    close: () => sql.end({ timeout: 5 }),
  };
}

class NotifyChannel implements Channel {
  readonly #sql: postgres.Sql;
  readonly #prefix = `${randomId()} `;
  readonly #listeners: ((text: string) => void)[] = [];
  #waiting: string[] = [];
  #sending = false;

  constructor(sql: postgres.Sql) {
    this.#sql = sql;
  }

  async start(): Promise<void> {
    await this.#sql.listen(CHANNEL, (payload) => {
      if (payload.startsWith(this.#prefix)) return;
      for (const hear of this.#listeners) hear(payload.slice(payload.indexOf(" ") + 1));
    });
  }

  listen(hear: (text: string) => void): void {
    this.#listeners.push(hear);
  }

  publish(text: string): void {
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(this.#prefix + text);
    if (!this.#sending) this.#send();
  }

  /** One query at a time keeps the order, and takes along all that gathered during the last. */
  async #send(): Promise<void> {
    this.#sending = true;
    while (this.#waiting.length > 0) {
      const payloads = this.#waiting;
      this.#waiting = [];
      await this
        .#sql`select pg_notify(${CHANNEL}, payload) from unnest(${payloads}::text[]) payload`
        .catch(() => {});
    }
    this.#sending = false;
  }
}
