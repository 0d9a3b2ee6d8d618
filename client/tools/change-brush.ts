import { INDEX_BITS, terrainCell } from "../../shared/map/cells/cell.ts";
import { type Turn, turnPattern, turnWord } from "../../shared/map/edits/turn.ts";
import { findById } from "../../shared/map/records/record.ts";
import { tileIdLimit, tilePicture } from "../../shared/map/tile-geometry.ts";
import type { Editor } from "../editor.ts";
import { onlyCell, singleCellBrush } from "./brush.ts";

/** Goes to the next or previous tile of the tileset, or terrain of the map. It stops at the ends. */
export function stepBrush({ map, toolbox }: Editor, by: 1 | -1): void {
  const brush = toolbox.brush.value;
  const cell = brush?.kind === "cells" && brush.cells.find(({ source }) => source);
  if (!cell) return;
  const tileset = findById(map.tilesets, cell.source);
  if (!tileset) {
    const terrain = map.terrains[map.terrains.findIndex(({ id }) => id === cell.source) + by];
    if (terrain) toolbox.brush.value = singleCellBrush(terrainCell(terrain.id));
    return;
  }
  const limit = tileIdLimit(tileset);
  for (let id = (cell.data & INDEX_BITS) + by; id >= 0 && id < limit; id += by) {
    if (!tilePicture(tileset, id)) continue;
    toolbox.brush.value = singleCellBrush({ ...cell, data: cell.data & ~INDEX_BITS | id });
    return;
  }
}

export function turnBrush({ map, toolbox }: Editor, turn: Turn): void {
  const brush = toolbox.brush.value, cell = onlyCell(brush);
  if (cell && findById(map.tilesets, cell.source)) {
    // On its own, a tile takes all eight orientations on any map.
    toolbox.brush.value = singleCellBrush({ ...cell, data: turnWord(cell.data, turn) });
  } else if (brush?.kind === "cells") {
    toolbox.brush.value = { kind: "cells", ...turnPattern(map.view, brush, turn) };
  }
}
