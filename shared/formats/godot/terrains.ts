// Terrains as Godot's terrain sets and peering bits.
import { casesOf, layoutOf } from "../../autotile/cases.ts";
import type { LayoutKind } from "../../autotile/layouts.ts";
import type { Id } from "../../map/id.ts";
import { findById } from "../../map/records/record.ts";
import { WANG_PLACES } from "../tiled/wang.ts";
import type { Lines, Scene } from "./scene.ts";
import { colour, float, string } from "./values.ts";

const MODES: Record<LayoutKind, string> = { blob47: "0", corner16: "1", edge16: "2" };

// Clockwise from the map's north.
const SQUARE = [
  ...["top_side", "top_right_corner", "right_side", "bottom_right_corner"],
  ...["bottom_side", "bottom_left_corner", "left_side", "top_left_corner"],
];
const DIAMOND = [
  ...["top_right_side", "right_corner", "bottom_right_side", "bottom_corner"],
  ...["bottom_left_side", "left_corner", "top_left_side", "top_corner"],
];

export interface TerrainSets {
  /** For the TileSet. */
  lines: Lines;
  /** For each tile, by tileset and then by its index with orientation bits. */
  tiles: Map<Id, Map<number, Lines>>;
}

/** A terrain set for each kind of layout, as a set has one mode. */
export function terrainSets({ map, output }: Scene): TerrainSets {
  const lines: Lines = {}, tiles = new Map(map.tilesets.map(({ id }) => [id, new Map()]));
  const drawn = map.terrains.filter(({ tileset }) => tiles.has(tileset));
  const { orientation } = map.settings;
  if (drawn.length > 0 && orientation !== "orthogonal" && orientation !== "isometric") {
    output.note(`Terrains are left out of a ${orientation} scene. Their cells keep their tiles.`);
    return { lines, tiles };
  }
  const sides = orientation === "isometric" ? DIAMOND : SQUARE;
  [...Map.groupBy(drawn, (terrain) => layoutOf(terrain).kind)].forEach(([kind, terrains], set) => {
    lines[`terrain_set_${set}/mode`] = MODES[kind];
    terrains.forEach((terrain, index) => {
      lines[`terrain_set_${set}/terrain_${index}/name`] = string(terrain.name);
      lines[`terrain_set_${set}/terrain_${index}/color`] = colour(terrain.colour);
      const byWord = tiles.get(terrain.tileset)!;
      const cases = casesOf(terrain, findById(map.tilesets, terrain.tileset)!);
      for (const [mask, { variants, drawnFor }] of cases) {
        if (drawnFor !== mask || (kind === "corner16" && mask === 0)) continue;
        const bits = WANG_PLACES[kind].filter((_, bit) => mask >> bit & 1)
          .map((at) => [`terrains_peering_bit/${sides[at]}`, `${index}`]);
        for (const { data, weight } of variants) {
          if (byWord.has(data)) {
            output.note(
              `A Godot tile has one terrain, so "${terrain.name}" lacks those it shares.`,
            );
            continue;
          }
          byWord.set(data, {
            terrain_set: `${set}`,
            terrain: `${index}`,
            probability: weight !== 1 && float(weight),
            ...Object.fromEntries(bits),
          });
        }
      }
    });
  });
  return { lines, tiles };
}
