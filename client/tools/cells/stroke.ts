// The brush, the eraser and scatter: tools that paint wherever the pointer goes.
import { Region } from "../../../shared/map/cells/region.ts";
import { straightened, sweep } from "../../../shared/map/edits/shapes.ts";
import { randomId } from "../../../shared/map/id.ts";
import type { Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { type Manner, Paint } from "../paint.ts";
import { assertEditable, assertInSelection } from "../surface.ts";
import type { Gesture, Hint, Pointer, Tool } from "../tool.ts";

/**
 * The cells that the brush covers along a path. A stamp of several tiles is laid whole, side by
 * side with the one whose corner is at `origin`, so that dragging never cuts one up.
 */
function footprint(editor: Editor, paint: Paint, path: Point[], origin: Point): Region {
  const { width, height } = paint.stamp, { surface } = paint, { size, round } = editor.toolbox;
  if (width * height === 1) return sweep(path, size.value, round.value, surface.bounds);
  const region = new Region(), laid = new Set<string>();
  for (const cell of path) {
    const x = origin.x + Math.floor((cell.x - origin.x) / width) * width;
    const y = origin.y + Math.floor((cell.y - origin.y) / height) * height;
    const box = laid.has(`${x} ${y}`) ? null : surface.inBounds({ x, y, width, height });
    laid.add(`${x} ${y}`);
    if (box) region.addRect(box);
  }
  return region;
}

/** What the brush would leave along a path. */
export function pathHint(editor: Editor, paint: Paint, path: Point[]): Hint {
  const origin = paint.cornerFor(path[0]), cells = footprint(editor, paint, path, origin);
  return { patches: paint.over(cells, origin), cells };
}

/** Where each editor's last stroke ended: Shift and a click draws a straight line from there. */
const lastCells = new WeakMap<Editor, Point>();

export function strokeTool(manner: Manner): Pick<Tool, "hover" | "press"> {
  const paintFor = (editor: Editor, { mod }: Pointer) => new Paint(editor, mod ? "erase" : manner);
  const startFor = (editor: Editor, { shift }: Pointer, cell: Point) =>
    (shift && lastCells.get(editor)) || cell;

  return {
    hover(editor, pointer): Hint {
      const paint = paintFor(editor, pointer), cell = paint.surface.cellAt(pointer);
      const path = paint.surface.line(startFor(editor, pointer, cell), cell, paint.joinsLines);
      return pathHint(editor, paint, path);
    },

    press(editor, pointer): Gesture {
      const { map, toolbox } = editor, paint = paintFor(editor, pointer), { surface } = paint;
      const pressed = surface.cellAt(pointer), first = startFor(editor, pointer, pressed);
      const origin = paint.cornerFor(first), step = map.beginStep();
      let last: Point | undefined, anchor = pressed, hasPainted = false;
      /** The line that Shift is holding: it is painted when Shift or the button is let go. */
      let held: Point[] | undefined;

      const paintAlong = (path: Point[]) => {
        const layer = map.records.layers.get(surface.layer.id);
        try {
          assertEditable(editor, layer);
        } catch (error) {
          // What was painted before a teammate locked the layer stays.
          step.commit();
          throw error;
        }
        const [{ plane, patch }] = paint.over(footprint(editor, paint, path, origin), origin);
        map.writeCells(surface.layer.id, plane, patch);
        hasPainted ||= [...patch.keys()].length > 0;
        anchor = last = path.at(-1)!;
        held = undefined;
      };

      return {
        tracesPath: true,
        outlivesLayer: true,
        move(pointer): Hint {
          const cell = surface.cellAt(pointer),
            line = (from: Point, to: Point) => surface.line(from, to, paint.joinsLines);
          if (!last) paintAlong(line(first, cell));
          else if (pointer.shift) {
            held = line(anchor, straightened(anchor, cell));
            const cells = footprint(editor, paint, held, origin);
            return { patches: paint.over(cells, origin), cells };
          } else if (held) paintAlong(held);
          else if (cell.x !== last.x || cell.y !== last.y) paintAlong(line(last, cell));
          return { cells: footprint(editor, paint, [cell], origin) };
        },
        release(): void {
          if (held) paintAlong(held);
          step.commit();
          lastCells.set(editor, anchor);
          toolbox.seed = randomId();
          if (!hasPainted) assertInSelection(toolbox.selection.value, pressed);
        },
        cancel: step.cancel,
      };
    },
  };
}
