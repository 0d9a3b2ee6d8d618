// Editing without a mouse: a cursor on the active layer's cells stands in for the pointer.
import { Region } from "../../shared/map/cells/region.ts";
import { contains, type Point } from "../../shared/map/rect.ts";
import { boxRound } from "../../shared/picture/polygon.ts";
import type { Editor } from "../editor.ts";
import {
  cancelGesture,
  movePointer,
  pressPointer,
  refreshHint,
  releasePointer,
} from "./gestures.ts";
import { Paint } from "./paint.ts";
import { activeSurface, type Surface } from "./surface.ts";
import type { Pointer } from "./tool.ts";
import { toolInHand } from "./tools.ts";
import { writePatches } from "./write.ts";

/** Where it was, or under the mouse, or at the map's first cell, or in the middle of the screen. */
function cursorCell(editor: Editor, surface: Surface): Point {
  const { cursor, pointedCell } = editor.toolbox, { bounds } = surface;
  const showsCorner = contains(surface.cellsOnScreen(), bounds.x, bounds.y);
  return cursor.value ?? pointedCell.value ??
    (showsCorner ? bounds : surface.cellAt(editor.camera.view.value));
}

/** Shows the cursor, and moves it by some cells. It stops at the map's edges. */
export function moveCursor(editor: Editor, by: Point = { x: 0, y: 0 }): Pointer {
  const surface = activeSurface(editor), { x, y, width, height } = surface.bounds;
  const from = cursorCell(editor, surface);
  const cell = {
    x: Math.max(x, Math.min(x + width - 1, from.x + by.x)),
    y: Math.max(y, Math.min(y + height - 1, from.y + by.y)),
  };
  const pointer = surface.centreOf(cell);
  editor.toolbox.cursor.value = cell;
  editor.camera.reveal(boxRound(surface.outlineOf(cell)));
  movePointer(editor, pointer);
  return pointer;
}

export function hideCursor(editor: Editor): void {
  if (!editor.toolbox.cursor.peek()) return;
  editor.toolbox.cursor.value = null;
  cancelGesture(editor);
  movePointer(editor, null);
}

/** A click at the cursor. A tool that spans two places takes one tap for each. */
export function tapAtCursor(editor: Editor): void {
  const isFirstTap = !editor.toolbox.gesture.value, pointer = moveCursor(editor);
  pressPointer(editor, pointer);
  if (!isFirstTap || !toolInHand(editor).spans) releasePointer(editor, pointer);
}

export function eraseAtCursor(editor: Editor): void {
  const paint = new Paint(editor, "erase"), cell = paint.surface.cellAt(moveCursor(editor));
  writePatches(editor, paint.over(Region.ofPoints([cell]), cell));
  refreshHint(editor);
}
