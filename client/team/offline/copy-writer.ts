import { promisifyRequest as done } from "idb-keyval";
import * as Y from "yjs";
import { imageHashes } from "../../../shared/map/snapshot.ts";
import type { LiveMap } from "../../../shared/sync/live-map.ts";
import { encodeInSlices } from "../../encode-doc.ts";
import {
  applyLog,
  type CopyKey,
  infoOf,
  type LogRow,
  removeOldCopies,
  rowKeys,
  rowsOf,
  type Tables,
  transact,
  type UnsentMark,
} from "./copy-store.ts";

/** The log is squashed once it has this many rows, or has doubled and grown by this much. */
const MOST_ROWS = 2000, SPARE_BYTES = 1 << 20;
/** The room while there is nothing to append to, so that updates need not be gathered. */
const NOTHING_STORED = -Infinity;

interface Base {
  state: Uint8Array;
  updates: Uint8Array[];
}

/**
 * One tab's part in a stored copy. It deletes only rows that it has written or read, and whose
 * content its own document therefore holds, so any number of tabs can share a copy.
 */
export class CopyWriter {
  /** Every image that this tab has seen, in case the copy has to be started again. */
  readonly images: Map<string, Uint8Array> = new Map();

  readonly #key: CopyKey;
  #rows: IDBValidKey[] = [];
  #marks: IDBValidKey[] = [];
  #made: number | undefined;
  #updates: Uint8Array[] = [];
  #newImages = new Set<string>();
  /** How many more bytes may be appended. Below zero, the next write is of the whole map. */
  #room = NOTHING_STORED;

  constructor(key: CopyKey) {
    this.#key = key;
  }

  add(update: Uint8Array): void {
    this.#room -= update.length;
    if (this.#room !== NOTHING_STORED) this.#updates.push(update);
  }

  addImage(hash: string, png: Uint8Array): void {
    this.images.set(hash, png);
    this.#newImages.add(hash);
  }

  async readImage(hash: string): Promise<Uint8Array | undefined> {
    const row = await transact("readonly", ({ images }) => done(images.get([this.#key, hash])));
    if (row) this.images.set(hash, row.png);
    return row?.png;
  }

  /** Puts what every tab has stored into the map. Returns the time of the first unsent edit. */
  async mergeInto(map: LiveMap, origin: unknown): Promise<number | undefined> {
    const key = this.#key, known = new Set(this.#rows);
    const [info, [rows, fresh], markKeys, marks] = await transact(
      "readonly",
      (tables) =>
        Promise.all([
          infoOf(tables, key),
          rowKeys(tables.log, key).then(async (rows) => {
            const reading = rows.filter((row) => !known.has(row)).map((row) =>
              done<LogRow>(tables.log.get(row))
            );
            return [rows, await Promise.all(reading)] as const;
          }),
          rowKeys(tables.unsent, key),
          rowsOf<UnsentMark>(tables.unsent, key),
        ]),
    );
    await applyLog(map.doc, fresh, origin);
    this.#made ??= info?.made;
    this.#rows = rows;
    this.#marks = markKeys;
    return marks.length > 0 ? Math.min(...marks.map(({ since }) => since)) : undefined;
  }

  /** Stores what was added. `unsentSince` is undefined if the server has all that this tab has. */
  async write(map: LiveMap, unsentSince: () => number | undefined): Promise<void> {
    try {
      const isDue = this.#room < 0 || this.#rows.length > MOST_ROWS;
      const base = isDue ? await this.#startAfresh(map) : undefined;
      const after = await transact(
        "readwrite",
        (tables) => this.#write(tables, map, unsentSince, base),
      );
      [this.#made, this.#rows, this.#marks] = after;
    } catch (error) {
      this.#room = NOTHING_STORED;
      this.#newImages = new Set(this.images.keys());
      throw error;
    }
  }

  /** Gives what the updates added from now on build on. A transaction could not wait for it. */
  async #startAfresh({ doc }: LiveMap): Promise<Base> {
    this.#updates = [];
    this.#room = Infinity;
    return { state: Y.encodeStateVector(doc), updates: await encodeInSlices(doc) };
  }

  async #write(
    tables: Tables,
    live: LiveMap,
    unsentSince: () => number | undefined,
    base: Base | undefined,
  ): Promise<[made: number, rows: IDBValidKey[], marks: IDBValidKey[]]> {
    const { copies, log, unsent, images } = tables, map = this.#key;
    const info = await infoOf(tables, map), made = info?.made ?? Date.now();
    const isNew = made !== this.#made, since = unsentSince();
    const isWhole = isNew || base !== undefined;
    const updates = isWhole && !base
      ? [Y.encodeStateAsUpdate(live.doc)]
      : [...base?.updates ?? [], ...this.#updates];
    const hashes = isNew ? [...this.images.keys()] : this.#newImages;
    this.#updates = [];
    this.#newImages = new Set();
    if (isWhole) this.#room = updates.reduce((sum, { length }) => sum + length, SPARE_BYTES);

    const works = (secret: string) => secret === live.link.secret && live.provider.synced;
    const refused = info?.refused.filter((secret) => !works(secret)) ?? [];
    copies.put({ map, name: live.name, made, opened: Date.now(), refused });
    for (const hash of hashes) images.put({ map, hash, png: this.images.get(hash) });
    for (const key of this.#marks) unsent.delete(key);
    if (isWhole) this.#rows.forEach((key) => log.delete(key));
    const [row, mark] = await Promise.all([
      updates.length > 0 ? done(log.add({ map, updates, base: base?.state })) : [],
      since === undefined ? [] : done(unsent.add({ map, since })),
    ]);
    if (isWhole) await this.#tidy(tables, live);
    return [made, [isWhole ? [] : this.#rows, row].flat(), [mark].flat()];
  }

  async #tidy(tables: Tables, live: LiveMap): Promise<void> {
    await removeOldCopies(tables);
    if ((await rowKeys(tables.unsent, this.#key)).length > 0) return;
    const named = imageHashes(live.view);
    for (const key of await rowKeys(tables.images, this.#key) as [CopyKey, string][]) {
      if (!named.has(key[1]) && !this.images.has(key[1])) tables.images.delete(key);
    }
  }
}
