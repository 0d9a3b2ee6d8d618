import { MousePointer2 } from "lucide-preact";
import { shifted } from "../../../shared/map/edits/object-geometry.ts";
import { straightened } from "../../../shared/map/edits/shapes.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import { objectBox, objectOutline } from "../../../shared/picture/object-shapes.ts";
import { boxRound, cornersOf, touches } from "../../../shared/picture/polygon.ts";
import type { Editor } from "../../editor.ts";
import { activeSurface, assertEditable } from "../surface.ts";
import type { Gesture, Hint, Pointer, Tool } from "../tool.ts";
import { boxHandles, handleAt } from "./handles.ts";
import { reshapeGesture } from "./reshape.ts";
import {
  distance,
  objectsAt,
  reachableObjects,
  reachOf,
  selectedObjects,
  selectObjects,
} from "./selected.ts";
import { snapStep, snapTo } from "./snap.ts";

/** Selects every object that a dragged box touches. */
function dragBox(editor: Editor, from: Pointer, kept: MapObject[]): Gesture {
  return {
    move: (pointer) => ({ outline: cornersOf(boxRound([from, pointer])) }),
    release(pointer): void {
      const box = boxRound([from, pointer]), map = editor.map.view;
      const found = distance(from, pointer) < reachOf(editor) / 2
        ? []
        : reachableObjects(editor).filter((object) => touches(objectBox(map, object), box));
      selectObjects(editor, [...new Set([...kept, ...found])]);
      if (found.length === 0) assertEditable(editor, editor.activeLayer.value);
    },
  };
}

/** The grabbed object snaps, and the others keep their distance from it. */
function dragObjects(
  editor: Editor,
  from: Pointer,
  grabbed: MapObject,
  click: () => void,
): Gesture {
  const surface = activeSurface(editor), start = surface.toObjectPixels(from);
  return reshapeGesture(editor, from, (objects, pointer) => {
    const pointed = surface.toObjectPixels(pointer);
    const to = pointer.shift ? straightened(start, pointed) : pointed;
    const wanted = { x: grabbed.x + to.x - start.x, y: grabbed.y + to.y - start.y };
    const { x, y } = snapTo(snapStep(editor, surface, pointer), wanted, grabbed.shape === "point");
    const by = { x: x - grabbed.x, y: y - grabbed.y };
    const moved = objects.map((object) => shifted(object, by));
    return { objects: moved, cursor: "move", label: `${+x.toFixed(1)}, ${+y.toFixed(1)}` };
  }, click);
}

export function hoverObjects(editor: Editor, pointer: Pointer): Hint {
  const [top] = objectsAt(editor, pointer);
  if (!top) return { cursor: "default" };
  const outline = top.shape === "polyline" ? undefined : [...objectOutline(editor.map.view, top)];
  return { cursor: "move", outline };
}

/** Selects what is under the pointer, and drags it. */
export function pressObjects(editor: Editor, pointer: Pointer): Gesture {
  const under = objectsAt(editor, pointer), selected = selectedObjects(editor);
  if (under.length === 0) return dragBox(editor, pointer, pointer.shift ? selected : []);
  const held = under.find((object) => selected.includes(object));
  // Alt goes down through objects that lie on each other.
  const below = under[(under.indexOf(held!) + 1) % under.length];
  const grabbed = pointer.alt ? below : held ?? under[0], was = selected.includes(grabbed);
  if (!was) selectObjects(editor, pointer.shift ? [...selected, grabbed] : [grabbed]);
  editor.chosenLayer.value = grabbed.layer;
  return dragObjects(editor, pointer, grabbed, () => {
    if (!pointer.shift) selectObjects(editor, [pointer.alt ? grabbed : under[0]]);
    else if (was) selectObjects(editor, selected.filter((object) => object !== grabbed));
  });
}

export const selectObjectsTool: Tool = {
  id: "select-objects",
  title: "Select objects",
  icon: MousePointer2,
  keys: ["v", "s"],
  help: "Shift: add. Ctrl: no snapping.",
  layer: "object",
  spans: true,
  options: ["snap", "turn", "arrange"],
  handles: boxHandles,
  hover(editor, pointer): Hint {
    const handle = handleAt(editor, boxHandles(editor), pointer);
    return handle ? { cursor: handle.cursor } : hoverObjects(editor, pointer);
  },
  press(editor, pointer): Gesture {
    const handle = handleAt(editor, boxHandles(editor), pointer);
    return handle ? reshapeGesture(editor, pointer, handle.reshape) : pressObjects(editor, pointer);
  },
};
