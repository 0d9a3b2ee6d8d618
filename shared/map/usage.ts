import { CELL_SIZE } from "./cells/chunk.ts";
import { namesSource } from "./cells/plane.ts";
import type { Id } from "./id.ts";
import type { RecordKind } from "./records/record.ts";
import { planesOf, type Snapshot } from "./snapshot.ts";

/** Whether anything else in a map relies on a record. */
export function isInUse(map: Snapshot, kind: RecordKind, id: Id): boolean {
  if (kind === "layers") {
    return map.layers.some(({ parent }) => parent === id) ||
      map.objects.some(({ layer }) => layer === id) ||
      Object.values(planesOf(map, id)).some((plane) =>
        [...plane.keys()].some((key) => plane.get(key))
      );
  }
  if (kind !== "tilesets" && kind !== "terrains") return false;
  return [...map.terrains, ...map.objects, ...map.objectTypes].some(({ tileset }) =>
    tileset === id
  ) ||
    map.terrains.some((terrain) => terrain.id !== id && terrain.neighbours?.includes(id)) ||
    map.brushes.some(({ cells }) =>
      cells.some((value, at) => at % CELL_SIZE === 0 && value === id)
    ) ||
    map.tilesets.some(({ expandedFrom }) => expandedFrom === id) ||
    [...map.cells.values()].some(({ tiles }) => namesSource(tiles, id));
}
