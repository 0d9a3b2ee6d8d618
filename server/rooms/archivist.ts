import * as Y from "yjs";
import { LIMITS } from "../../shared/limits.ts";
import type { MapDocument } from "../../shared/map/map-document.ts";
import { imageHashes } from "../../shared/map/snapshot.ts";
import { joinParts, splitParts } from "../../shared/sync/parts.ts";
import { handOver } from "../calls.ts";
import type { Jobs } from "../jobs/jobs.ts";
import { counts } from "../metrics.ts";
import { concatenate, inPieces } from "../pieces.ts";
import type { DocumentInfo } from "../store/documents.ts";
import type { Store } from "../store/store.ts";
import type { Journal } from "./journal.ts";
import type { Replica } from "./replica.ts";
import { thinOut } from "./thinning.ts";

const VERSION_EVERY_MS = 5 * 60_000;
/** A log is squashed once it has this many rows, or has doubled and grown by this much. */
const CHECKPOINT_ROWS = 2000, CHECKPOINT_BYTES = 1 << 20;
const RESTING_ROWS = 20;

/** Deleted records count, as undo brings them back. */
function namedImages({ records }: MapDocument): string[] {
  const [layers, tilesets] = [records.layers.withDeleted(), records.tilesets.withDeleted()];
  return [...imageHashes({ layers, tilesets })];
}

/** Keeps a room's versions, and keeps its log short. */
export class Archivist {
  /** When the last version was made, or the room loaded. */
  lastVersion: number = Date.now();

  readonly #id: string;
  readonly #replica: Replica;
  readonly #journal: Journal;
  readonly #store: Store;
  readonly #jobs: Jobs;
  /** The journal's count of edits at the last version. */
  #versioned: number;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(info: DocumentInfo, replica: Replica, journal: Journal, store: Store, jobs: Jobs) {
    this.#id = info.id;
    this.#replica = replica;
    this.#journal = journal;
    this.#store = store;
    this.#jobs = jobs;
    // After a crash, the last session's work is not in a version yet.
    this.#versioned = info.edited > info.versioned ? -1 : 0;
    if (this.hasChanged) this.lastVersion = 0;
  }

  get hasChanged(): boolean {
    return this.#versioned !== this.#journal.edits;
  }

  /** Keeps the document as it is at this call, and returns the version's id. */
  keep({ name = "", reason = "" } = {}): Promise<string> {
    const { versions } = this.#store, journal = this.#journal;
    const { edits, seq: seqBefore } = journal;
    if (!name && !this.hasChanged) return this.#markLatest(reason);
    const state = Y.encodeStateAsUpdate(this.#replica.doc), hashes = namedImages(this.#replica.map);
    const time = this.lastVersion = Math.max(Date.now(), this.lastVersion + 1);
    this.#versioned = edits;
    const committed = journal.committed();
    committed.catch(() => {});
    return this.#inTurn(async () => {
      await committed;
      const seq = journal.edits === edits ? journal.seq : seqBefore;
      const id = await versions.add(this.#id, { state, hashes, seq, time, name, reason });
      await versions.remove(this.#id, thinOut(await versions.list(this.#id), Date.now()));
      return id;
    }).catch((error) => {
      this.#versioned = -1;
      throw error;
    });
  }

  /** Does whatever is due. A room that is `resting` is about to unload. */
  async tidy(resting: boolean): Promise<void> {
    const isVersionDue = resting || Date.now() - this.lastVersion > VERSION_EVERY_MS;
    if (this.hasChanged && isVersionDue) await this.keep();
    const { bytes, squashedBytes } = this.#replica, { rows } = this.#journal;
    // Near the limit, a long log must not stand in the way of edits that would fit.
    const room = Math.min(squashedBytes, (LIMITS.documentBytes - squashedBytes) / 2);
    const hasGrown =
      bytes - squashedBytes > (resting ? squashedBytes / 4 : room + CHECKPOINT_BYTES);
    if (hasGrown || rows > (resting ? RESTING_ROWS : CHECKPOINT_ROWS)) await this.#checkpoint();
    await this.#queue;
  }

  #checkpoint(): Promise<void> {
    const { seq, rows } = this.#journal;
    return this.#replica.squash(async (updates) => {
      const owner = { id: this.#id, project: null };
      const slices = await this.#jobs.run(
        (worker) => worker.call("squash", handOver(joinParts(updates))),
        owner,
      );
      await this.#journal.committed();
      // The store takes a copy, as the replica keeps these.
      await this.#store.log.checkpoint(this.#id, seq, await concatenate(inPieces(slices)));
      this.#journal.rows -= rows;
      counts.checkpoints++;
      return splitParts(slices);
    });
  }

  #markLatest(reason: string): Promise<string> {
    return this.#inTurn(async () => {
      const [{ id }] = await this.#store.versions.list(this.#id);
      if (reason) await this.#store.versions.label(this.#id, id, "reason", reason);
      return id;
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }
}
