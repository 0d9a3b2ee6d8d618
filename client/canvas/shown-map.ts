// The map as I see it: with the tool's preview written on it, or another in its place.
import { computed, type ReadonlySignal } from "@preact/signals";
import { overlay } from "../../shared/map/cells/plane.ts";
import type { Id } from "../../shared/map/id.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import type { SceneOptions } from "../../shared/picture/scene.ts";
import type { Editor } from "../editor.ts";
import type { PreviewPatch, PreviewRecords } from "./display.ts";

export interface Shown {
  map: Snapshot;
  options: SceneOptions;
  preview: readonly PreviewPatch[];
}

/** Without anything that my tools add. */
export function plainlyShown({ view, display }: Editor): ReadonlySignal<Shown> {
  const options = computed(() => ({ hidden: display.hiddenLayers.value }));
  return computed(() => ({
    map: display.substitute.value ?? view.value,
    options: options.value,
    preview: [],
  }));
}

export function shownInEditor(editor: Editor): ReadonlySignal<Shown> {
  const { view, display } = editor, active = computed(() => editor.activeLayer.value?.id ?? 0);
  const options = computed((): SceneOptions => ({
    hidden: display.hiddenLayers.value,
    spotlight: display.dimOthers.value ? active.value : 0,
    bits: display.shownBits.value
      ? { layer: active.value, mask: display.shownBits.value }
      : undefined,
    icons: true,
  }));
  const map = computed(() => withRecords(view.value, display.previewRecords.value));
  return computed(() => {
    const substitute = display.substitute.value;
    return substitute
      ? { map: substitute, options: options.value, preview: [] }
      : { map: map.value, options: options.value, preview: display.preview.value };
  });
}

function merged<Item extends { id: Id }>(
  real: readonly Item[],
  added: readonly Item[] = [],
): readonly Item[] {
  if (added.length === 0) return real;
  const replaced = real.map((record) => findById(added, record.id) ?? record);
  return [...replaced, ...added.filter(({ id }) => !findById(real, id))];
}

function withRecords(map: Snapshot, records: PreviewRecords): Snapshot {
  return {
    ...map,
    objects: merged(map.objects, records.objects),
    tilesets: merged(map.tilesets, records.tilesets),
    terrains: merged(map.terrains, records.terrains),
    objectTypes: merged(map.objectTypes, records.objectTypes),
  };
}

export function withPreview({ map, preview }: Shown): Snapshot {
  if (preview.length === 0) return map;
  const cells = new Map(map.cells);
  for (const { layer, plane, patch } of preview) {
    const planes = cells.get(layer);
    if (planes) cells.set(layer, { ...planes, [plane]: overlay(planes[plane], patch) });
  }
  return { ...map, cells };
}
