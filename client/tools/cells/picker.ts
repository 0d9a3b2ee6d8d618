import { Pipette } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { terrainCell, tileCell } from "../../../shared/map/cells/cell.ts";
import { cellAt } from "../../../shared/map/cells/plane.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { patternOf } from "../../../shared/map/edits/pattern.ts";
import { boxBetween } from "../../../shared/map/edits/shapes.ts";
import type { Point, Rect } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { singleCellBrush } from "../brush.ts";
import { activeSurface, isShown, Surface } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { sizeLabel } from "./span.ts";

const MAX_BRUSH_SIDE = 256;

/** Takes the cells in a box as the brush; with `within`, only those that it holds. */
export function pickArea(editor: Editor, surface: Surface, box: Rect, within?: Region): void {
  if (box.width * box.height > MAX_BRUSH_SIDE ** 2) {
    throw new GroutError(
      `A brush holds at most ${MAX_BRUSH_SIDE} × ${MAX_BRUSH_SIDE} cells. Copy and paste a larger area.`,
    );
  }
  const { tiles } = editor.map.planes(surface.layer.id);
  const pattern = patternOf(within?.clip(tiles) ?? tiles, box);
  if (!pattern.cells.some(({ source }) => source)) {
    throw new GroutError(`"${surface.layer.name}" has nothing there to pick.`);
  }
  editor.toolbox.brush.value = { kind: "cells", ...pattern };
}

/** Looks at the active layer, then at the others from the top. Nothing at all gives the eraser. */
function pickCell(editor: Editor, active: Surface, pointer: Pointer): void {
  const { map, toolbox } = editor, { x, y } = active.cellAt(pointer);
  const bits = cellAt(map.planes(active.layer.id).bits, x, y).data;
  if (toolbox.brush.value?.kind === "bits" && bits !== 0) {
    toolbox.brush.value = { kind: "bits", bits };
    return;
  }
  const others = map.view.layers.filter((layer) => layer.kind === "tile" && isShown(editor, layer));
  for (const layer of [active.layer, ...others.reverse()]) {
    const { x, y } = new Surface(editor, layer).cellAt(pointer), handle = map.layer(layer.id);
    const terrain = handle?.terrainAt(x, y), tile = handle?.tileAt(x, y);
    if (!handle || !(terrain || tile)) continue;
    const wantsTile = pointer.alt || toolbox.tool.value === "pin";
    toolbox.brush.value = singleCellBrush(
      !terrain
        ? handle.cellAt(x, y)
        : tile && wantsTile
        ? tileCell(tile.tileset.id, tile.data)
        : terrainCell(terrain.id),
    );
    return;
  }
  toolbox.tool.value = "eraser";
}

function boxHint(surface: Surface, from: Point, pointer: Pointer): Hint {
  const box = surface.inBounds(boxBetween(from, surface.cellAt(pointer)));
  if (!box) return {};
  const label = box.width * box.height > 1 ? sizeLabel(box) : undefined;
  return { cells: Region.ofRect(box), label };
}

export const pickerTool: Tool = {
  id: "picker",
  title: "Picker",
  icon: Pipette,
  keys: ["i"],
  help: "Click a cell, or drag over several, to paint with them. Alt takes a terrain's own tile.",
  layer: "tile",
  spans: true,
  options: [],
  hover(editor, pointer) {
    const surface = activeSurface(editor, "tile");
    return boxHint(surface, surface.cellAt(pointer), pointer);
  },
  press(editor, pointer) {
    const surface = activeSurface(editor, "tile"), from = surface.cellAt(pointer);
    return {
      move: (pointer) => boxHint(surface, from, pointer),
      release(pointer): void {
        const box = surface.inBounds(boxBetween(from, surface.cellAt(pointer)));
        if (box && box.width * box.height > 1) pickArea(editor, surface, box);
        else if (box) pickCell(editor, surface, pointer);
      },
    };
  },
};
