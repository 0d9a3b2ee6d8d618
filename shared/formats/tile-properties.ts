// What a game can ask of a tile, for formats that give tiles properties and shapes.
import { USER_BITS } from "../map/cells/cell.ts";
import type { Json, Property } from "../map/records/fields.ts";
import type { TileInfo, Tileset } from "../map/records/schemas.ts";
import type { Point } from "../map/rect.ts";
import type { Snapshot } from "../map/snapshot.ts";
import { cornersOf } from "../picture/polygon.ts";
import { solidTiles, terrainTiles } from "./cell-data.ts";

export const USER_BIT_NUMBERS: readonly number[] = Array.from({ length: 32 }, (_, bit) => bit)
  .filter((bit) => USER_BITS >>> bit & 1);

export function bitName({ settings }: Snapshot, bit: number): string {
  return settings.bitNames.find((named) => named.bit === bit)?.name || `bit${bit}`;
}

export function makeProperty(name: string, type: Property["type"], value: Json): Property {
  return { name, type, value, options: [], extra: {} };
}

/** By id: a tile's own properties and its terrains', then `solid` and a flag for each user bit. */
export function tileProperties(
  map: Snapshot,
  tileset: Tileset,
  solidName = "solid",
): Map<number, Property[]> {
  const byTile = new Map<number, Map<string, Property>>();
  const add = (id: number, properties: readonly Property[]) => {
    for (const property of properties) {
      if (!byTile.has(id)) byTile.set(id, new Map());
      byTile.get(id)!.set(property.name, property);
    }
  };
  const flags = (bits: number) =>
    USER_BIT_NUMBERS.filter((bit) => bits >>> bit & 1)
      .map((bit) => makeProperty(bitName(map, bit), "boolean", true));

  for (const terrain of map.terrains.filter((terrain) => terrain.tileset === tileset.id)) {
    // A Wang colour's properties go back to that colour.
    const shared = [...terrain.extra.tiled ? [] : terrain.properties, ...flags(terrain.bits)];
    for (const id of terrainTiles(terrain, tileset)) add(id, shared);
  }
  for (const { id, properties, bits } of tileset.tiles) add(id, [...properties, ...flags(bits)]);
  for (const id of solidTiles(map, tileset)) add(id, [makeProperty(solidName, "boolean", true)]);
  return new Map([...byTile].map(([id, byName]) => [id, [...byName.values()]]));
}

const ELLIPSE_CORNERS = 16;

/** A collision shape's corners, from its x, y and before it is turned. A point has none. */
export function cornerPoints(
  { shape, width, height, points }: Omit<TileInfo["collision"][number], "extra">,
): Point[] {
  if (shape === "rectangle") return cornersOf({ x: 0, y: 0, width, height });
  if (shape !== "ellipse") return shape === "point" ? [] : points;
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = corner / ELLIPSE_CORNERS * 2 * Math.PI;
    return { x: width / 2 * (1 + Math.cos(angle)), y: height / 2 * (1 + Math.sin(angle)) };
  });
}
