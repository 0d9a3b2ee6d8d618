// What the three selection tools share: combining with the selection, and dragging it.
import type { Region } from "../../../shared/map/cells/region.ts";
import { type Clip, dropPatches, shiftClip } from "../../../shared/map/edits/clip.ts";
import { copiesOf } from "../../../shared/map/edits/objects.ts";
import { straightened } from "../../../shared/map/edits/shapes.ts";
import type { Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { type Find, foundSoFar, whenFound } from "../cells/search.ts";
import { activeSurface, type Surface } from "../surface.ts";
import type { Gesture, Hint, Pointer, Tool } from "../tool.ts";
import { dropClip, liftSelection, moveClip, select } from "./selected.ts";

/** The cells that a drag between two cells would select. */
export type Choose = (editor: Editor, surface: Surface, from: Point, to: Point) => Hint;

interface Manner {
  clickDeselects?: boolean;
  /** For a choice that may not be finished when the button is let go. */
  settle?(editor: Editor, surface: Surface, to: Point, use: (cells?: Region) => void): void;
}

function modeOf({ toolbox }: Editor, { shift, mod }: Pointer): string {
  if (shift) return mod ? "intersect" : "add";
  return mod ? "subtract" : toolbox.selectMode.value;
}

function combine(old: Region | null, cells: Region | undefined, mode: string): Region | null {
  if (mode === "replace") return cells ?? null;
  if (!old) return mode === "add" ? cells ?? null : null;
  if (!cells) return old;
  if (mode === "add") return old.union(cells);
  return mode === "subtract" ? old.difference(cells) : old.intersection(cells);
}

function grabs(editor: Editor, { x, y }: Point, pointer: Pointer): boolean {
  return modeOf(editor, pointer) === "replace" && !!editor.toolbox.selection.value?.has(x, y);
}

/** Drags what is selected, or with Alt a copy of it. Without a drag, it is a `click`. */
function dragSelection(editor: Editor, surface: Surface, from: Point, click: () => void): Gesture {
  let lifted: Clip | undefined, last: { key: string; hint: Hint } | undefined;
  const shiftFor = (pointer: Pointer) => {
    const to = surface.cellAt(pointer);
    return surface.shiftBetween(from, pointer.shift ? straightened(from, to) : to);
  };
  const carry = (clip: Clip, pointer: Pointer) => {
    const objects = pointer.alt ? copiesOf(clip.objects, editor.map.view.objects) : clip.objects;
    return shiftClip({ ...clip, objects }, shiftFor(pointer));
  };
  return {
    move(pointer): Hint {
      const shift = shiftFor(pointer), key = `${shift.x} ${shift.y} ${!!pointer.alt}`;
      if (shift.x === 0 && shift.y === 0) return { cursor: "move" };
      if (last?.key === key) return last.hint;
      const moved = carry(lifted ??= liftSelection(editor, true), pointer);
      const hint = {
        patches: dropPatches(editor.map.view, moved, pointer.alt ? undefined : lifted),
        records: moved.objects.length > 0 ? { objects: moved.objects } : undefined,
        selectionShift: shift,
        label: `${shift.x}, ${shift.y}`,
        cursor: pointer.alt ? "copy" : "move",
      };
      return (last = { key, hint }).hint;
    },
    release(pointer): void {
      const { x, y } = shiftFor(pointer);
      if (x === 0 && y === 0) return lifted ? undefined : click();
      // Lifted again, so that what a teammate did there during the drag is not overwritten.
      const now = liftSelection(editor, true);
      if (pointer.alt) dropClip(editor, carry(now, pointer));
      else moveClip(editor, now, carry(now, pointer));
    },
  };
}

export function selectingTool(
  choose: Choose,
  { clickDeselects = false, settle }: Manner = {},
): Pick<Tool, "hover" | "press" | "layer" | "options"> {
  return {
    layer: "tile",
    options: ["selectMode", "allLayers", "turn"],
    hover(editor, pointer): Hint {
      const surface = activeSurface(editor, "tile"), cell = surface.cellAt(pointer);
      if (grabs(editor, cell, pointer)) return { cursor: "move" };
      return { ...choose(editor, surface, cell, cell), label: undefined };
    },
    press(editor, pointer): Gesture {
      const surface = activeSurface(editor, "tile"), from = surface.cellAt(pointer);
      const mode = modeOf(editor, pointer), { selection } = editor.toolbox;
      const apply = (to: Point) => {
        const isClick = to.x === from.x && to.y === from.y;
        const clears = isClick && clickDeselects && mode === "replace" && selection.value;
        const use = (cells?: Region) => select(editor, combine(selection.value, cells, mode));
        if (settle) settle(editor, surface, to, use);
        else use(clears ? undefined : choose(editor, surface, from, to).cells);
      };
      if (grabs(editor, from, pointer)) {
        return dragSelection(editor, surface, from, () => apply(from));
      }
      return {
        move: (pointer) => choose(editor, surface, from, surface.cellAt(pointer)),
        release: (pointer) => apply(surface.cellAt(pointer)),
      };
    },
  };
}

/** Selects what `find` gives for the cell under the pointer. */
export function findingTool(find: Find): ReturnType<typeof selectingTool> {
  const query = (surface: Surface, start: Point) => ({ find, surface, start, within: null });
  return selectingTool((editor, surface, _from, to) => foundSoFar(editor, query(surface, to)), {
    settle: (editor, surface, to, use) => whenFound(editor, query(surface, to), use),
  });
}
