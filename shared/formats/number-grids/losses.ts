// What is lost where a game gets nothing but grids of tile numbers.
import { ALL_BITS } from "../../map/cells/cell.ts";
import type { Snapshot } from "../../map/snapshot.ts";
import type { Output } from "../output.ts";
import type { Tilemap } from "../tilemaps.ts";

/** What a map may hold, and whether it does. */
export const FEATURES = {
  "objects": (map) => map.objects.length > 0,
  "image layers": (map) => map.layers.some(({ image }) => image !== null),
  "properties": ({ settings, layers, tilesets, terrains }) =>
    [settings, ...layers, ...tilesets, ...terrains, ...tilesets.flatMap(({ tiles }) => tiles)]
      .some(({ properties }) => properties.length > 0),
  "animations": (map) =>
    map.tilesets.some(({ tiles }) => tiles.some(({ animation }) => animation.length > 0)),
  "collision shapes": (map) =>
    map.tilesets.some(({ tiles }) => tiles.some(({ collision }) => collision.length > 0)),
  "layer opacity": (map) => map.layers.some(({ opacity }) => opacity < 1),
  "layer visibility": (map) => map.layers.some(({ visible }) => !visible),
  "tileset offsets": (map) => map.tilesets.some(({ offsetX, offsetY }) => offsetX || offsetY),
  "masks": (map) => [map.settings, ...map.layers].some(({ mask }) => mask !== ALL_BITS),
} satisfies Record<string, (map: Snapshot) => boolean>;

export type Feature = keyof typeof FEATURES;

/** Notes those of `lost` that the map has, and any grid that is not square. */
export function noteLosses(output: Output, lost: readonly Feature[]): void {
  const map = output.map.snapshot, { orientation } = map.settings;
  const found = lost.filter((feature) => FEATURES[feature](map));
  if (found.length > 0) {
    output.note(`These are left out: ${found.join(", ")}. A .grout file holds them.`);
  }
  if (orientation !== "orthogonal") {
    output.note(`The file cannot say that the map is ${orientation}: the game must draw it so.`);
  }
}

export function isEmpty({ words }: Pick<Tilemap, "words">): boolean {
  return words.every((word) => word === 0);
}
