// Yjs lists the clock of every writer that a document has ever had, three times a transaction: before
// it, after it, and to encode its update. After 2,000 writers that is twenty times the cost of
// painting a cell. Here those three lists hold only the writers that the transaction looked up, which
// Yjs does before it adds to one. Any other code, in a transaction or outside, sees every writer.
import * as Y from "yjs";

type Structs = (Y.Item | Y.GC)[];
type Emit = Y.Doc["emit"];

/** A transaction's `beforeState`. It lists the writers looked up so far, and answers for any. */
class Clocks extends Map<number, number> {
  readonly #store: Y.Doc["store"];

  constructor(store: Y.Doc["store"]) {
    super();
    this.#store = store;
  }

  override get(client: number): number | undefined {
    // Yjs has no clock for a writer with no structs.
    return (super.get(client) ?? Y.getState(this.#store, client)) || undefined;
  }
}

/** Each writer's structs. */
class Writers extends Map<number, Structs> {
  /** Set during a transaction, and those that its listeners start. */
  lookedUp: Clocks | undefined;
  /** Whether only Yjs's own bookkeeping is running. */
  isBookkeeping = false;

  override get(client: number): Structs | undefined {
    const structs = super.get(client);
    if (this.lookedUp?.has(client) === false) {
      const last = structs?.at(-1);
      this.lookedUp.set(client, last ? last.id.clock + last.length : 0);
    }
    return structs;
  }

  override forEach(visit: (structs: Structs, client: number, writers: this) => void): void {
    const clients = this.isBookkeeping && this.lookedUp || this;
    for (const client of clients.keys()) {
      const structs = super.get(client);
      if (structs) visit(structs, client, this);
    }
  }
}

/** A Y.Doc on which `transact` costs the same however many people have written to it. */
export class AgelessDoc extends Y.Doc {
  readonly #writers: Writers = this.store.clients = new Writers();

  override transact<Result>(
    work: (transaction: Y.Transaction) => Result,
    origin?: unknown,
  ): Result {
    if (this._transactionCleanups.length > 0) return super.transact(work, origin);
    const writers = this.#writers, before = writers.lookedUp = new Clocks(this.store);
    // Yjs compares its own clock before and after, to notice someone else using its id.
    writers.get(this.clientID);
    writers.isBookkeeping = true;
    try {
      return super.transact((transaction) => {
        transaction.beforeState = before;
        try {
          return work(transaction);
        } finally {
          writers.isBookkeeping = true;
        }
      }, origin);
    } finally {
      writers.lookedUp = undefined;
    }
  }

  /** Yjs emits an event before it calls anyone else's code. */
  override emit(...[name, args]: Parameters<Emit>): void {
    this.#writers.isBookkeeping = false;
    super.emit(name, args);
    this.#writers.isBookkeeping = name === "afterTransactionCleanup";
  }
}
