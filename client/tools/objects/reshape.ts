import { dequal } from "dequal";
import { changeObjects } from "../../../shared/map/edits/objects.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Editor } from "../../editor.ts";
import type { Gesture, Hint, Pointer } from "../tool.ts";
import { writeObjects } from "../write.ts";
import { distance, editableObjects, reachOf } from "./selected.ts";

/** More than this are only previewed during the drag: sending them all on each move would lag. */
const MOST_LIVE = 50;

export type Reshape = (objects: MapObject[], pointer: Pointer) => { objects: MapObject[] } & Hint;

/** A drag that changes the selected objects. Without a drag, it is a `click`. */
export function reshapeGesture(
  editor: Editor,
  pressed: Pointer,
  reshape: Reshape,
  click?: () => void,
): Gesture {
  const { map } = editor, before = editableObjects(editor), step = map.beginStep();
  let written = before, wanted: MapObject[] | undefined;
  const write = (objects: MapObject[]) => {
    changeObjects(map, written, objects);
    written = objects;
  };
  return {
    move(pointer): Hint {
      if (!wanted && distance(pointer, pressed) < reachOf(editor) / 2) return {};
      editableObjects(editor);
      const { objects, ...hint } = reshape(before, pointer);
      wanted = objects;
      if (objects.length > MOST_LIVE) return { ...hint, records: { objects } };
      write(objects);
      return hint;
    },
    release(): void {
      if (!wanted) click?.();
      else if (dequal(wanted, before)) step.cancel();
      else writeObjects(editor, { before: written, after: wanted });
      step.commit();
    },
    cancel: step.cancel,
  };
}
