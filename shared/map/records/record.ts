import { dequal } from "dequal/lite";
import * as v from "valibot";
import { GroutError } from "../../error.ts";
import type { Id } from "../id.ts";
import * as schemas from "./schemas.ts";

/** The schema of each list of records in a snapshot, by the list's name. */
export const RECORD_SCHEMAS = {
  layers: schemas.layer,
  tilesets: schemas.tileset,
  terrains: schemas.terrain,
  objects: schemas.mapObject,
  objectTypes: schemas.objectType,
  brushes: schemas.savedBrush,
};

export type RecordKind = keyof typeof RECORD_SCHEMAS;
export const RECORD_KINDS = Object.keys(RECORD_SCHEMAS) as RecordKind[];
export type RecordOf<Kind extends RecordKind> = v.InferOutput<typeof RECORD_SCHEMAS[Kind]>;
/** A record as one writes it: fields left out take their defaults. */
export type InputOf<Kind extends RecordKind> = v.InferInput<typeof RECORD_SCHEMAS[Kind]>;

export interface Ordered {
  id: Id;
  order: number;
}

export function byOrder(a: Ordered, b: Ordered): number {
  return a.order - b.order || a.id - b.id;
}

/** Fills in defaults, or throws a message that names `what` and the field at fault. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  input: v.InferInput<Schema>,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? "value";
  throw new GroutError(`Bad ${field} in ${what}: ${issue.message.slice(0, 200)}.`);
}

/** Of `count` records that go in at a position among `others`, in turn; null if there is no room. */
export function ordersAt(
  others: readonly Ordered[],
  position: number,
  count: number,
): number[] | null {
  const low = others[position - 1]?.order ?? (others[position]?.order ?? 1) - count - 1;
  const high = others[position]?.order ?? low + count + 1,
    step = high / (count + 1) - low / (count + 1);
  const orders = Array.from({ length: count }, (_, nth) => low + (nth + 1) * step);
  return [...orders, high].every((order, at) => order > (orders[at - 1] ?? low)) ? orders : null;
}

function isBlank(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

/**
 * Leaves out the fields that are empty or zero and would be so by default, as encoding and decoding
 * their names is most of what a record costs.
 */
export function withoutBlanks(schema: { entries: v.ObjectEntries }, record: object): object {
  const kept: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(record)) {
    if (!isBlank(value) || !dequal(value, v.getDefault(schema.entries[field]))) kept[field] = value;
  }
  return kept;
}

const indexes = new WeakMap<object, Map<number, unknown>>();

/** Looks a record up in a list. Lists are never changed in place, so each is indexed once. */
export function findById<Item extends { id: number }>(
  list: readonly Item[],
  id: number,
): Item | undefined {
  let index = indexes.get(list);
  if (!index) indexes.set(list, index = new Map(list.map((item) => [item.id, item])));
  return index.get(id) as Item | undefined;
}
