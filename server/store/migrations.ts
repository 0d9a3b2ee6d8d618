import { GroutError } from "../../shared/error.ts";
import type { Database, Statement } from "./database.ts";

const OF_DOCUMENT = "document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE";

/** Each list takes the schema one number further. Once released, a list never changes. */
const MIGRATIONS: string[][] = [[
  "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
  `CREATE TABLE documents (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, project TEXT REFERENCES documents ON DELETE CASCADE,
    name TEXT NOT NULL, created BIGINT NOT NULL, changed BIGINT NOT NULL, trashed BIGINT,
    owner_secret TEXT NOT NULL, edit_secret TEXT NOT NULL, view_secret TEXT NOT NULL,
    seq BIGINT NOT NULL, edited BIGINT NOT NULL, versioned BIGINT NOT NULL)`,
  "CREATE INDEX documents_by_project ON documents (project)",
  `CREATE TABLE log (
    ${OF_DOCUMENT}, seq BIGINT NOT NULL, whole INTEGER NOT NULL, checksum BIGINT NOT NULL,
    data BYTEA NOT NULL, PRIMARY KEY (document, seq))`,
  `CREATE TABLE versions (
    ${OF_DOCUMENT}, id TEXT NOT NULL, time BIGINT NOT NULL, name TEXT NOT NULL,
    reason TEXT NOT NULL, data BYTEA NOT NULL, PRIMARY KEY (document, id))`,
  `CREATE TABLE contributors (
    ${OF_DOCUMENT}, version TEXT NOT NULL, name TEXT NOT NULL, time BIGINT NOT NULL,
    PRIMARY KEY (document, version, name, time))`,
  `CREATE TABLE version_images (
    document TEXT NOT NULL, version TEXT NOT NULL, hash TEXT NOT NULL,
    PRIMARY KEY (document, version, hash),
    FOREIGN KEY (document, version) REFERENCES versions ON DELETE CASCADE)`,
  "CREATE TABLE images (hash TEXT PRIMARY KEY, data BYTEA NOT NULL)",
  `CREATE TABLE image_uses (
    ${OF_DOCUMENT}, hash TEXT NOT NULL REFERENCES images, time BIGINT NOT NULL,
    PRIMARY KEY (document, hash))`,
  "CREATE INDEX image_uses_by_hash ON image_uses (hash)",
  `CREATE TABLE thumbnails (
    ${OF_DOCUMENT} PRIMARY KEY, stamp TEXT NOT NULL, data BYTEA NOT NULL)`,
]];

/** Every table of data, each after those that it refers to. */
export const TABLES = [
  "settings",
  "documents",
  "log",
  "versions",
  "contributors",
  "version_images",
  "images",
  "image_uses",
  "thumbnails",
] as const;

export const SCHEMA_NUMBER = MIGRATIONS.length;

async function schemaNumber(database: Database): Promise<number> {
  const [, [{ number }]] = await database.run([
    ["CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"],
    ["SELECT MAX(number) AS number FROM migrations"],
  ]);
  return Number(number);
}

export async function migrate(database: Database): Promise<void> {
  // Either step fails for a server that starts at the same moment as another, and comes second.
  let number = await schemaNumber(database).catch(() => schemaNumber(database));
  while (number < SCHEMA_NUMBER) {
    const steps = MIGRATIONS[number++].map((sql): Statement => [sql]);
    await database.run([["INSERT INTO migrations VALUES ($1)", number], ...steps])
      .catch(async (error) => {
        if (await schemaNumber(database) < number) throw error;
      });
  }
  if (number > SCHEMA_NUMBER) {
    throw new GroutError(
      `This data was written by a newer Grout (schema ${number}; this one knows ${SCHEMA_NUMBER}). ` +
        "Nothing was changed. Update Grout to open it.",
    );
  }
}
