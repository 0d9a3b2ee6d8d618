// A backup is a data folder's SQLite file, gzipped, whichever store it came from. So it is migrated
// like any data folder, and gzip's checksum finds damage.
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { GroutError, messageOf } from "../../shared/error.ts";
import type { Database } from "../store/database.ts";
import { migrate } from "../store/migrations.ts";
import { openSqlite, sqliteFile } from "../store/sqlite.ts";

/** PostgreSQL if `database` is given, and otherwise the data folder. */
export interface Storage {
  data: string;
  database?: string;
}

const GZIP_START = "\x1f\x8b", SQLITE_START = "SQLite format 3\0";

function startsWith(path: string, start: string): boolean {
  using file = Deno.openSync(path);
  const bytes = new Uint8Array(start.length);
  file.readSync(bytes);
  return String.fromCharCode(...bytes) === start;
}

/** `parent` is on the disk where the result will lie, so that renaming it there is atomic. */
async function inScratchFolder(
  parent: string | undefined,
  work: (folder: string) => Promise<void>,
): Promise<void> {
  const folder = await Deno.makeTempDir({ dir: parent, prefix: ".grout-" });
  try {
    await work(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

async function withFolder(folder: string, work: (copy: Database) => Promise<void>): Promise<void> {
  const copy = await openSqlite(folder);
  await work(copy).finally(() => copy.close());
}

export async function writeBackup(path: string, { data, database }: Storage): Promise<void> {
  if (!database && !existsSync(sqliteFile(data))) {
    throw new GroutError(`${data} holds no Grout data.`);
  }
  if (existsSync(path) && !startsWith(path, GZIP_START)) {
    throw new GroutError(`${path} exists and is not a backup, so it was left alone.`);
  }
  await Deno.mkdir(dirname(path), { recursive: true });
  await inScratchFolder(dirname(path), async (folder) => {
    if (database) {
      const { copyFromPostgres } = await import("./postgres-copy.ts");
      await withFolder(folder, (copy) => copyFromPostgres(database, copy));
    } else {
      using source = new DatabaseSync(sqliteFile(data), { readOnly: true, timeout: 5000 });
      source.prepare("VACUUM INTO ?").run(sqliteFile(folder));
    }
    const packed = join(folder, "packed");
    // It holds every link's secret. Most of it is compressed already, hence the low level.
    const output = createWriteStream(packed, { mode: 0o600, flush: true });
    await pipeline(createReadStream(sqliteFile(folder)), createGzip({ level: 1 }), output);
    await Deno.rename(packed, path);
  });
}

async function unpack(path: string, folder: string): Promise<void> {
  const file = sqliteFile(folder), notABackup = new GroutError(`${path} is not a Grout backup.`);
  if (!startsWith(path, GZIP_START)) throw notABackup;
  await pipeline(createReadStream(path), createGunzip(), createWriteStream(file, { flush: true }))
    .catch((error) => {
      const isDamage = String(error.code).startsWith("Z_");
      throw isDamage ? new GroutError(`${path} is damaged: ${messageOf(error)}.`) : error;
    });
  if (!startsWith(file, SQLITE_START)) throw notABackup;
  await withFolder(folder, async (copy) => {
    await copy.run([["SELECT 1 FROM migrations"]]).catch(() => Promise.reject(notABackup));
    await migrate(copy);
  });
}

/** Only into empty storage, so that restoring can never lose anything. */
export async function restoreBackup(path: string, { data, database }: Storage): Promise<void> {
  if (!existsSync(path)) throw new GroutError(`There is no file ${path}.`);
  if (database) {
    const { copyToPostgres } = await import("./postgres-copy.ts");
    return inScratchFolder(undefined, async (folder) => {
      await unpack(path, folder);
      await copyToPostgres(sqliteFile(folder), database);
    });
  }
  const assertEmpty = () => {
    // SQLite would replay a log that was left behind onto the restored file.
    if (!["", "-wal"].some((end) => existsSync(sqliteFile(data) + end))) return;
    throw new GroutError(`${data} holds Grout data already. Restore into a new folder.`);
  };
  assertEmpty();
  await Deno.mkdir(data, { recursive: true, mode: 0o700 });
  await inScratchFolder(data, async (folder) => {
    await unpack(path, folder);
    assertEmpty();
    await Deno.rename(sqliteFile(folder), sqliteFile(data));
  });
}
