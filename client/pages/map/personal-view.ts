import { batch, effect } from "@preact/signals";
import * as v from "valibot";
import * as is from "../../../shared/map/records/fields.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Editor } from "../../editor.ts";
import { recall, remember } from "../../preferences.ts";
import type { Brush } from "../../tools/brush.ts";

/** A larger pattern is not worth the browser's small storage. */
const MOST_BRUSH_CELLS = 1024;
const SAVE_DELAY_MS = 300;
/** In a narrower window the panels cover the map, so they start closed. */
export const ROOMY = "(min-width: 900px)";

const brush = v.variant("kind", [
  v.object({
    kind: v.literal("cells"),
    width: is.word,
    height: is.word,
    cells: v.array(v.object({ source: is.word, data: is.word, flags: is.word })),
  }),
  v.object({ kind: v.literal("bits"), bits: is.word }),
  v.object({ kind: v.literal("object"), type: is.id }),
]);

const personalView = v.object({
  view: v.nullable(v.object({ x: v.number(), y: v.number(), zoom: v.number() })),
  tool: v.string(),
  brush: v.nullable(brush),
  layer: is.word,
  hiddenLayers: v.array(is.id),
  closedGroups: v.array(is.id),
  grid: v.boolean(),
  dimOthers: v.boolean(),
  shownBits: is.word,
  tileset: is.word,
  paletteTab: v.string(),
  sideTab: v.string(),
});
type PersonalView = v.InferOutput<typeof personalView>;

function read({ camera, toolbox, display, panels, chosenLayer }: Editor): PersonalView {
  const view = camera.view.value, brush = toolbox.brush.value;
  return {
    view: camera.isPlaced ? view : null,
    tool: toolbox.tool.value,
    brush: brush?.kind !== "cells"
      ? brush
      : brush.cells.length > MOST_BRUSH_CELLS
      ? null
      : { ...brush, cells: [...brush.cells] },
    layer: chosenLayer.value,
    hiddenLayers: [...display.hiddenLayers.value],
    closedGroups: [...panels.closedGroups.value],
    grid: display.grid.value,
    dimOthers: display.dimOthers.value,
    shownBits: display.shownBits.value,
    tileset: panels.tileset.value,
    paletteTab: panels.paletteTab.value,
    sideTab: panels.sideTab.value,
  };
}

function isStillUsable({ map: { view } }: Editor, brush: Brush): boolean {
  if (brush.kind === "object") return findById(view.objectTypes, brush.type) !== undefined;
  return brush.kind === "bits" ||
    brush.cells.every(({ source }) =>
      !source || findById(view.terrains, source) || findById(view.tilesets, source)
    );
}

function apply(editor: Editor, saved: PersonalView): void {
  const { camera, toolbox, display, panels } = editor;
  if (saved.view) camera.moveTo(saved.view);
  if (saved.brush && isStillUsable(editor, saved.brush)) toolbox.brush.value = saved.brush;
  toolbox.tool.value = saved.tool;
  editor.chosenLayer.value = saved.layer;
  display.hiddenLayers.value = new Set(saved.hiddenLayers);
  display.grid.value = saved.grid;
  display.dimOthers.value = saved.dimOthers;
  display.shownBits.value = saved.shownBits;
  panels.closedGroups.value = new Set(saved.closedGroups);
  panels.tileset.value = saved.tileset;
  panels.paletteTab.value = saved.paletteTab;
  panels.sideTab.value = saved.sideTab;
}

/** Brings back how I last saw this map and what I had in hand, and remembers it from now on. */
export function keepPersonalView(editor: Editor, mapId: string): () => void {
  const { readOnly } = editor.map, { panels, display } = editor;
  const key = `${readOnly ? "viewing" : "editing"}:${mapId}`, saved = recall(key, personalView);
  panels.paletteOpen.value = panels.sideOpen.value = !readOnly && matchMedia(ROOMY).matches;
  display.grid.value = !readOnly;
  if (saved) batch(() => apply(editor, saved));

  const save = () => remember(key, read(editor));
  const stop = effect(() => {
    read(editor);
    const timer = setTimeout(save, SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });
  addEventListener("pagehide", save);
  return () => {
    stop();
    removeEventListener("pagehide", save);
    save();
  };
}
