import * as Y from "yjs";
import { AgelessDoc } from "../../shared/map/ageless-doc.ts";
import { MapDocument } from "../../shared/map/map-document.ts";
import { pacer } from "../../shared/picture/pacing.ts";
import { counts } from "../metrics.ts";
import type { LogTail } from "../store/update-log.ts";
import { applyChecked, type Rejection } from "./check-update.ts";
import { applyAll, loadDoc } from "./load-doc.ts";

/** Loading applies about this much at a time. A small update costs more than its size. */
const LOADING_BYTES = 200_000, UPDATE_COST = 200;

/** More than either keeps a browser busy for about 50 ms. Each update has a cost of its own. */
const ITEMS_AT_ONCE = 1000, BYTES_AT_ONCE = 1_000_000, ITEMS_PER_UPDATE = 50;

/** What one transaction did. */
export interface Change {
  update: Uint8Array;
  transaction: Y.Transaction;
}

/**
 * The server's copy of a document. It keeps the updates that it is made of, so that after a damaged
 * one it can be rebuilt at once, with what is not yet saved and with the database away.
 */
export class Replica {
  /** Replaced by a rebuild, so do not hold on to it. */
  map!: MapDocument;
  /** The size of those updates, now and when they were last squashed. */
  bytes = 0;
  squashedBytes: number;

  #updates: Uint8Array[] = [];
  #emitted: Change[] = [];

  /** Lets other work in as it goes. */
  static async load({ updates, wholeBytes }: LogTail): Promise<Replica> {
    const map = new MapDocument(new AgelessDoc()), pace = pacer();
    for (let start = 0, end = 0; start < updates.length; start = end) {
      for (let cost = 0; cost < LOADING_BYTES && end < updates.length; end++) {
        cost += updates[end].length + UPDATE_COST;
      }
      await pace();
      applyAll(map.doc, updates.slice(start, end));
    }
    return new Replica(map, updates, wholeBytes);
  }

  private constructor(map: MapDocument, updates: Uint8Array[], squashedBytes: number) {
    this.squashedBytes = squashedBytes;
    this.#hold(updates);
    this.#use(map);
  }

  get doc(): Y.Doc {
    return this.map.doc;
  }

  countItems(): number {
    let count = 0;
    for (const { length } of this.doc.store.clients.values()) count += length;
    return count;
  }

  /**
   * What someone with this state vector lacks, as updates that each build on those before. A large
   * map goes to a newcomer as it is held here, so that neither side takes it all in one go.
   */
  missingFrom(stateVector: Uint8Array): Uint8Array[] {
    const items = this.countItems(), { doc } = this;
    const isLarge = items > ITEMS_AT_ONCE || this.squashedBytes > BYTES_AT_ONCE;
    const inPieces = Y.decodeStateVector(stateVector).size === 0 && isLarge &&
      items > this.#updates.length * ITEMS_PER_UPDATE;
    return inPieces
      ? [...this.#updates, Y.encodeStateAsUpdate(doc, Y.encodeStateVector(doc))]
      : [Y.encodeStateAsUpdate(doc, stateVector)];
  }

  /** Runs transactions. If that throws, nothing of it stays. */
  change(work: (map: MapDocument) => void): Change[] {
    const changes: Change[] = this.#emitted = [];
    try {
      work(this.map);
    } catch (error) {
      counts.rebuilds++;
      this.#use(new MapDocument(loadDoc(this.#updates)));
      throw error;
    }
    for (const { update } of changes) {
      this.#updates.push(update);
      this.bytes += update.length;
    }
    return changes;
  }

  /** Applies clients' updates together. Nothing stays of a damaged one, or of its sender's next. */
  receive<Sender>(
    batch: { sender: Sender; update: Uint8Array }[],
    rejected: Map<Sender, Rejection>,
  ): Change[] {
    try {
      return this.change(({ doc }) =>
        doc.transact(() => {
          for (const { sender, update } of batch) {
            const rejection = rejected.get(sender) ?? applyChecked(doc, update);
            if (rejection) rejected.set(sender, rejection);
          }
        })
      );
    } catch {
      // It may have been the transaction's end that threw, so the culprit is found by halving.
      if (batch.length === 1) rejected.set(batch[0].sender, "malformed");
      const halves = batch.length === 1
        ? []
        : [0, 1].map((half) =>
          batch.slice(half * batch.length >> 1, (half + 1) * batch.length >> 1)
        );
      return halves.flatMap((half) => this.receive(half, rejected));
    }
  }

  /** Puts what `shorten` makes of the updates so far in their place. */
  async squash(shorten: (updates: Uint8Array[]) => Promise<Uint8Array[]>): Promise<void> {
    const count = this.#updates.length, squashed = await shorten([...this.#updates]);
    this.squashedBytes = sizeOf(squashed);
    this.#hold([...squashed, ...this.#updates.slice(count)]);
  }

  #hold(updates: Uint8Array[]): void {
    this.#updates = updates;
    this.bytes = sizeOf(updates);
  }

  #use(map: MapDocument): void {
    this.map = map;
    map.doc.on("update", (update, _origin, _doc, transaction) => {
      this.#emitted.push({ update, transaction });
    });
  }
}

function sizeOf(updates: Uint8Array[]): number {
  return updates.reduce((sum, { length }) => sum + length, 0);
}
