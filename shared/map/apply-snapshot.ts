import { PLANE_NAMES, planeDifference } from "./cells/plane.ts";
import type { Id } from "./id.ts";
import type { MapDocument } from "./map-document.ts";
import type { Collection } from "./records/collection.ts";
import type { Ordered, RecordKind } from "./records/record.ts";
import { planesOf, type Snapshot } from "./snapshot.ts";

/** What others rely on comes first, so that undo takes it away last. */
const KINDS_IN_ORDER: RecordKind[] = [
  "tilesets",
  "terrains",
  "objectTypes",
  "brushes",
  "layers",
  "objects",
];

/**
 * Makes a map equal to a snapshot by writing the difference, as one ordinary edit.
 * Records for which `keeps` holds are left as they are.
 */
export function applySnapshot(
  map: MapDocument,
  snapshot: Snapshot,
  keeps: (kind: RecordKind, id: Id) => boolean = () => false,
): void {
  map.edit(() => {
    map.updateSettings(snapshot.settings);
    for (const kind of KINDS_IN_ORDER) {
      const records = map.records[kind] as unknown as Collection<Ordered, Ordered>;
      const wanted = new Set(snapshot[kind].map(({ id }) => id));
      for (const { id } of records.all) if (!wanted.has(id) && !keeps(kind, id)) records.remove(id);
      for (const record of snapshot[kind]) if (!keeps(kind, record.id)) records.add(record);
    }
    map.forgetObjectNumbers();
    for (const layer of snapshot.cells.keys()) {
      for (const plane of PLANE_NAMES) {
        const patch = planeDifference(map.planes(layer)[plane], planesOf(snapshot, layer)[plane]);
        map.writeCells(layer, plane, patch);
      }
    }
  });
}
