// What the tools that make objects share.
import { addObjects } from "../../../shared/map/edits/objects.ts";
import { randomId } from "../../../shared/map/id.ts";
import { checked, type InputOf } from "../../../shared/map/records/record.ts";
import { type MapObject, mapObject } from "../../../shared/map/records/schemas.ts";
import type { Editor } from "../../editor.ts";
import { editableSurface } from "../surface.ts";
import type { Hint, Pointer, Tool } from "../tool.ts";
import { selectObjects } from "./selected.ts";

/** An object for the active layer, not yet in the map. */
export function draftObject(editor: Editor, fields: Partial<InputOf<"objects">>): MapObject {
  const layer = editableSurface(editor, "object").layer.id;
  return checked(mapObject, { ...fields, id: randomId(), layer }, "the object");
}

export function ghostOf(object: MapObject): Hint {
  return { records: { objects: [object] } };
}

/** Selects it too, so that its properties show. */
export function addDraft(editor: Editor, object: MapObject): void {
  addObjects(editor.map, [object]);
  selectObjects(editor, [object]);
}

/** A tool whose object follows the pointer, and is added where the button is let go. */
export function placingTool(
  draft: (editor: Editor, pointer: Pointer) => MapObject,
): Pick<Tool, "hover" | "press" | "layer"> {
  return {
    layer: "object",
    hover: (editor, pointer) => ghostOf(draft(editor, pointer)),
    press: (editor) => ({
      move: (pointer) => ghostOf(draft(editor, pointer)),
      release: (pointer) => addDraft(editor, draft(editor, pointer)),
    }),
  };
}
