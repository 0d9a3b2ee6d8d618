// Which tiles a terrain has for each mask.
import { TILE_BITS } from "../map/cells/cell.ts";
import type { Terrain, Tileset } from "../map/records/schemas.ts";
import { sheetGrid, tileIdAt, tilePicture } from "../map/tile-geometry.ts";
import { CUSTOM_LAYOUTS, findLayout, type Layout } from "./layouts.ts";
import { maskDistance, masksOf } from "./masks.ts";

export interface Variant {
  /** A tile's index with its orientation bits. */
  data: number;
  weight: number;
}

export interface Case {
  variants: readonly Variant[];
  /** The mask that these tiles were drawn for. Where it is another one, this case is missing. */
  drawnFor: number;
}

/** A layout that this version does not know leaves the terrain with its own cases. */
export function layoutOf(terrain: Terrain): Layout {
  return findLayout(terrain.layout) ?? CUSTOM_LAYOUTS[0];
}

/** How many frames a row holds: the layout's own number if its block fits, else the sheet's. */
export function defaultColumns(layout: Layout, tileset: Tileset, column = 0, row = 0): number {
  const { columns, rows } = sheetGrid(tileset);
  const fits = columns - column >= layout.columns && rows - row >= layout.rows;
  return fits ? layout.columns : Math.max(1, columns - column);
}

/** The id of the tile at a frame of the terrain's block, or -1 where the sheet has none. */
export function frameTile(terrain: Terrain, tileset: Tileset, frame: number): number {
  const { column, row, skip } = terrain.block;
  const columns = terrain.block.columns || layoutOf(terrain).columns;
  const nth = frame + skip;
  if (nth < 0) return -1;
  if (!tileset.image) return tilePicture(tileset, nth) ? nth : -1;
  const id = tileIdAt(tileset, column + nth % columns, row + Math.floor(nth / columns));
  return id >= 0 && tilePicture(tileset, id) ? id : -1;
}

const cache = new WeakMap<Terrain, { tileset: Tileset; cases: ReadonlyMap<number, Case> }>();

/** The case for each mask. A missing one borrows the nearest; with no tiles at all, it is empty. */
export function casesOf(terrain: Terrain, tileset: Tileset): ReadonlyMap<number, Case> {
  const known = cache.get(terrain);
  if (known?.tileset === tileset) return known.cases;

  const { kind, frames, standIns } = layoutOf(terrain);
  const masks = masksOf(kind);
  const drawn = new Map<number, Case>();
  frames.forEach((mask, frame) => {
    const data = mask === null || drawn.has(mask) ? -1 : frameTile(terrain, tileset, frame);
    if (data >= 0) drawn.set(mask!, { variants: [{ data, weight: 1 }], drawnFor: mask! });
  });
  for (const { mask, variants } of terrain.cases) {
    if (!masks.includes(mask) || variants.length === 0) continue;
    const tiles = variants.map(({ data, weight }) => ({ data: data & TILE_BITS, weight }));
    drawn.set(mask, { variants: tiles, drawnFor: mask });
  }

  // Corner mask 0 is bare ground, which must not stand in for terrain.
  const lenders = masks.filter((mask) => drawn.has(mask) && (kind !== "corner16" || mask !== 0));
  const nearest = (mask: number) =>
    lenders.reduce(
      (best, other) =>
        maskDistance(kind, mask, other) < maskDistance(kind, mask, best) ? other : best,
      lenders[0],
    );
  const cases = new Map<number, Case>();
  for (const mask of masks) {
    const found = drawn.get(mask) ?? (standIns && drawn.get(frames[standIns[mask]]!)) ??
      drawn.get(nearest(mask));
    if (found) cases.set(mask, found);
  }
  cache.set(terrain, { tileset, cases });
  return cases;
}
