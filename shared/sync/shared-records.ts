// A project's document holds the records that its maps share, in the same tables as a map's. Each
// map holds copies, which the server keeps up to date and lists in the map's `shared` table.
import type * as Y from "yjs";
import type { Id } from "../map/id.ts";
import type { RecordKind } from "../map/records/record.ts";

export const SHARED_KINDS = ["tilesets", "terrains", "objectTypes", "brushes"] as const;
export type SharedKind = typeof SHARED_KINDS[number];

export function isShared(doc: Y.Doc, kind: RecordKind, id: Id): boolean {
  return doc.getMap("shared").has(`${kind}/${id}`);
}

export function markShared(doc: Y.Doc, kind: SharedKind, id: Id): void {
  if (!isShared(doc, kind, id)) doc.getMap("shared").set(`${kind}/${id}`, true);
}

/** The record that a table's key belongs to. */
export function idOfKey(key: string): Id {
  return parseInt(key);
}

/** The keys of a table that a transaction has written so far. */
export function changedKeys({ doc, changed }: Y.Transaction, kind: RecordKind): string[] {
  const keys = (changed as Map<unknown, Set<string | null>>).get(doc.getMap(kind)) ?? [];
  return [...keys].filter((key) => key !== null);
}
