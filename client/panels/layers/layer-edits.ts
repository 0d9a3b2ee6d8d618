// Changes to the stack of layers. Each is one undo step.
import { PLANE_NAMES } from "../../../shared/map/cells/plane.ts";
import { copiesOf } from "../../../shared/map/edits/objects.ts";
import { type Id, randomId } from "../../../shared/map/id.ts";
import { lineage } from "../../../shared/map/layer-tree.ts";

import { findById } from "../../../shared/map/records/record.ts";
import type { Layer } from "../../../shared/map/records/schemas.ts";
import type { TileMap } from "../../../shared/map/tile-map.ts";
import type { Editor } from "../../editor.ts";
import { writePatches } from "../../tools/write.ts";
import { unusedName } from "../unused-name.ts";

export type Placing = "above" | "below" | "inside";

const NEW_NAMES = { tile: "Tiles", object: "Objects", image: "Image", group: "Group" };

/** Bottom first. */
function childrenOf(map: TileMap, parent: Id): Layer[] {
  return map.view.layers.filter((layer) => layer.parent === parent);
}

/** Whether `layer` is `holder`, or lies anywhere inside it. */
export function isWithin(layers: readonly Layer[], layer: Layer, holder: Id): boolean {
  return lineage(layers, layer).some(({ id }) => id === holder);
}

/** Inside a group, it goes on top. A group cannot go into itself, so that does nothing. */
export function placeLayer(map: TileMap, id: Id, placing: Placing, target: Layer): void {
  if (isWithin(map.view.layers, target, id)) return;
  const parent = placing === "inside" ? target.id : target.parent;
  const others = childrenOf(map, parent).filter((sibling) => sibling.id !== id);
  const at = others.findIndex((sibling) => sibling.id === target.id);
  const position = { above: at + 1, below: at, inside: others.length }[placing];
  map.edit(() => {
    map.records.layers.update(id, { parent });
    map.records.layers.move(id, position, others);
  });
}

/** Moves a layer one row up (1) or down (-1) the list, into and out of the groups on its way. */
export function stepLayer(map: TileMap, layer: Layer, step: 1 | -1): void {
  const siblings = childrenOf(map, layer.parent), past = step === 1 ? "above" : "below";
  const next = siblings[siblings.findIndex(({ id }) => id === layer.id) + step];
  const group = findById(map.view.layers, layer.parent);
  if (!next) return group && placeLayer(map, layer.id, past, group);
  if (next.kind !== "group") return placeLayer(map, layer.id, past, next);
  const [lowest] = childrenOf(map, next.id);
  if (step === 1 && lowest) placeLayer(map, layer.id, "below", lowest);
  else placeLayer(map, layer.id, "inside", next);
}

/** Adds a layer just above another, or on top. */
export function addLayerAbove(map: TileMap, kind: Layer["kind"], below: Layer | undefined): Id {
  return map.edit(() => {
    const { id } = map.addLayer({ kind, name: unusedName(NEW_NAMES[kind], map.view.layers) });
    if (below) placeLayer(map, id, "above", below);
    return id;
  });
}

/** Puts a layer in a new group of its own. */
export function groupLayer(map: TileMap, layer: Layer): Id {
  return map.edit(() => {
    const group = addLayerAbove(map, "group", layer);
    map.records.layers.update(layer.id, { parent: group });
    return group;
  });
}

/** Removes a group. What it held takes over its settings, so that the picture stays the same. */
export function ungroup(map: TileMap, group: Layer): void {
  map.edit(() => {
    for (const child of childrenOf(map, group.id)) {
      placeLayer(map, child.id, "below", group);
      map.records.layers.update(child.id, {
        visible: child.visible && group.visible,
        locked: child.locked || group.locked,
        opacity: child.opacity * group.opacity,
        offsetX: child.offsetX + group.offsetX,
        offsetY: child.offsetY + group.offsetY,
      });
    }
    map.records.layers.remove(group.id);
  });
}

/** Copies a layer with its cells, objects and inner layers. Copied objects refer to each other. */
export function duplicateLayer(editor: Editor, original: Layer): Id {
  const { map } = editor, { view } = map;
  const layers = view.layers.filter((layer) => isWithin(view.layers, layer, original.id));
  const objects = view.objects.filter(({ layer }) => findById(layers, layer));
  const layerIds = new Map(layers.map(({ id }) => [id, randomId()]));
  const copy = layerIds.get(original.id)!;
  const patches = layers.flatMap(({ id }) =>
    PLANE_NAMES.map((plane) => ({ layer: layerIds.get(id)!, plane, patch: map.planes(id)[plane] }))
  );
  const records = () => {
    for (const layer of layers) {
      const id = layerIds.get(layer.id)!, parent = layerIds.get(layer.parent) ?? layer.parent;
      const name = id === copy ? unusedName(`${layer.name} copy`, view.layers) : layer.name;
      map.addLayer({ ...layer, id, parent, name });
    }
    placeLayer(map, copy, "above", original);
  };
  const after = copiesOf(objects, view.objects)
    .map((object) => ({ ...object, layer: layerIds.get(object.layer)! }));
  writePatches(editor, patches, { records, objects: { after } });
  return copy;
}
