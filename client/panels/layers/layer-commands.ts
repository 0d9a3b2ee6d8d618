import {
  ArrowDown,
  ArrowUp,
  Copy,
  Folder,
  FolderPlus,
  Grid2x2,
  Image,
  Lock,
  type LucideIcon,
  Shapes,
  Trash2,
  Ungroup,
} from "lucide-preact";
import type { Id } from "../../../shared/map/id.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import type { Command } from "../../commands/command.ts";
import { toast } from "../../controls/toast.tsx";
import type { Editor } from "../../editor.ts";
import { inspect } from "../inspector/inspect.ts";
import { toggle } from "../panel-state.ts";
import { addLayerAbove, duplicateLayer, groupLayer, stepLayer, ungroup } from "./layer-edits.ts";

export const LAYER_ICONS: Record<Layer["kind"], LucideIcon> = {
  tile: Grid2x2,
  object: Shapes,
  image: Image,
  group: Folder,
};

export function chooseLayer(editor: Editor, id: Id): void {
  editor.chosenLayer.value = id;
  inspect(editor, { kind: "layer" });
}

function adding(kind: Layer["kind"], title: string): Command {
  return {
    id: `add-${kind}-layer`,
    title,
    group: "Layers",
    icon: LAYER_ICONS[kind],
    edits: true,
    run: (editor) => chooseLayer(editor, addLayerAbove(editor.map, kind, editor.activeLayer.value)),
  };
}

function onLayer(
  command: Omit<Command, "group" | "run">,
  run: (editor: Editor, layer: Layer) => unknown,
): Command {
  return {
    group: "Layers",
    edits: true,
    enabled: (editor) => editor.activeLayer.value !== undefined,
    ...command,
    run(editor) {
      const layer = editor.activeLayer.value!;
      // Until a layer is chosen the lowest is active, and this one may stop being the lowest.
      editor.chosenLayer.value = layer.id;
      return run(editor, layer);
    },
  };
}

function deleteLayer(editor: Editor, layer: Layer): void {
  const { map } = editor, { layers } = map.view;
  const below = layers[layers.indexOf(layer) - 1];
  map.records.layers.remove(layer.id);
  editor.chosenLayer.value = (below ?? map.view.layers[0])?.id ?? 0;
  toast(`Deleted the layer "${layer.name}". Undo brings it back.`);
}

export const ADD_LAYER_COMMANDS: Command[] = [
  adding("tile", "New tile layer"),
  adding("object", "New object layer"),
  adding("image", "New image layer"),
  adding("group", "New group"),
];

export const DELETE_LAYER: Command = onLayer({
  id: "delete-layer",
  title: "Delete layer",
  icon: Trash2,
}, deleteLayer);

export const ACTIVE_LAYER_COMMANDS: Command[] = [
  onLayer(
    { id: "duplicate-layer", title: "Duplicate layer", icon: Copy },
    (editor, layer) => chooseLayer(editor, duplicateLayer(editor, layer)),
  ),
  onLayer(
    { id: "raise-layer", title: "Raise layer", icon: ArrowUp, keys: ["Alt+ArrowUp"] },
    ({ map }, layer) => stepLayer(map, layer, 1),
  ),
  onLayer(
    { id: "lower-layer", title: "Lower layer", icon: ArrowDown, keys: ["Alt+ArrowDown"] },
    ({ map }, layer) => stepLayer(map, layer, -1),
  ),
  onLayer(
    { id: "group-layer", title: "Put in a group", icon: FolderPlus },
    ({ map }, layer) => groupLayer(map, layer),
  ),
  onLayer({
    id: "ungroup",
    title: "Ungroup",
    icon: Ungroup,
    enabled: (editor) => editor.activeLayer.value?.kind === "group",
  }, ({ map }, layer) => ungroup(map, layer)),
  onLayer({
    id: "lock-layer",
    title: "Lock layer",
    icon: Lock,
    active: (editor) => editor.activeLayer.value?.locked ?? false,
  }, ({ map }, { id, locked }) => map.records.layers.update(id, { locked: !locked })),
  onLayer({
    id: "hide-layer",
    title: "Hide layer for me",
    keys: ["Shift+h"],
    edits: false,
    active: ({ display, activeLayer }) =>
      display.hiddenLayers.value.has(activeLayer.value?.id ?? 0),
  }, ({ display }, { id }) => toggle(display.hiddenLayers, id)),
  DELETE_LAYER,
];
