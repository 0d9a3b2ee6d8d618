// Tools that are dragged from one cell to another, and write when they are let go.
import { boxBetween, shapeRegion, squared } from "../../../shared/map/edits/shapes.ts";
import type { Point, Rect } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { Paint } from "../paint.ts";
import { assertInSelection } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { writePatches } from "../write.ts";

type Draw = (editor: Editor, paint: Paint, from: Point, to: Point, pointer: Pointer) => Hint;

export function sizeLabel({ width, height }: Pick<Rect, "width" | "height">): string {
  return `${width} × ${height}`;
}

export function spanTool(draw: Draw): Pick<Tool, "hover" | "press" | "spans" | "usesBrush"> {
  // Made anew each time, as the layer may have been locked since the press.
  const hintFor = (editor: Editor, from: Point | null, pointer: Pointer) => {
    const paint = new Paint(editor, pointer.mod ? "erase" : "paint");
    const to = paint.surface.cellAt(pointer);
    return draw(editor, paint, from ?? to, to, pointer);
  };
  return {
    spans: true,
    usesBrush: true,
    hover: (editor, pointer) => ({ ...hintFor(editor, null, pointer), label: undefined }),
    press(editor, pointer) {
      const { surface } = new Paint(editor, pointer.mod ? "erase" : "paint");
      const from = surface.cellAt(pointer);
      return {
        move: (pointer) => hintFor(editor, from, pointer),
        release(pointer): void {
          const { patches = [] } = hintFor(editor, from, pointer);
          if (patches.every(({ patch }) => [...patch.keys()].length === 0)) {
            assertInSelection(editor.toolbox.selection.value, from);
          }
          writePatches(editor, patches);
        },
      };
    },
  };
}

/** Shift makes it as wide as it is high, and Alt grows it from its middle. */
export function drawShape(round: boolean): Draw {
  return (editor, paint, from, pointed, { shift, alt }) => {
    const to = shift ? squared(from, pointed) : pointed;
    const box = boxBetween(alt ? { x: 2 * from.x - to.x, y: 2 * from.y - to.y } : from, to);
    const filled = editor.toolbox.filled.value;
    const cells = shapeRegion(box, { round, filled }, paint.surface.bounds);
    return { patches: paint.over(cells, box), cells, label: sizeLabel(box) };
  };
}
