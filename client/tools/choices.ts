// Keeps the tool, the brush, the layer and the selection in step, whichever the user changes.
import { batch, computed, effect, type ReadonlySignal, untracked } from "@preact/signals";
import { terrainCell, tileCell } from "../../shared/map/cells/cell.ts";
import { scaleBetween } from "../../shared/map/edits/clip.ts";
import { scaleRegion } from "../../shared/map/edits/place-cells.ts";
import type { Id } from "../../shared/map/id.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { Layer } from "../../shared/map/records/schemas.ts";
import { cellSize } from "../../shared/map/snapshot.ts";
import type { Editor } from "../editor.ts";
import { inspectBrush } from "../panels/inspector/inspect.ts";
import { type Brush, firstSource, onlyCell, singleCellBrush } from "./brush.ts";
import { cancelGesture, refreshHint } from "./gestures.ts";
import { prepareToCopy } from "./selection/copy.ts";
import { select } from "./selection/selected.ts";
import { whyLocked, whyReadOnly } from "./surface.ts";
import type { Tool } from "./tool.ts";
import { firstToolFor, toolInHand, TOOLS } from "./tools.ts";

/** Of the layers that suit, the one last worked on, or else the top one. */
function latestLayer(
  { map, toolbox }: Editor,
  suits: (layer: Layer) => boolean,
): Layer | undefined {
  const layers = map.view.layers.filter(suits);
  return findById(layers, [...toolbox.recentLayers].findLast((id) => findById(layers, id)) ?? 0) ??
    layers.at(-1);
}

/** Takes up a tool, and goes to a layer that it works on. The first object layer is added here. */
export function takeTool(editor: Editor, tool: Tool): void {
  const { map, toolbox } = editor, kind = tool.layer;
  batch(() => {
    toolbox.tool.value = tool.id;
    if (editor.activeLayer.peek()?.kind === kind) return;
    const layer = latestLayer(editor, (layer) => layer.kind === kind) ??
      (whyReadOnly(editor)
        ? undefined
        : map.addLayer({ kind, name: kind === "tile" ? "Tiles" : "Objects" }));
    if (layer) editor.chosenLayer.value = layer.id;
  });
}

/**
 * Art that would overlap or leave gaps on the active layer goes to a layer whose cells fit it, if
 * there is one. A plain tile may be larger than its cell, as a tree is.
 */
function suitCells(editor: Editor, source: Id): void {
  const { view } = editor.map, active = editor.activeLayer.peek();
  const terrain = findById(view.terrains, source);
  const tileset = findById(view.tilesets, terrain?.tileset ?? source);
  if (!tileset?.image || active?.kind !== "tile") return;
  const excess = (layer: Layer) => tileset.tileWidth - cellSize(view, layer).width;
  if (excess(active) === 0 || (excess(active) > 0 && !terrain)) return;
  const fitting = latestLayer(
    editor,
    (layer) => layer.kind === "tile" && excess(layer) === 0 && !whyLocked(editor, layer),
  );
  if (fitting) editor.chosenLayer.value = fitting.id;
}

function suitBrush(editor: Editor, brush: Brush, before: Brush | null): void {
  const { map, toolbox, display } = editor, tool = toolInHand(editor), cell = onlyCell(brush);
  const isTile = !!cell && !!findById(map.tilesets, cell.source);
  if (cell && findById(map.terrains, cell.source)) toolbox.lastTerrain = cell.source;
  if (brush.kind === "bits") display.shownBits.value = (display.shownBits.value | brush.bits) >>> 0;
  inspectBrush(editor, brush);
  // Then choosing the layer has brought the brush, and the layer has to stay.
  const followsLayer = before?.kind === "object" && editor.activeLayer.peek()?.kind === "tile";
  const placesObject = brush.kind === "object" || (isTile && tool.layer === "object");
  if (placesObject) return takeTool(editor, TOOLS.find(({ id }) => id === "place")!);
  const keepsTool = tool.id === "pin" ? isTile : tool.usesBrush && tool.layer === "tile";
  takeTool(editor, keepsTool ? tool : firstToolFor("tile"));
  const source = firstSource(brush);
  if (source !== firstSource(before) && !followsLayer) suitCells(editor, source);
}

function suitLayer(editor: Editor, layer: Layer | undefined, before?: Layer): void {
  const { map, toolbox } = editor, selection = toolbox.selection.value;
  if (layer?.id !== before?.id && !toolbox.gesture.value?.outlivesLayer) cancelGesture(editor);
  if (!layer) return;
  if (selection && before) {
    select(editor, scaleRegion(selection, scaleBetween(map.view, before, layer)));
  }
  if (layer.kind === "group") return;
  toolbox.recentLayers.delete(layer.id);
  toolbox.recentLayers.add(layer.id);
  if (toolInHand(editor).layer !== layer.kind) toolbox.tool.value = firstToolFor(layer.kind).id;
  if (layer.kind === before?.kind) return;
  if (layer.kind !== "tile") select(editor, null);
  if (layer.kind !== "object") toolbox.selectedObjects.value = [];
  if (layer.kind === "tile" && toolbox.brush.value?.kind === "object") takeTerrain(editor);
}

/** The terrain last used, or else the first; without terrains, the first tile. */
export function takeTerrain({ map, toolbox }: Editor): void {
  const terrain = findById(map.terrains, toolbox.lastTerrain) ?? map.terrains[0];
  const [tileset] = map.tilesets;
  if (terrain) toolbox.brush.value = singleCellBrush(terrainCell(terrain.id));
  else if (tileset) {
    toolbox.brush.value = singleCellBrush(tileCell(tileset.id, +tileset.keepsNumbers));
  }
}

/** Calls `react` on each change, with the value before. It does not follow what `react` reads. */
function onChange<Value>(
  source: ReadonlySignal<Value>,
  react: (value: Value, before: Value) => void,
): () => void {
  let last = source.peek();
  return source.subscribe((value) => {
    const before = last;
    last = value;
    if (value !== before) react(value, before);
  });
}

/** Brings an editor's tools to life, with or without a screen. Returns what stops them. */
export function startTools(editor: Editor): () => void {
  const { map, toolbox, display } = editor;
  let queued = false;
  const refreshSoon = () => {
    if (queued || toolbox.gesture.peek()) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      if (!toolbox.gesture.peek()) refreshHint(editor);
    });
  };
  const hasArt = computed(() =>
    editor.view.value.terrains.length + editor.view.value.tilesets.length > 0
  );
  const stops = [
    // Before the reactions below begin, so that a tool restored after a reload stays in hand.
    hasArt.subscribe(() => toolbox.brush.peek() ?? takeTerrain(editor)),
    onChange(toolbox.brush, (brush, before) => brush && suitBrush(editor, brush, before)),
    onChange(editor.activeLayer, (layer, before) => suitLayer(editor, layer, before)),
    onChange(toolbox.tool, () => cancelGesture(editor)),
    onChange(display.substitute, () => cancelGesture(editor)),
    effect(() => {
      const { tool, brush, size, round, filled, random, density, snap, selection } = toolbox;
      const inputs = [tool, brush, size, round, filled, random, density, snap, selection];
      for (
        const input of [
          ...inputs,
          editor.view,
          editor.activeLayer,
          display.hiddenLayers,
          display.substitute,
        ]
      ) {
        input.value;
      }
      untracked(refreshSoon);
    }),
    map.cellChanges.on(() => {
      toolbox.cellVersion++;
    }),
    prepareToCopy(editor),
  ];
  suitLayer(editor, editor.activeLayer.peek());
  return () => {
    cancelGesture(editor);
    stops.forEach((stop) => stop());
  };
}
