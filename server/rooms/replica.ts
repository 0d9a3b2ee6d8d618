import * as Y from "yjs";
import { MapDocument } from "../../shared/map/map-document.ts";
import { counts } from "../metrics.ts";
import { applyChecked } from "./check-update.ts";
import { loadDoc } from "./load-doc.ts";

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
  /** The size of those updates, and of the first, which holds most of the document. */
  bytes = 0;
  firstBytes = 0;

  #updates: Uint8Array[] = [];
  #emitted: Change[] = [];

  constructor(updates: Uint8Array[]) {
    this.#hold(updates);
    this.#rebuild();
  }

  get doc(): Y.Doc {
    return this.map.doc;
  }

  /** Runs transactions. If that throws, nothing of it stays. */
  change(work: (map: MapDocument) => void): Change[] {
    const changes: Change[] = this.#emitted = [];
    try {
      work(this.map);
    } catch (error) {
      counts.rebuilds++;
      this.#rebuild();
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
    rejected: Set<Sender>,
  ): Change[] {
    try {
      return this.change(({ doc }) =>
        doc.transact(() => {
          for (const { sender, update } of batch) {
            if (!rejected.has(sender) && !applyChecked(doc, update)) rejected.add(sender);
          }
        })
      );
    } catch {
      // It may have been the transaction's end that threw, so the culprit is found by halving.
      if (batch.length === 1) rejected.add(batch[0].sender);
      const halves = batch.length === 1
        ? []
        : [0, 1].map((half) =>
          batch.slice(half * batch.length >> 1, (half + 1) * batch.length >> 1)
        );
      return halves.flatMap((half) => this.receive(half, rejected));
    }
  }

  /** The document encoded whole, and a function that puts that in place of the updates so far. */
  squash(): { state: Uint8Array; adopt(): void } {
    const state = Y.encodeStateAsUpdate(this.doc), count = this.#updates.length;
    return { state, adopt: () => this.#hold([state, ...this.#updates.slice(count)]) };
  }

  #hold(updates: Uint8Array[]): void {
    this.#updates = updates;
    this.firstBytes = updates[0].length;
    this.bytes = updates.reduce((sum, { length }) => sum + length, 0);
  }

  #rebuild(): void {
    this.map = new MapDocument(loadDoc(this.#updates));
    this.doc.on("update", (update, _origin, _doc, transaction) => {
      this.#emitted.push({ update, transaction });
    });
  }
}
