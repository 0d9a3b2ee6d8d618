import { type Signal, signal } from "@preact/signals";
import { imageHashes } from "../../../shared/map/snapshot.ts";
import type { Link } from "../../../shared/sync/link.ts";
import { LiveMap, type Status } from "../../../shared/sync/live-map.ts";
import type { Grant } from "../../../shared/sync/protocol.ts";
import { type CopyKey, copyKey, infoOf, removeCopy, rowKeys, transact } from "./copy-store.ts";
import { CopyWriter } from "./copy-writer.ts";

/** My own edits are stored at once. What the server has anyway can wait this long. */
const QUIET_MS = 1000;
const RETRY_MS = 3000;
const NOT_KEPT = "This browser cannot store your edits. Keep this tab open.";

/**
 * A live map, and the copy of it that this browser keeps. The map starts empty and the copy is
 * merged into it later, so that the server has its say on the link first, and a viewer gets none.
 */
export class KeptMap {
  readonly map: LiveMap;
  readonly key: CopyKey;
  /** The map's status, which also says if edits are neither on the server nor in the copy. */
  readonly status: Signal<Status>;
  /** When the first edit was made that the server may lack, in this tab or an earlier one. */
  readonly unsentSince: Signal<number | undefined> = signal();

  readonly #writer: CopyWriter;
  #turn: Promise<unknown> = Promise.resolve();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isKeeping = false;
  #isQueued = false;
  #hasFailed = false;
  #wasSynced = false;
  #edits = 0;
  #storedEdits = 0;

  /** `grant` is what the link was last known to allow. */
  constructor(link: Link, grant?: Grant) {
    const writer = this.#writer = new CopyWriter(this.key = copyKey(link));
    const map = this.map = new LiveMap(link, {
      grant,
      images: {
        get: async (hash) =>
          this.#isKeeping ? await writer.readImage(hash).catch(() => undefined) : undefined,
        put: (hash, png) => Promise.resolve((writer.addImage(hash, png), this.#writeLater())),
      },
    });
    this.status = signal(map.status);
    map.doc.on("update", (update, origin) => {
      writer.add(update);
      if (origin === map.provider || origin === this || map.readOnly) return this.#writeLater();
      this.#edits++;
      this.unsentSince.value ??= Date.now();
      if (this.#hasFailed) this.#announce();
      else this.#write();
    });
    map.statusChanges.on(() => this.#statusChanged());
    this.#fetchImagesAsNamed();
  }

  get images(): ReadonlyMap<string, Uint8Array> {
    return this.#writer.images;
  }

  /** Whether some edit is in this tab alone. */
  get wouldLoseEdits(): boolean {
    return this.unsentSince.peek() !== undefined && this.#storedEdits < this.#edits;
  }

  /** For when the server does not answer. Resolves with whether this link opens a copy. */
  async openOffline(): Promise<boolean> {
    const { map } = this;
    const info = await transact("readonly", (tables) => infoOf(tables, this.key)).catch(() => {});
    if (!info || info.refused.includes(map.link.secret) || map.readOnly || map.refusal) {
      return false;
    }
    return await this.#merge() && !map.refusal;
  }

  /** Gives up the unsent edits, after the server has refused the link. */
  async discard(): Promise<void> {
    this.#isKeeping = false;
    const removing = () => transact("readwrite", (tables) => removeCopy(tables, this.key));
    await this.#inTurn(removing).catch((error) => {
      if (!this.#hasFailed) throw error;
    });
    this.unsentSince.value = undefined;
  }

  async close(): Promise<void> {
    this.#write();
    await this.#turn;
    this.#isKeeping = false;
    clearTimeout(this.#timer);
    this.map.close();
  }

  #statusChanged(): void {
    const { map } = this, { synced } = map.provider;
    if (map.refusal) {
      if (this.status.peek().state !== "refused") this.#refused();
    } else if (synced && !this.#wasSynced && !map.readOnly) {
      // Each time, as a tab that has closed meanwhile may have left edits.
      this.#merge();
    } else this.#settle();
    this.#wasSynced = synced;
    this.#announce();
  }

  #settle(): void {
    const { map } = this;
    if (map.status.state !== "saved" || map.hasUnsavedEdits) return;
    if (this.unsentSince.peek() === undefined) return;
    this.unsentSince.value = undefined;
    if (!this.#hasFailed) this.#write();
  }

  #merge(): Promise<boolean> {
    const { map } = this;
    return this.#inTurn(async () => {
      const since = await this.#writer.mergeInto(map, this).catch(() => null);
      this.#isKeeping = true;
      this.unsentSince.value ??= since ?? undefined;
      // The copy may also hold what a server has lost by going back to a backup.
      if (since || map.hasUnsavedEdits) map.images.resend([...imageHashes(map.view)]);
      this.#settle();
      this.#writeLater();
      return since !== null;
    });
  }

  /** The copy goes with the link, unless it holds unsent edits. */
  #refused(): void {
    const { key, map } = this;
    this.#write();
    this.#inTurn(() =>
      transact("readwrite", async (tables) => {
        const info = await infoOf(tables, key);
        if (!info) return;
        if ((await rowKeys(tables.unsent, key)).length === 0) return await removeCopy(tables, key);
        tables.copies.put({ ...info, refused: [...new Set([...info.refused, map.link.secret])] });
        this.unsentSince.value ??= info.opened;
      })
    ).catch(() => this.#hasFailed = true);
  }

  #writeLater(delay = QUIET_MS): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#write();
    }, delay);
  }

  /** One write runs at a time, and takes all that has gathered. */
  #write(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#inTurn(async () => {
      const { map } = this, edits = this.#edits;
      this.#isQueued = false;
      if (!this.#isKeeping || map.refusal && !this.wouldLoseEdits) return;
      try {
        await this.#writer.write(map, () => this.unsentSince.peek());
        this.#storedEdits = edits;
        this.#hasFailed = false;
      } catch {
        this.#hasFailed = true;
        clearTimeout(this.#timer);
        this.#timer = undefined;
        this.#writeLater(RETRY_MS);
      }
      this.#announce();
    });
  }

  #announce(): void {
    const { state, reason } = this.map.status, shown = this.status.peek();
    const isStuck = state === "offline" || state === "refused" || reason !== "";
    const said = this.#hasFailed && isStuck ? NOT_KEPT : reason;
    if (state !== shown.state || said !== shown.reason) this.status.value = { state, reason: said };
  }

  /** Also those that nothing has drawn yet, as the server may be gone when they are needed. */
  #fetchImagesAsNamed(): void {
    const { map } = this;
    let seen: unknown[] = [];
    map.recordChanges.on(() => {
      const { tilesets, layers } = map.view;
      if (map.readOnly || seen[0] === tilesets && seen[1] === layers) return;
      seen = [tilesets, layers];
      this.#turn.then(() => imageHashes(map.view).forEach((hash) => map.images.get(hash)));
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }
}
