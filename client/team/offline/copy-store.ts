// The copies of maps that this browser keeps, in IndexedDB. Later releases must open what is
// written here, so any change that a reader cannot ignore takes a new `VERSION` and a step in
// `upgrade`.
import { promisifyRequest as done } from "idb-keyval";
import * as Y from "yjs";
import { pacer } from "../../../shared/picture/pacing.ts";
import type { Link } from "../../../shared/sync/link.ts";

const NAME = "grout", VERSION = 1;
/** Of the copies with nothing unsent, only those opened last stay. */
const MOST_COPIES = 20;
const BYTES_AT_ONCE = 20_000;

/** A map's server and id. Servers under different sub-paths share one database. */
export type CopyKey = [server: string, id: string];

export interface CopyInfo {
  map: CopyKey;
  name: string;
  /** When it was started. A tab that finds another time here knows that its rows are gone. */
  made: number;
  opened: number;
  /** The secrets that the server has turned down, which no longer open it. */
  refused: string[];
}

export interface LogRow {
  map: CopyKey;
  /** Yjs updates, in encoding 1. */
  updates: Uint8Array[];
  /** A state vector. A document that has reached it can do without the first update. */
  base?: Uint8Array;
}

/** Says that the rows written up to it hold edits that the server may lack. */
export interface UnsentMark {
  map: CopyKey;
  since: number;
}

/** One transaction on the four tables. */
export interface Tables {
  /** `CopyInfo` by map. */
  copies: IDBObjectStore;
  /** `LogRow` by a running number. */
  log: IDBObjectStore;
  /** `UnsentMark` by a running number. */
  unsent: IDBObjectStore;
  /** `{ map, hash, png }` by map and hash. */
  images: IDBObjectStore;
}
const TABLES = ["copies", "log", "unsent", "images"] as const;

function upgrade(database: IDBDatabase): void {
  database.createObjectStore("copies", { keyPath: "map" });
  database.createObjectStore("log", { autoIncrement: true }).createIndex("map", "map");
  database.createObjectStore("unsent", { autoIncrement: true }).createIndex("map", "map");
  database.createObjectStore("images", { keyPath: ["map", "hash"] }).createIndex("map", "map");
}

let opening: Promise<IDBDatabase> | undefined;

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => upgrade(request.result);
  const database = await done(request);
  // A tab of a later release must not wait for this one to close.
  database.onversionchange = database.onclose = () => {
    database.close();
    opening = undefined;
  };
  return database;
}

/** Resolves once all of the work is stored. If any of it fails, none is. */
export async function transact<Result>(
  mode: IDBTransactionMode,
  work: (tables: Tables) => Promise<Result>,
): Promise<Result> {
  const database = await (opening ??= open()).catch((error) => {
    opening = undefined;
    throw error;
  });
  const transaction = database.transaction(TABLES, mode);
  const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
  const working = work(tables as unknown as Tables).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([working, done(transaction)]))[0];
}

export function copyKey({ server, id }: Link): CopyKey {
  return [server, id];
}

export function infoOf({ copies }: Tables, map: CopyKey): Promise<CopyInfo | undefined> {
  return done(copies.get(map));
}

/** The keys of a map's rows in `log`, `unsent` or `images`. */
export function rowKeys(table: IDBObjectStore, map: CopyKey): Promise<IDBValidKey[]> {
  return done(table.index("map").getAllKeys(map));
}

export function rowsOf<Row>(table: IDBObjectStore, map: CopyKey): Promise<Row[]> {
  return done(table.index("map").getAll(map));
}

function hasReached({ store }: Y.Doc, state: Uint8Array): boolean {
  return Y.decodeStateVector(state).entries().every(([writer, clock]) =>
    Y.getState(store, writer) >= clock
  );
}

export async function applyLog(
  doc: Y.Doc,
  rows: readonly LogRow[],
  origin?: unknown,
): Promise<void> {
  const updates = rows.flatMap(({ updates, base }) =>
    base && hasReached(doc, base) ? updates.slice(1) : updates
  );
  const pause = pacer();
  for (let at = 0; at < updates.length; await pause()) {
    const applySome = () => {
      for (let bytes = 0; bytes < BYTES_AT_ONCE && at < updates.length; at++) {
        Y.applyUpdate(doc, updates[at]);
        bytes += updates[at].length;
      }
    };
    Y.transact(doc, applySome, origin, false);
  }
}

export async function removeCopy({ copies, ...others }: Tables, map: CopyKey): Promise<void> {
  copies.delete(map);
  for (const table of Object.values(others)) {
    for (const key of await rowKeys(table, map)) table.delete(key);
  }
}

export async function removeOldCopies(tables: Tables): Promise<void> {
  const copies: CopyInfo[] = await done(tables.copies.getAll());
  for (const { map } of copies.sort((a, b) => b.opened - a.opened).slice(MOST_COPIES)) {
    if ((await rowKeys(tables.unsent, map)).length === 0) await removeCopy(tables, map);
  }
}

/** Each of a server's maps that has unsent edits, with the time of the first. */
export function listUnsent(server: string): Promise<(CopyInfo & UnsentMark)[]> {
  return transact("readonly", async (tables) => {
    const marks: UnsentMark[] = await done(tables.unsent.getAll());
    const byMap = Map.groupBy(marks.filter(({ map }) => map[0] === server), ({ map }) => map[1]);
    return await Promise.all([...byMap.values()].map(async (marks) => ({
      ...(await infoOf(tables, marks[0].map))!,
      since: Math.min(...marks.map(({ since }) => since)),
    })));
  });
}
