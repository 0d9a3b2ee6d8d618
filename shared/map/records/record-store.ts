import { dequal } from "dequal/lite";
import * as v from "valibot";
import * as Y from "yjs";
import type { Id } from "../id.ts";
import { withoutBlanks } from "./record.ts";

export type RecordSchema = v.ObjectSchema<v.ObjectEntries, undefined>;
type Fields = Record<string, unknown>;

/** One write to a key, for undo. Undefined means that the key is absent. */
export interface FieldEdit {
  store: { revert(edit: FieldEdit): FieldEdit | undefined };
  key: string;
  before: unknown;
  after: unknown;
  /** Set where this edit made a record: says whether someone has come to rely on it. */
  isInUse?: () => boolean;
}

/** What is kept for each id that a key has named. */
interface Known<Value> {
  id: Id;
  /** The keys of its later fields. */
  keys: Set<string>;
  isDeleted: boolean;
  /** As last read, until one of its keys is written. */
  record: Value | undefined;
}

/** Lists that merge item by item, each with the field that names an item. */
const ITEM_NAMES = new Map([["properties", "name"], ["tiles", "id"], ["cases", "mask"], [
  "bitNames",
  "bit",
]]);
const NO_FIELDS: Fields = {};
const DELETED = "deleted";
const KEY = /^([1-9]\d{0,9})(?:\/([^/]+)(?:\/(.*))?)?$/s;

/**
 * Records of one kind, in one flat Y.Map:
 * - `ID` holds the record as it was made, without its blank fields;
 * - `ID/FIELD` holds a later value of a field, so edits to different fields merge;
 * - `ID/FIELD/ITEM` holds an item of a list in `ITEM_NAMES`, or null once it is removed;
 * - `ID/deleted` is true while the record is deleted, so that undo brings all of it back.
 *
 * Nothing is nested, so two people who add one record at once cannot lose each other's edits. A
 * value that fails its schema is ignored.
 */
export class RecordStore<Value extends object> {
  /** Rises whenever a record may have changed. */
  version = 0;

  readonly #table: Y.Map<unknown>;
  readonly #schema: RecordSchema;
  readonly #record: (edit: FieldEdit) => void;
  readonly #known = new Map<Id, Known<Value>>();
  /** This store's own writes in the transaction under way, which it has noted already. */
  readonly #justPut = new Map<string, unknown>();
  readonly #checkedBases = new WeakMap<object, Fields>();

  /** `record` is told of each edit made through this store. */
  constructor(table: Y.Map<unknown>, schema: RecordSchema, record: (edit: FieldEdit) => void) {
    this.#table = table;
    this.#schema = schema;
    this.#record = record;
    for (const key of table.keys()) this.#touch(key);
    table.observe(({ keysChanged }) => {
      for (const key of keysChanged) {
        if (!this.#justPut.has(key) || this.#justPut.get(key) !== table.get(key)) this.#touch(key);
      }
      this.#justPut.clear();
    });
  }

  /** Notes that a key was written, which the next read must see. */
  #touch(key: string | null): void {
    const [, digits, field] = KEY.exec(key ?? "") ?? [];
    const id = Number(digits);
    if (!(id <= 0xffffffff)) return;
    let known = this.#known.get(id);
    if (!known) {
      this.#known.set(id, known = { id, keys: new Set(), isDeleted: false, record: undefined });
    }
    this.version++;
    if (field === DELETED) {
      known.isDeleted = this.#table.get(deletedKey(id)) === true;
      return;
    }
    if (field) known.keys.add(key!);
    known.record = undefined;
  }

  list(withDeleted: boolean): Value[] {
    const records = [];
    for (const { id, isDeleted, record } of this.#known.values()) {
      if ((withDeleted || !isDeleted) && (record || this.has(id))) {
        records.push(record ?? this.read(id));
      }
    }
    return records;
  }

