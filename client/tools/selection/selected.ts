// What is selected, and the edits that act on all of it.
import { dequal } from "dequal/lite";
import { GroutError } from "../../../shared/error.ts";
import type { Region } from "../../../shared/map/cells/region.ts";
import { type Clip, dropPatches, erasePatches, liftClip } from "../../../shared/map/edits/clip.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import type { Editor } from "../../editor.ts";
import { activeSurface, editableSurface, isShown, whyLocked } from "../surface.ts";
import { writePatches } from "../write.ts";

/** An empty region is no selection. */
export function select({ toolbox }: Editor, region: Region | null): void {
  toolbox.selection.value = region?.chunks.size ? region : null;
}

function selectedLayers(editor: Editor, toEdit: boolean): Layer[] {
  if (!editor.toolbox.allLayers.value) {
    return [(toEdit ? editableSurface : activeSurface)(editor, "tile").layer];
  }
  return editor.map.view.layers.filter((layer) =>
    toEdit ? !whyLocked(editor, layer) : isShown(editor, layer)
  );
}

/** What the selection holds now. `toEdit` leaves out locked layers, or refuses the only one. */
export function liftSelection(editor: Editor, toEdit: boolean): Clip {
  const region = editor.toolbox.selection.value;
  if (!region) throw new GroutError("Select some cells first.");
  const { layer } = activeSurface(editor);
  return liftClip(editor.map.view, layer, region, selectedLayers(editor, toEdit));
}

/** Replaces what was lifted with the same somewhere else, and the selection follows. */
export function moveClip(editor: Editor, lifted: Clip, moved: Clip): void {
  writePatches(editor, dropPatches(editor.map.view, moved, lifted), {
    objects: { before: lifted.objects, after: moved.objects },
    selection: moved.region(),
    // A teammate who moves the same cells erases some that this move happens to leave as they are.
    restamps: !dequal(lifted.box, moved.box),
  });
}

/** Puts down a clip whose objects are new, and selects it. */
export function dropClip(editor: Editor, clip: Clip): void {
  writePatches(editor, dropPatches(editor.map.view, clip), {
    objects: { after: clip.objects },
    selection: clip.region(),
  });
}

export function eraseClip(editor: Editor, clip: Clip): void {
  writePatches(editor, erasePatches(clip), {
    objects: { before: clip.objects },
  });
}
