// What is pasted floats under the pointer until it is put down.
import { batch } from "@preact/signals";
import { GroutError } from "../../../shared/error.ts";
import { LIMITS } from "../../../shared/limits.ts";
import {
  type Clip,
  dropPatches,
  scaleBetween,
  shiftClip,
  turnClip,
} from "../../../shared/map/edits/clip.ts";
import { type Parcel, suppliesFor } from "../../../shared/map/edits/parcel.ts";
import { lazyClip } from "../../../shared/map/edits/patches.ts";
import { scaleRegion } from "../../../shared/map/edits/place-cells.ts";
import { unpack, type Unpacked, withSupplies } from "../../../shared/map/edits/unpack.ts";
import { findById } from "../../../shared/map/records/record.ts";
import { imageHashes, layerBounds } from "../../../shared/map/snapshot.ts";
import type { Editor } from "../../editor.ts";
import { beginGesture } from "../gestures.ts";
import { activeSurface, assertEditable, Surface } from "../surface.ts";
import type { Gesture, Hint, Pointer } from "../tool.ts";
import { writePatches } from "../write.ts";

function putDown(editor: Editor, { supplies, newLayers, reference }: Unpacked, clip: Clip): void {
  const { map, toolbox } = editor, { view, records } = map;
  for (const { layer } of clip.layers) {
    const now = records.layers.get(layer.id);
    if (!now && !newLayers.includes(layer)) {
      throw new GroutError(`"${layer.name}" has been deleted.`);
    }
    assertEditable(editor, now);
  }
  if (view.layers.length + newLayers.length > LIMITS.layers) {
    throw new GroutError(`A map holds at most ${LIMITS.layers} layers.`);
  }
  const patches = dropPatches(view, clip).map(({ layer, plane, patch }) => {
    const bounds = layerBounds(view, findById(view.layers, layer) ?? findById(newLayers, layer)!);
    return { layer, plane, patch: lazyClip(patch, bounds) };
  });
  const hasCells = clip.region().chunks.size > 0;
  const home = hasCells ? reference : clip.layers[0].layer;
  const active = editor.activeLayer.value?.kind === home.kind ? editor.activeLayer.value : home;
  const cells = scaleRegion(clip.region(), scaleBetween(view, reference, active));
  batch(() => {
    editor.chosenLayer.value = active.id;
    writePatches(editor, patches, {
      records() {
        // Asked again, as a teammate may have pasted the same meanwhile.
        const missing = suppliesFor(clip, supplies, view);
        for (const { order: _, ...layer } of newLayers) records.layers.add(layer);
        for (const { order: _, ...tileset } of missing.tilesets) records.tilesets.add(tileset);
        for (const { order: _, ...terrain } of missing.terrains) records.terrains.add(terrain);
        for (const { order: _, ...type } of missing.objectTypes) records.objectTypes.add(type);
      },
      objects: { after: clip.objects },
      selection: hasCells ? cells : undefined,
    });
    toolbox.selectedObjects.value = hasCells ? [] : clip.objects.map(({ id }) => id);
    toolbox.tool.value = hasCells ? "select" : "select-objects";
    if (hasCells) toolbox.allLayers.value = clip.layers.some(({ layer }) => layer.id !== active.id);
  });
}

function float(editor: Editor, unpacked: Unpacked): Gesture {
  const { supplies, reference } = unpacked, surface = new Surface(editor, reference);
  let { clip } = unpacked, last: { key: string; placed: Clip; hint: Hint } | undefined;
  const follow = (pointer: Pointer) => {
    const { x, y, width, height } = clip.box;
    const middle = { x: x + Math.floor((width - 1) / 2), y: y + Math.floor((height - 1) / 2) };
    const shift = surface.shiftBetween(middle, surface.cellAt(pointer)),
      key = `${shift.x} ${shift.y}`;
    if (last?.key === key) return last;
    const placed = shiftClip(clip, shift), { box, objects } = placed;
    const hint: Hint = {
      patches: dropPatches(editor.map.view, placed),
      records: objects.length > 0 ? { ...supplies, objects } : supplies,
      outline: surface.outlineOfArea(box),
      label: "Click to paste",
    };
    return last = { key, placed, hint };
  };
  return {
    move: (pointer) => follow(pointer).hint,
    release: (pointer) => putDown(editor, unpacked, follow(pointer).placed),
    turn(turn): void {
      clip = turnClip(withSupplies(editor.map.view, supplies), clip, turn);
      last = undefined;
    },
  };
}

/** `inPlace` puts it down at once, on the cells that it was copied from. */
export async function paste(editor: Editor, parcel: Parcel, inPlace = false): Promise<void> {
  const { map, toolbox, camera } = editor;
  const fit = () => {
    const unpacked = unpack(map.view, parcel, activeSurface(editor).layer);
    assertEditable(editor);
    for (const { layer } of unpacked.clip.layers) assertEditable(editor, layer);
    return unpacked;
  };
  let unpacked = fit();
  const pngs = [...imageHashes({ layers: [], tilesets: unpacked.supplies.tilesets })]
    .flatMap((hash) => parcel.images.get(hash) ?? []);
  for (const png of pngs) await map.images.add(png);
  // The map may have changed meanwhile.
  if (pngs.length > 0) unpacked = fit();
  const { x, y } = camera.view.peek();
  if (inPlace) putDown(editor, unpacked, unpacked.clip);
  else beginGesture(editor, toolbox.lastPointer ?? { x, y }, () => float(editor, unpacked));
}
