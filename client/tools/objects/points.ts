import { SplinePointer } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { hasPoints } from "../../../shared/map/edits/object-geometry.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { objectFrame } from "../../../shared/picture/object-shapes.ts";
import type { Editor } from "../../editor.ts";
import type { Gesture, Hint, Tool } from "../tool.ts";
import { type Handle, handleAt, localPointer } from "./handles.ts";
import { reshapeGesture } from "./reshape.ts";
import { hoverObjects, pressObjects } from "./select.ts";
import { selectedObjects } from "./selected.ts";

interface PointHandle extends Handle {
  object: MapObject;
  index: number;
  local: Point;
}

export function fewestPoints(shape: MapObject["shape"]): number {
  return shape === "polygon" ? 3 : 2;
}

/** One on each point, and a faint one half-way along each side, which adds a point. */
function pointHandles(editor: Editor): PointHandle[] {
  const [object, another] = selectedObjects(editor);
  if (!object || another || !hasPoints(object)) return [];
  const { points } = object, frame = objectFrame(editor.map.view, object);
  const handle = (index: number, local: Point, adds: boolean): PointHandle => ({
    ...frame.toPicture(local),
    object,
    index,
    local,
    look: adds ? "faint" : "square",
    cursor: adds ? "copy" : "pointer",
    reshape(_, pointer) {
      const moved = points.toSpliced(index, adds ? 0 : 1, localPointer(editor, object, pointer));
      return { objects: [{ ...object, points: moved }] };
    },
  });
  return points.flatMap((point, i) => {
    const next = points[i + 1] ?? (object.shape === "polygon" ? points[0] : undefined);
    const middle = next && { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return [handle(i, point, false), ...middle ? [handle(i + 1, middle, true)] : []];
  });
}

function click(
  editor: Editor,
  { object, index, local, look }: PointHandle,
  removes: boolean,
): void {
  const { id, points, shape } = object, { objects } = editor.map.records;
  if (look === "faint") objects.update(id, { points: points.toSpliced(index, 0, local) });
  else if (removes && points.length <= fewestPoints(shape)) {
    throw new GroutError(`A ${shape} needs at least ${fewestPoints(shape)} points.`);
  } else if (removes) objects.update(id, { points: points.toSpliced(index, 1) });
}

export const pointsTool: Tool = {
  id: "points",
  title: "Edit points",
  icon: SplinePointer,
  keys: ["o"],
  help: "Drag a polygon's or polyline's points. Alt-click removes one.",
  layer: "object",
  spans: true,
  options: ["snap"],
  handles: pointHandles,
  hover(editor, pointer): Hint {
    const handle = handleAt(editor, pointHandles(editor), pointer);
    return handle ? { cursor: handle.cursor } : hoverObjects(editor, pointer);
  },
  press(editor, pointer): Gesture {
    const handle = handleAt(editor, pointHandles(editor), pointer);
    if (!handle) return pressObjects(editor, pointer);
    return reshapeGesture(
      editor,
      pointer,
      handle.reshape,
      () => click(editor, handle, !!pointer.alt),
    );
  },
};
