import { GroutError } from "../../error.ts";
import { type Id, randomId } from "../id.ts";
import { byOrder, checked, type Ordered, ordersAt } from "./record.ts";
import type { RecordSchema, RecordStore } from "./record-store.ts";

export interface CollectionRules {
  /** What one record is called in messages. */
  noun: string;
  schema: RecordSchema;
  /** Runs a change as one transaction and one undo step. */
  edit<Result>(change: () => Result): Result;
  isInUse(id: Id): boolean;
}

/** A record as one adds it. Without an `id` it gets a random one; without an `order` it goes last. */
export type Draft<Input> = Omit<Input, "id"> & { id?: Id };

/** The records of one kind. What it returns are plain values, which later edits do not change. */
export class Collection<Value extends Ordered, Input> {
  readonly #store: RecordStore<Value>;
  readonly #rules: CollectionRules;
  #all: { version: number; records: readonly Value[] } | undefined;
  /** Spares a run of additions from listing the records again for each. */
  #top: { version: number; order: number } | undefined;

  constructor(store: RecordStore<Value>, rules: CollectionRules) {
    this.#store = store;
    this.#rules = rules;
  }

  /** Sorted by `order`. The same array until one of them changes. */
  get all(): readonly Value[] {
    const store = this.#store, { version } = store;
    if (this.#all?.version !== version) {
      this.#all = { version, records: store.list(false).sort(byOrder) };
    }
    return this.#all.records;
  }

  withDeleted(): Value[] {
    return this.#store.list(true);
  }

  get(id: Id): Value | undefined {
    return this.#store.has(id) && !this.isDeleted(id) ? this.#store.read(id) : undefined;
  }

  isDeleted(id: Id): boolean {
    return this.#store.isDeleted(id);
  }

  /** Given the id of one that exists or was deleted, it makes that one equal to the draft. */
  add(draft: Draft<Input>): Value {
    const store = this.#store;
    let id = draft.id ?? randomId();
    while (draft.id === undefined && store.has(id)) id = randomId();
    const top = this.#top?.version === store.version
      ? this.#top.order
      : this.all.at(-1)?.order ?? -1;
    const record = this.#checked({ order: top + 1, ...draft, id });
    this.#rules.edit(() => {
      if (store.has(id)) {
        store.change(id, record);
        store.setDeleted(id, false);
      } else {
        store.create(id, record, () => this.#rules.isInUse(id));
      }
      this.#top = { version: store.version, order: Math.max(top, record.order) };
    });
    return store.read(id);
  }

  /** Writes only what differs. A record that a teammate has just deleted takes the edit unseen. */
  update(id: Id, changes: Partial<Input>): Value {
    if (!this.#store.has(id)) throw new GroutError(`This map has no such ${this.#rules.noun}.`);
    const record = this.#checked({ ...this.#store.read(id), ...changes, id });
    this.#rules.edit(() => this.#store.change(id, record));
    return this.#store.read(id);
  }

  remove(id: Id): void {
    this.#rules.edit(() => this.#store.has(id) && this.#store.setDeleted(id, true));
  }

  /** Puts a record at a position among `siblings`, counted without the record itself. */
  move(id: Id, position: number, siblings: readonly Value[] = this.all): void {
    const others = siblings.filter((sibling) => sibling.id !== id);
    const at = Math.max(0, Math.min(position, others.length));
    const [order] = ordersAt(others, at, 1) ?? [];
    const setOrder = (id: Id, order: number) => this.update(id, { order } as unknown as Input);
    this.#rules.edit(() => {
      if (order !== undefined) return void setOrder(id, order);
      // No number lies between the two neighbours.
      others.map((other) => other.id).toSpliced(at, 0, id).forEach(setOrder);
    });
  }

  #checked(input: object): Value {
    const { schema, noun } = this.#rules;
    // Copied, so that the caller cannot change what the document holds.
    return structuredClone(checked(schema, { ...input }, `the ${noun}`)) as unknown as Value;
  }
}
