import type * as Y from "yjs";
import type { CellChange } from "../map/grid/grid.ts";
import { RECORD_KINDS } from "../map/records/record.ts";
import type { Rect } from "../map/rect.ts";
import { changedKeys } from "./shared-records.ts";

const MANY_CELLS = 1024, MANY_FIELDS = 50;

/** Whether one edit to cells is worth a version before it: a fill or a large paste, not a stroke. */
export function sweepsCells(changes: CellChange[], bounds: Rect | null): boolean {
  const cells = changes.reduce((sum, { area }) => sum + area.width * area.height, 0);
  return cells >= Math.min(MANY_CELLS, bounds ? bounds.width * bounds.height / 4 : Infinity);
}

/** The same for records: many at once, a deleted layer, tileset or terrain, or another sheet. */
export function sweepsRecords(transaction: Y.Transaction): boolean {
  return RECORD_KINDS.some((kind) => {
    const keys = changedKeys(transaction, kind);
    const holdsCells = kind === "layers" || kind === "tilesets" || kind === "terrains";
    return keys.length >= MANY_FIELDS ||
      holdsCells && keys.some((key) => /^\d+\/(deleted|image)$/.test(key));
  });
}
