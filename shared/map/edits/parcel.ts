// A clip with all that it needs in another map: what the clipboard holds.
import { planeSources } from "../cells/plane.ts";
import { type Id, randomId } from "../id.ts";
import { findById } from "../records/record.ts";
import type { Images, Snapshot } from "../snapshot.ts";
import type { Clip } from "./clip.ts";

export type Supplies = Pick<Snapshot, "tilesets" | "terrains" | "objectTypes">;

export interface Parcel extends Supplies {
  clip: Clip;
  /** Each layer goes to its namesake. Otherwise all goes to the active layer. */
  keepsLayers: boolean;
  images: Images;
}

const NO_SUPPLIES: Supplies = { tilesets: [], terrains: [], objectTypes: [] };

/** The records of `from` that a clip relies on, and that `target` lacks. */
export function suppliesFor(clip: Clip, from: Supplies, target: Supplies = NO_SUPPLIES): Supplies {
  const used = new Set<Id>(clip.layers.flatMap(({ planes }) => [...planeSources(planes.tiles)]));
  const typeNames = new Set(clip.objects.map(({ type }) => type));
  for (const { name } of target.objectTypes) typeNames.delete(name);
  const objectTypes = from.objectTypes.filter(({ name }) => typeNames.has(name))
    // The target may have renamed its copy, which has to stay as it is.
    .map((type) => findById(target.objectTypes, type.id) ? { ...type, id: randomId() } : type);
  const terrains = from.terrains.filter(({ id }) => used.has(id) && !findById(target.terrains, id));
  for (const { tileset } of [...terrains, ...objectTypes, ...clip.objects]) used.add(tileset);
  const tilesets = from.tilesets.filter(({ id }) => used.has(id) && !findById(target.tilesets, id));
  return { tilesets, terrains, objectTypes };
}
