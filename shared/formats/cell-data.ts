// What a game needs to know of cells besides their tiles. Grids cover `exportArea`, row-major.
import { casesOf } from "../autotile/cases.ts";
import { drawMask, isCornerTerrain } from "../autotile/resolve.ts";
import { INDEX_BITS } from "../map/cells/cell.ts";
import { forEachCell } from "../map/cells/plane.ts";
import type { Layer, Terrain, Tileset } from "../map/records/schemas.ts";
import { contains } from "../map/rect.ts";
import { planesOf, type Snapshot } from "../map/snapshot.ts";
import { exportArea, forEachBand } from "./tilemaps.ts";

/** The ids of the tiles that show a terrain, without one that is only the ground round it. */
export function terrainTiles(terrain: Terrain, tileset: Tileset): number[] {
  const fromTiled = terrain.extra.tiled as { hasGround?: boolean } | undefined;
  const hasGround = isCornerTerrain(terrain) || fromTiled?.hasGround;
  return [...casesOf(terrain, tileset).values()]
    .filter(({ drawnFor }) => !hasGround || drawnFor !== 0)
    .flatMap(({ variants }) => variants.map(({ data }) => data & INDEX_BITS));
}

/** The ids of a tileset's solid tiles: those marked so, and those that a solid terrain shows. */
export function solidTiles(map: Snapshot, tileset: Tileset): Set<number> {
  const ids = new Set(tileset.tiles.filter(({ solid }) => solid).map(({ id }) => id));
  for (const terrain of map.terrains) {
    if (!terrain.solid || terrain.tileset !== tileset.id) continue;
    for (const id of terrainTiles(terrain, tileset)) ids.add(id);
  }
  return ids;
}

/** 1 for each cell of a solid terrain, with or without art, or with a solid tile. Null if none. */
export function solidCells(map: Snapshot, layer: Layer): Uint8Array | null {
  const terrains = new Set(map.terrains.filter(({ solid }) => solid).map(({ id }) => id));
  const tiles = new Map<number, Set<number>>();
  for (const tileset of map.tilesets) {
    const marked = tileset.tiles.filter(({ solid }) => solid).map(({ id }) => id);
    if (marked.length > 0) tiles.set(tileset.id, new Set(marked));
  }
  if (terrains.size + tiles.size === 0) return null;
  const area = exportArea(map, layer), index = drawMask(map, layer) & INDEX_BITS;
  let cells: Uint8Array | null = null;
  forEachBand(map, layer, area, ({ area: band, sources, tilesets, words }) => {
    let source = 0, isSolid = false;
    for (let row = 0, from = 0; row < band.height; row++) {
      let to = (band.y + row - area.y) * area.width + band.x - area.x;
      for (const end = from + band.width; from < end; from++, to++) {
        if (sources[from] !== source) isSolid = terrains.has(source = sources[from]);
        if (isSolid || (tiles.size > 0 && tiles.get(tilesets[from])?.has(words[from] & index))) {
          (cells ??= new Uint8Array(area.width * area.height))[to] = 1;
        }
      }
    }
  });
  return cells;
}

/** The user bits painted on single cells, without a tile's or terrain's own. Null if none. */
export function paintedBits(map: Snapshot, layer: Layer): Uint32Array | null {
  const area = exportArea(map, layer);
  let bits: Uint32Array | null = null;
  forEachCell(planesOf(map, layer.id).bits, (x, y, { data }) => {
    if (data === 0 || !contains(area, x, y)) return;
    bits ??= new Uint32Array(area.width * area.height);
    bits[(y - area.y) * area.width + x - area.x] = data;
  });
  return bits;
}
