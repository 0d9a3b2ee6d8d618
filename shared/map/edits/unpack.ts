// Fitting a parcel to the map that it is pasted in.
import { type Id, randomId } from "../id.ts";
import { findById } from "../records/record.ts";
import type { Layer } from "../records/schemas.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Clip } from "./clip.ts";
import { cellStep, localBox, resized, spotOf, withSpotAt } from "./object-geometry.ts";
import { copiesOf } from "./objects.ts";
import { type Parcel, type Supplies, suppliesFor } from "./parcel.ts";

export interface Unpacked {
  /** On the map's own layers, with new objects. */
  clip: Clip;
  supplies: Supplies;
  /** Layers that the map has to be given. */
  newLayers: Layer[];
  /** The layer in whose cells the clip is measured. */
  reference: Layer;
}

function homeFor(map: Snapshot, layer: Layer, active?: Layer): Layer | undefined {
  const alike = map.layers.filter(({ kind }) => kind === layer.kind);
  if (active?.kind === layer.kind) return active;
  return findById(alike, layer.id) ?? alike.find(({ name }) => name === layer.name) ??
    (active && alike[0]);
}

/** Fits a parcel to a map. It changes nothing yet. */
export function unpack(map: Snapshot, parcel: Parcel, active: Layer): Unpacked {
  const supplies = suppliesFor(parcel.clip, parcel, map), newLayers: Layer[] = [];
  const homes = new Map<Id, Layer>(), taken = new Set<Layer>();
  for (const { layer } of parcel.clip.layers) {
    let home = homeFor(map, layer, parcel.keepsLayers ? undefined : active);
    if (!home || (parcel.keepsLayers && taken.has(home))) {
      newLayers.push(home = { ...layer, id: randomId(), parent: 0, locked: false });
    }
    homes.set(layer.id, home);
    taken.add(home);
  }
  const layers = parcel.clip.layers.map((part) => ({ ...part, layer: homes.get(part.layer.id)! }));
  const reference =
    layers.find(({ layer, scale }) =>
      layer.kind === "tile" && scale.x === 1 && scale.y === 1 && !newLayers.includes(layer)
    )?.layer ?? active;

  // Where cells have another size, objects stay on the same cells.
  const step = cellStep(map, reference), supplied = withSupplies(map, supplies);
  const scale = { x: step.x / parcel.clip.step.x, y: step.y / parcel.clip.step.y };
  const objects = copiesOf(parcel.clip.objects, map.objects).map((copy) => {
    const object = { ...copy, layer: homes.get(copy.layer)?.id ?? 0 };
    if (scale.x === 1 && scale.y === 1) return object;
    const { x, y } = spotOf(supplied, object), box = localBox(supplied, object);
    const sized = object.shape === "tile" || object.shape === "point"
      ? object
      : resized(supplied, object, {
        ...box,
        width: box.width * scale.x,
        height: box.height * scale.y,
      });
    return withSpotAt(supplied, sized, { x: x * scale.x, y: y * scale.y });
  });
  return { clip: { ...parcel.clip, step, layers, objects }, supplies, newLayers, reference };
}

export function withSupplies(map: Snapshot, supplies: Supplies): Snapshot {
  return {
    ...map,
    tilesets: [...map.tilesets, ...supplies.tilesets],
    terrains: [...map.terrains, ...supplies.terrains],
    objectTypes: [...map.objectTypes, ...supplies.objectTypes],
  };
}
