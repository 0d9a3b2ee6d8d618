// The only code that knows how entries sit in Yjs. `doc.getArray("grid")` holds a lane per writer: a
// nested Y.Array that only that writer appends to. Y.Array's own push, delete and events each walk
// the whole lane, so this works on Yjs's items directly, and each operation takes constant time.
import * as Y from "yjs";

/** One entry in a lane. Yjs never merges or splits a live binary item, so its identity lasts. */
export type Entry = Y.Item;

export function entryBytes(entry: Entry): Uint8Array {
  return (entry.content as Y.ContentBinary).content;
}

export class Lanes {
  readonly #doc: Y.Doc;
  readonly #grid: Y.Array<unknown>;
  /** Made on the first write, and never stored or reused. */
  #own: { lane: Y.Array<Uint8Array>; last: Y.ID | null } | undefined;

  constructor(doc: Y.Doc) {
    this.#doc = doc;
    this.#grid = doc.getArray("grid");
  }

  /** Visits the live entries that a transaction added, or without one all that there are. */
  forEachAdded(transaction: Y.Transaction | null, visit: (entry: Entry) => void): void {
    const { store, clientID } = this.#doc;
    const writers = transaction?.afterState ?? store.clients;
    for (const client of transaction?.local ? [clientID] : writers.keys()) {
      const clock = transaction?.beforeState.get(client) ?? 0;
      if (Y.getState(store, client) <= clock) continue;
      const structs = store.clients.get(client)!;
      for (let i = Y.findIndexSS(structs, clock); i < structs.length; i++) {
        const item = structs[i];
        if (!item.deleted && this.#isEntry(item)) visit(item);
      }
    }
  }

  /** Visits the entries that a transaction deleted, some of which it may also have added. */
  forEachDeleted(transaction: Y.Transaction, visit: (entry: Entry) => void): void {
    Y.iterateDeletedStructs(transaction, transaction.deleteSet, (item) => {
      if (this.#isEntry(item)) visit(item);
    });
  }

  #isEntry(item: Y.AbstractStruct): item is Entry {
    return item instanceof Y.Item && item.content instanceof Y.ContentBinary &&
      item.parentSub === null && item.parent instanceof Y.Array &&
      item.parent.parent === this.#grid;
  }

  append(bytes: Uint8Array): Entry {
    return this.#doc.transact((transaction) => {
      const { store, clientID } = this.#doc, own = this.#ownLane();
      let left = own.last && Y.getItem(store, own.last);
      while (left?.right) left = left.right;
      own.last = Y.createID(clientID, Y.getState(store, clientID));
      const content = new Y.ContentBinary(bytes);
      const item = new Y.Item(
        own.last,
        left,
        left?.lastId ?? null,
        null,
        null,
        own.lane,
        null,
        content,
      );
      item.integrate(transaction, 0);
      return item;
    });
  }

  delete(entry: Entry): void {
    this.#doc.transact((transaction) => entry.delete(transaction));
  }

  #ownLane(): { lane: Y.Array<Uint8Array>; last: Y.ID | null } {
    const item = this.#own?.lane._item;
    if (this.#own && !item!.deleted && item!.id.client === this.#doc.clientID) return this.#own;
    const lane = new Y.Array<Uint8Array>();
    this.#grid.insert(0, [lane]);
    return this.#own = { lane, last: null };
  }
}
