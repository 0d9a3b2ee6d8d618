import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { GroutError, messageOf } from "../../shared/error.ts";
import { Calls } from "../calls.ts";
import { workerUrl } from "../install/own-files.ts";
import type { Database } from "./database.ts";
import type { SqliteFunctions } from "./sqlite-worker.ts";

export function sqliteFile(folder: string): string {
  return join(folder, "grout.sqlite");
}

/**
 * Opens the database in a data folder. Only one process may have it `exclusive`, as servers on SQLite
 * cannot hear of each other's changes.
 */
export async function openSqlite(folder: string, { exclusive = true } = {}): Promise<Database> {
  let lock: Deno.FsFile | undefined, worker: Worker | undefined;
  const release = async () => {
    await worker?.terminate();
    lock?.close();
  };
  try {
    // It holds every link's secret.
    await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
    if (exclusive) lock = await Deno.open(join(folder, "lock"), { create: true, write: true });
    if (lock && !await lock.tryLock(true)) throw new Error("another Grout server is using it");
    worker = new Worker(workerUrl("sqlite"));
    const calls = new Calls<SqliteFunctions>(worker);
    await calls.call("open", sqliteFile(folder));
    return {
      run: (statements) => calls.call("run", statements),
      close: () => calls.call("close").finally(release),
    };
  } catch (error) {
    await release();
    throw new GroutError(`The data folder ${folder} cannot be used: ${messageOf(error)}`);
  }
}
