export type Value = string | number | Uint8Array | null;

/** SQL that SQLite and PostgreSQL both take, then the values of `$1`, `$2` and so on. */
export type Statement = [sql: string, ...values: Value[]];

export type Row = Record<string, Value>;

/** How servers on one database hear of each other. A message may be lost. */
export interface Channel {
  /** Tells the other servers, in order. `text` is under 7,000 bytes. It never throws. */
  publish(text: string): void;
  /** `hear` is not told what this server published. */
  listen(hear: (text: string) => void): void;
}

/** All that differs between the databases that a `Store` can run on. */
export interface Database {
  /**
   * Runs statements in order as one transaction, and resolves with each one's rows once that is on
   * disk. BIGINT columns come back as numbers and BYTEA ones as bytes.
   */
  run(statements: Statement[]): Promise<Row[][]>;
  /** Absent where only one server can use the database. */
  readonly channel?: Channel;
  close(): Promise<void>;
}