  has(id: Id): boolean {
    return (this.#known.get(id)?.record ?? this.#base(id)) !== undefined;
  }

  isDeleted(id: Id): boolean {
    return this.#known.get(id)?.isDeleted ?? false;
  }

  /** What does not exist reads as all defaults. */
  read(id: Id): Value {
    const known = this.#known.get(id);
    if (known?.record) return known.record;
    const record = this.#withLaterFields(id, this.#checkedBase(id)) as Value;
    if (known && this.#base(id)) known.record = record;
    return record;
  }

  /** Undoing this marks the record as deleted, unless it is in use by then. */
  create(id: Id, record: Value, isInUse: () => boolean): void {
    this.#put(String(id), withoutBlanks(this.#schema, record));
    this.#record({ store: this, key: deletedKey(id), before: true, after: undefined, isInUse });
  }

  /** Writes the fields and list items in which `record` differs from what is there. */
  change(id: Id, record: Value): void {
    const old = this.read(id) as Fields;
    for (const [field, value] of Object.entries(record)) {
      if (dequal(value, old[field])) continue;
      const itemName = ITEM_NAMES.get(field);
      if (!itemName) {
        this.#set(`${id}/${field}`, value);
        continue;
      }
      const had = byName(old[field], itemName), has = byName(value, itemName);
      for (const name of new Set([...had.keys(), ...has.keys()])) {
        if (dequal(had.get(name), has.get(name))) continue;
        this.#set(`${id}/${field}/${name}`, has.get(name) ?? null);
      }
    }
  }

  setDeleted(id: Id, deleted: boolean): void {
    if (deleted !== this.isDeleted(id)) this.#set(deletedKey(id), deleted || undefined);
  }

  /** Reverts an edit if its key still holds it. Returns the edit that would bring it back. */
  revert(edit: FieldEdit): FieldEdit | undefined {
    const { key, before, after, isInUse } = edit;
    if (!dequal(this.#table.get(key), after) || (before === true && isInUse?.())) return undefined;
    this.#put(key, before);
    return { ...edit, before: after, after: before };
  }

  #set(key: string, after: unknown): void {
    const old = this.#table.get(key);
    // A shared type here is junk, and Yjs could not take it back.
    const before = old instanceof Y.AbstractType || old instanceof Y.Doc ? undefined : old;
    this.#put(key, after);
    this.#record({ store: this, key, before, after });
  }

  #put(key: string, value: unknown): void {
    this.#table.doc!.transact(() => {
      this.#justPut.set(key, value);
      if (value === undefined) this.#table.delete(key);
      else this.#table.set(key, value);
      this.#touch(key);
    });
  }

  #base(id: Id): Fields | undefined {
    const base = this.#table.get(String(id));
    return isPlainObject(base) ? base : undefined;
  }

  #checkedBase(id: Id): Fields {
    const base = this.#base(id) ?? NO_FIELDS;
    let fields = this.#checkedBases.get(base);
    if (fields) return fields;
    fields = {};
    for (const [field, schema] of Object.entries(this.#schema.entries)) {
      const value = field === "id" ? id : base[field];
      // Half of the fields are left out, and a plain default needs no parsing.
      if (value === undefined && typeof (fields[field] = v.getDefault(schema)) !== "object") {
        continue;
      }
      const result = v.safeParse(schema, value);
      fields[field] = result.success ? result.output : v.parse(schema, undefined);
    }
    this.#checkedBases.set(base, fields);
    return fields;
  }

  #withLaterFields(id: Id, base: Fields): Fields {
    const keys = this.#known.get(id)?.keys;
    if (!keys?.size) return base;
    const record = { ...base }, lists = new Map<string, Map<string, unknown>>();
    // Sorted, because the order in which keys arrived differs from client to client.
    for (const key of [...keys].sort()) {
      const [, , field, item] = KEY.exec(key)!;
      const value = this.#table.get(key), itemName = ITEM_NAMES.get(field);
      if (value === undefined || field === "id" || !Object.hasOwn(base, field)) continue;
      if ((itemName === undefined) !== (item === undefined)) continue;
      const schema = this.#schema.entries[field];
      if (!itemName) {
        const result = v.safeParse(schema, value);
        if (result.success) record[field] = result.output;
        continue;
      }
      if (!lists.has(field)) lists.set(field, byName(base[field], itemName));
      if (value === null) lists.get(field)!.delete(item);
      const result = v.safeParse(schema, [value]);
      const checked = result.success && byName(result.output, itemName).get(item);
      if (checked) lists.get(field)!.set(item, checked);
    }
    for (const [field, items] of lists) record[field] = [...items.values()];
    return record;
  }
}

function deletedKey(id: Id): string {
  return `${id}/${DELETED}`;
}

function byName(list: unknown, itemName: string): Map<string, unknown> {
  return new Map((list as Fields[]).map((item) => [String(item[itemName]), item]));
}

function isPlainObject(value: unknown): value is Fields {
  return typeof value === "object" && value?.constructor === Object;
}
