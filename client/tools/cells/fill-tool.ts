import type { Editor } from "../../editor.ts";
import { Paint } from "../paint.ts";
import { assertInSelection } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { writePatches } from "../write.ts";
import { type Find, foundSoFar, type Query, whenFound } from "./search.ts";

/** Paints what `find` gives, when the button is let go. */
export function fillTool(find: Find): Pick<Tool, "hover" | "press" | "usesBrush"> {
  const aim = (editor: Editor, pointer: Pointer): [Paint, Query] => {
    const paint = new Paint(editor, pointer.mod ? "erase" : "paint"), { surface } = paint;
    const start = surface.cellAt(pointer), within = editor.toolbox.selection.value;
    assertInSelection(within, start);
    return [paint, { find, surface, start, within }];
  };
  let last: { inputs: unknown[]; hint: Hint } | undefined;
  const hover = (editor: Editor, pointer: Pointer): Hint => {
    const [paint, query] = aim(editor, pointer), found = foundSoFar(editor, query);
    const { cells } = found;
    if (!cells) return found;
    const { x, y } = paint.cornerFor(query.start), { width, height } = paint.stamp;
    const { brush, random, seed } = editor.toolbox;
    // The same hint again costs the canvas nothing, where an equal one would be drawn anew.
    const inputs = [cells, paint.erases, brush.value, random.value, seed, x % width, y % height];
    if (!last || inputs.some((input, i) => input !== last!.inputs[i])) {
      last = { inputs, hint: { patches: paint.over(cells, { x, y }), cells } };
    }
    return found.isUnfinished ? { ...last.hint, ...found } : last.hint;
  };
  const fill = (editor: Editor, pointer: Pointer) => {
    const [paint, query] = aim(editor, pointer);
    whenFound(
      editor,
      query,
      (cells) => writePatches(editor, cells ? paint.over(cells, paint.cornerFor(query.start)) : []),
    );
  };
  return {
    usesBrush: true,
    hover,
    press: (editor) => ({
      move: (pointer) => hover(editor, pointer),
      release: (pointer) => fill(editor, pointer),
    }),
  };
}
