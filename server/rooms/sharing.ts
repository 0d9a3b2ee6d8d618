// Copies a project's records between its document and its maps', key by key, so that edits to
// different fields of one record merge there as they do within a map.
import { isDeepStrictEqual } from "node:util";
import type * as Y from "yjs";
import type { Id } from "../../shared/map/id.ts";
import type { MapDocument } from "../../shared/map/map-document.ts";
import { followTypes } from "../../shared/map/edits/object-types.ts";
import { CELL_SIZE } from "../../shared/map/cells/chunk.ts";
import { isInUse } from "../../shared/map/usage.ts";
import { changedKeys, idOfKey, markShared } from "../../shared/sync/shared-records.ts";
import { SHARED_KINDS, type SharedKind } from "../../shared/sync/shared-records.ts";

export interface TableKey {
  kind: SharedKind;
  key: string;
}

export function sharedKeysChanged(transaction: Y.Transaction): TableKey[] {
  return SHARED_KINDS.flatMap((kind) =>
    changedKeys(transaction, kind).map((key) => ({ kind, key }))
  );
}

export function allKeys(...docs: Y.Doc[]): TableKey[] {
  return SHARED_KINDS.flatMap((kind) =>
    docs.flatMap((doc) => [...doc.getMap(kind).keys()]).map((key) => ({ kind, key }))
  );
}

function holds(doc: Y.Doc, kind: SharedKind, id: Id): boolean {
  return doc.getMap(kind).has(String(id));
}

function copyKey(from: Y.Doc, to: Y.Doc, { kind, key }: TableKey): void {
  const value = from.getMap(kind).get(key), table = to.getMap(kind);
  // Anything else is junk that no reader takes notice of, and that Yjs might refuse.
  const isPlain = typeof value !== "object" || value === null || Array.isArray(value) ||
    Object.getPrototypeOf(value) === Object.prototype && !Object.hasOwn(value, "constructor");
  if (value === undefined || !isPlain) table.delete(key);
  else if (!isDeepStrictEqual(value, table.get(key))) table.set(key, value);
}

/**
 * Makes these keys of a map equal to its project's, where the project has their records. Not for use
 * inside a transaction, where the map's records would not yet show the copies.
 */
export function refreshCopies(project: Y.Doc, map: MapDocument, keys: TableKey[]): void {
  const typesBefore = map.records.objectTypes.all, deletions: TableKey[] = [];
  const isDeletion = ({ kind, key }: TableKey) =>
    key.endsWith("/deleted") && project.getMap(kind).get(key) === true;
  const isLive = ({ kind, key }: TableKey) => map.records[kind].get(idOfKey(key)) !== undefined;
  map.doc.transact(() => {
    for (const key of keys) {
      if (!holds(project, key.kind, idOfKey(key.key))) continue;
      if (isDeletion(key) && isLive(key)) deletions.push(key);
      else copyKey(project, map.doc, key);
      markShared(map.doc, key.kind, idOfKey(key.key));
    }
  });
  deleteUnused(project, map, deletions);
  if (map.records.objectTypes.all === typesBefore) return;
  map.history.without(() => followTypes(map, typesBefore));
}

/** Whoever deletes shared art, or undoes adding it, cannot see the other maps. Those that use it keep it. */
function deleteUnused(project: Y.Doc, map: MapDocument, deletions: TableKey[]): void {
  const used = deletions.filter(({ kind, key }) => isInUse(map.view, kind, idOfKey(key)));
  if (used.length === deletions.length) return;
  map.doc.transact(() => {
    for (const key of deletions) if (!used.includes(key)) copyKey(project, map.doc, key);
  });
  // A tileset may have been in use only by a terrain that has just gone.
  deleteUnused(project, map, used);
}

/** Passes on what a project's editor wrote in a map: changes to shared records, and new records. */
export function shareEdits(map: MapDocument, project: Y.Doc, keys: TableKey[]): void {
  const changed = keys.filter(({ kind, key }) => holds(project, kind, idOfKey(key)));
  for (const key of changed) copyKey(map.doc, project, key);
  // A record's own key is written once, when it is made.
  shareRecords(map, project, [...changed, ...keys.filter(({ key }) => /^\d+$/.test(key))]);
}

/** Gives a project the records that a new map came with, where it lacks or has deleted them. */
export function shareAll(map: MapDocument, project: Y.Doc, keys: TableKey[]): void {
  shareRecords(map, project, keys);
  for (const { kind, key } of keys) project.getMap(kind).delete(`${key}/deleted`);
}

/** Shares the records of these keys, with whatever of the map's own they rely on. */
function shareRecords(map: MapDocument, project: Y.Doc, keys: TableKey[]): void {
  const seen = new Set<string>(), added = new Set<string>();
  const visit = (kind: SharedKind, id: Id) => {
    const name = `${kind}/${id}`;
    if (seen.has(name) || !holds(map.doc, kind, id)) return;
    seen.add(name);
    if (!holds(project, kind, id)) added.add(name);
    for (const other of reliedOn(map, kind, id)) {
      visit("tilesets", other);
      visit("terrains", other);
    }
  };
  for (const { kind, key } of keys) visit(kind, idOfKey(key));
  for (const key of added.size > 0 ? allKeys(map.doc) : []) {
    if (added.has(`${key.kind}/${idOfKey(key.key)}`)) copyKey(map.doc, project, key);
  }
}

function reliedOn({ records }: MapDocument, kind: SharedKind, id: Id): Id[] {
  const record = records[kind].get(id);
  if (!record) return [];
  if ("cells" in record) return record.cells.filter((_, at) => at % CELL_SIZE === 0);
  if ("expandedFrom" in record) return [record.expandedFrom];
  return [record.tileset, ...("neighbours" in record && record.neighbours || [])];
}
