import { PLANE_NAMES, planeDifference } from "./cells/plane.ts";
import type { Write } from "./edits/patches.ts";
import type { Id } from "./id.ts";
import type { MapDocument } from "./map-document.ts";
import type { Collection } from "./records/collection.ts";
import { findById, type Ordered, type RecordKind } from "./records/record.ts";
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

/** Whether a record has to stay as it is, as what a project shares does. */
export type Keeps = (kind: RecordKind, id: Id) => boolean;

/** The writes that make a map's settings and records equal to a snapshot's. */
export function recordWrites(map: MapDocument, snapshot: Snapshot, keeps: Keeps): Write[] {
  const ofKind = (kind: RecordKind) => {
    const records = map.records[kind] as unknown as Collection<Ordered, Ordered>;
    const wanted: readonly Ordered[] = snapshot[kind],
      isFree = ({ id }: Ordered) => !keeps(kind, id);
    const unwanted = records.all.filter(({ id }) => !findById(wanted, id));
    return [
      ...unwanted.filter(isFree).map(({ id }) => () => records.remove(id)),
      ...wanted.filter(isFree).map((record) => () => records.add(record)),
    ];
  };
  return [
    () => map.updateSettings(snapshot.settings),
    ...KINDS_IN_ORDER.flatMap(ofKind),
    () => map.forgetObjectNumbers(),
  ];
}

/** Makes a map equal to a snapshot by writing the difference, as one ordinary edit. */
export function applySnapshot(
  map: MapDocument,
  snapshot: Snapshot,
  keeps: Keeps = () => false,
): void {
  map.edit(() => {
    for (const write of recordWrites(map, snapshot, keeps)) write();
    for (const layer of snapshot.cells.keys()) {
      for (const plane of PLANE_NAMES) {
        const patch = planeDifference(map.planes(layer)[plane], planesOf(snapshot, layer)[plane]);
        map.writeCells(layer, plane, patch);
      }
    }
  });
}
