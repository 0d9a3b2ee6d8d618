// Copying has to finish within the browser's copy event, so all that it needs is fetched ahead.
import { effect } from "@preact/signals";
import { GroutError } from "../../../shared/error.ts";
import { NO_CELLS } from "../../../shared/map/cells/plane.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { cellOfObject, type Clip } from "../../../shared/map/edits/clip.ts";
import { cellStep } from "../../../shared/map/edits/object-geometry.ts";
import { type Parcel, suppliesFor } from "../../../shared/map/edits/parcel.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import { imageHashes } from "../../../shared/map/snapshot.ts";
import type { Editor } from "../../editor.ts";
import { editableObjects, selectedObjects } from "../objects/selected.ts";
import { activeSurface, assertEditable } from "../surface.ts";
import { eraseClip, liftSelection } from "./selected.ts";

/** By hash. Undefined is an image that the map lacks, and "loading" one on its way. */
const fetched = new WeakMap<Editor, Map<string, Uint8Array | undefined | "loading">>();

/** Fetches the tilesets' images as soon as there is something to copy. */
export function prepareToCopy(editor: Editor): () => void {
  const images = new Map<string, Uint8Array | undefined | "loading">();
  fetched.set(editor, images);
  return effect(() => {
    if (!hasSelection(editor)) return;
    for (const hash of imageHashes({ layers: [], tilesets: editor.view.value.tilesets })) {
      if (images.has(hash)) continue;
      images.set(hash, "loading");
      editor.map.images.get(hash).then((png) => images.set(hash, png), () => images.delete(hash));
    }
  });
}

/** A selection belongs to the live map, so there is none while a version is shown. */
export function hasSelection(editor: Editor): boolean {
  if (editor.display.substitute.value) return false;
  return editor.toolbox.selection.value !== null || selectedObjects(editor).length > 0;
}

function clipOfObjects(editor: Editor, objects: MapObject[]): Clip {
  const map = editor.map.view, { layer } = activeSurface(editor), region = new Region();
  const planes = { tiles: NO_CELLS, bits: NO_CELLS };
  const layers = map.layers.filter(({ id }) => objects.some((object) => object.layer === id))
    .map((layer) => ({ layer, scale: { x: 1, y: 1 }, planes }));
  const box = Region.ofPoints(objects.map((object) => cellOfObject(map, layer, object))).bounds()!;
  return { box, region: () => region, step: cellStep(map, layer), layers, objects };
}

/** Hands the selected objects, or else the selected cells, to `keep`; a cut then erases them. */
export function copySelection(editor: Editor, cuts: boolean, keep: (parcel: Parcel) => void): void {
  if (cuts) assertEditable(editor);
  const objects = cuts ? editableObjects(editor) : selectedObjects(editor);
  const clip = objects.length > 0 ? clipOfObjects(editor, objects) : liftSelection(editor, cuts);
  if (clip.layers.length === 0) throw new GroutError("The selection is empty.");
  const supplies = suppliesFor(clip, editor.map.view), images = new Map<string, Uint8Array>();
  for (const hash of imageHashes({ layers: [], tilesets: supplies.tilesets })) {
    const png = fetched.get(editor)?.get(hash);
    if (png === "loading") throw new GroutError("The tiles' images are still loading. Try again.");
    if (png) images.set(hash, png);
  }
  const keepsLayers = objects.length > 0 ? clip.layers.length > 1 : editor.toolbox.allLayers.value;
  keep({ clip, keepsLayers, images, ...supplies });
  if (cuts) eraseClip(editor, clip);
}
