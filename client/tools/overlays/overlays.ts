// What is drawn above the map for me alone: the selection, handles, hints and the keyboard cursor.
import { effect, signal } from "@preact/signals";
import { PINNED } from "../../../shared/map/cells/cell.ts";
import { CELL_SIZE, chunkRect } from "../../../shared/map/cells/chunk.ts";
import { forEachCell } from "../../../shared/map/cells/plane.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import { grow, intersect } from "../../../shared/map/rect.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import { objectBox, objectOutline } from "../../../shared/picture/object-shapes.ts";
import { touches } from "../../../shared/picture/polygon.ts";
import type { Editor } from "../../editor.ts";
import { selectedObjects } from "../objects/selected.ts";
import { isShown, Surface, whyReadOnly } from "../surface.ts";
import { toolInHand } from "../tools.ts";
import { ACCENT, Pen, POINT_RADIUS } from "./pen.ts";

const FLASH_MS = 450;
/** Outlining more selected objects would slow each frame, so they get thin boxes. */
const MOST_OUTLINED = 200;

function drawPins({ map }: Editor, pen: Pen, surface: Surface): void {
  const { tiles } = map.planes(surface.layer.id), screen = surface.cellsOnScreen();
  const keys = [...tiles.keys()].filter((key) =>
    intersect(chunkRect(key), screen) &&
    tiles.get(key)?.palette.some((flags, at) => at % CELL_SIZE === 2 && flags & PINNED)
  );
  forEachCell({ keys: () => keys, get: (key) => tiles.get(key) }, (x, y, { flags }) => {
    if (flags & PINNED) pen.handle(surface.centreOf({ x, y }), "faint");
  });
}

function drawOutlines(map: Snapshot, objects: MapObject[], pen: Pen): void {
  for (const closed of [true, false]) {
    const outlines = objects.filter(({ shape }) => (shape !== "polyline") === closed)
      .map((object) => objectOutline(map, object));
    pen.outlines(outlines, { colour: ACCENT, width: 1.5 }, closed);
  }
}

function drawObjects(editor: Editor, pen: Pen): void {
  const map = editor.view.value, { hint, gesture, writing } = editor.toolbox;
  const shown = new Set(map.layers.filter((layer) => isShown(editor, layer)).map(({ id }) => id));
  const previewed = hint.value.records?.objects ?? [];
  const selected = selectedObjects(editor).filter(({ layer }) => shown.has(layer))
    .map((object) => findById(previewed, object.id) ?? object);
  const sight = grow(editor.camera.box, POINT_RADIUS / editor.camera.view.value.zoom);
  const seen = selected.filter((object) => touches(objectBox(map, object), sight));
  if (seen.length > MOST_OUTLINED) pen.boxes(seen.map((object) => objectBox(map, object)));
  else drawOutlines(map, seen, pen);
  if (gesture.value || writing.value || selected.length === 0 || whyReadOnly(editor)) return;
  for (const handle of toolInHand(editor).handles?.(editor) ?? []) pen.handle(handle, handle.look);
}

/** Returns what removes them. */
export function addOverlays(editor: Editor): () => void {
  const { toolbox, display } = editor, lit = signal(true);
  const stopFlashing = effect(() => {
    lit.value = true;
    if (!toolbox.cursor.value) return;
    const timer = setInterval(() => lit.value = !lit.peek(), FLASH_MS);
    return () => clearInterval(timer);
  });
  const remove = display.addOverlay((context, camera) => {
    const layer = editor.activeLayer.value;
    if (!layer || display.substitute.value) return;
    const pen = new Pen(context, camera), surface = new Surface(editor, layer);
    const hint = toolbox.hint.value,
      selection = toolbox.selection.value,
      cursor = toolbox.cursor.value;
    if (toolbox.tool.value === "pin") drawPins(editor, pen, surface);
    if (selection) {
      pen.region(surface, selection, { width: 1.5, dashed: true }, hint.selectionShift);
    }
    if (hint.cells) pen.region(surface, hint.cells, {});
    if (hint.outline) pen.outlines([hint.outline]);
    drawObjects(editor, pen);
    if (cursor) {
      pen.outlines([surface.outlineOf(cursor)], {
        width: 3,
        colour: lit.value ? "#ffd23f" : ACCENT,
      });
    }
    if (hint.label && toolbox.pointer.value) pen.label(hint.label, toolbox.lastPointer!);
  });
  return () => {
    stopFlashing();
    remove();
  };
}
