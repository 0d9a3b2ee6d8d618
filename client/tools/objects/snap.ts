import { cellStep } from "../../../shared/map/edits/object-geometry.ts";
import type { Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import type { Surface } from "../surface.ts";
import type { Pointer } from "../tool.ts";

/** The snapping grid's spacing in object pixels. Holding Ctrl snaps to whole pixels. */
export function snapStep(editor: Editor, surface: Surface, { mod }: Pointer): Point {
  const steps = mod ? 0 : editor.toolbox.snap.value;
  const { x, y } = cellStep(editor.map.view, surface.layer);
  return steps === 0 ? { x: 1, y: 1 } : { x: x / steps, y: y / steps };
}

/** To the nearest crossing, or for a point object to the middle of a square. */
export function snapTo(step: Point, { x, y }: Point, toMiddle = false): Point {
  const snap = (at: number, step: number) =>
    (toMiddle && step > 1 ? Math.floor(at / step) + 0.5 : Math.round(at / step)) * step + 0;
  return { x: snap(x, step.x), y: snap(y, step.y) };
}

/** The crossing nearest the pointer, in object pixels. */
export function snappedPointer(editor: Editor, surface: Surface, pointer: Pointer): Point {
  return snapTo(snapStep(editor, surface, pointer), surface.toObjectPixels(pointer));
}
