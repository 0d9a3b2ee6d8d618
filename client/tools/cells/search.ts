// Tools that act on the cells like the one under the pointer.
import type { Region } from "../../../shared/map/cells/region.ts";
import type { Search } from "../../../shared/map/edits/flood.ts";
import { contains, type Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { Paint } from "../paint.ts";
import { assertInSelection, type Surface } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { writePatches } from "../write.ts";

export type Find = (search: Search) => Region;

/** The last thing found, which holds until the map changes or the pointer leaves it. */
const lastFound = new WeakMap<Editor, { inputs: unknown[]; region: Region }>();

/** Null outside the map. */
export function findAt(
  editor: Editor,
  find: Find,
  surface: Surface,
  start: Point,
  within: Region | null,
): Region | null {
  if (!contains(surface.bounds, start.x, start.y)) return null;
  const map = editor.map.view, { layer } = surface, last = lastFound.get(editor);
  const inputs = [find, map, layer.id, within, editor.toolbox.cellVersion];
  if (last?.region.has(start.x, start.y) && inputs.every((input, i) => input === last.inputs[i])) {
    return last.region;
  }
  const region = find({ map, layer, start, within });
  lastFound.set(editor, { inputs, region });
  return region;
}

/** Paints what `find` gives, when the button is let go. */
export function fillTool(find: Find): Pick<Tool, "hover" | "press" | "usesBrush"> {
  let last: { inputs: unknown[]; hint: Hint } | undefined;
  const hover = (editor: Editor, pointer: Pointer): Hint => {
    const { toolbox } = editor, paint = new Paint(editor, pointer.mod ? "erase" : "paint");
    const start = paint.surface.cellAt(pointer), selection = toolbox.selection.value;
    assertInSelection(selection, start);
    const cells = findAt(editor, find, paint.surface, start, selection);
    if (!cells) return {};
    const { x, y } = paint.cornerFor(start), { width, height } = paint.stamp;
    const { brush, random, seed } = toolbox;
    // The same hint again costs the canvas nothing, where an equal one would be drawn anew.
    const inputs = [cells, paint.erases, brush.value, random.value, seed, x % width, y % height];
    if (!last || inputs.some((input, i) => input !== last!.inputs[i])) {
      last = { inputs, hint: { patches: paint.over(cells, { x, y }), cells } };
    }
    return last.hint;
  };
  return {
    usesBrush: true,
    hover,
    press: (editor) => ({
      move: (pointer) => hover(editor, pointer),
      release: (pointer) => writePatches(editor, hover(editor, pointer).patches ?? []),
    }),
  };
}
