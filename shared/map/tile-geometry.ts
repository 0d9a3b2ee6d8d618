// Which part of which image a tile's id stands for.
import { INDEX_BITS } from "./cells/cell.ts";
import type { ImageRef } from "./records/fields.ts";
import { findById } from "./records/record.ts";
import type { Tileset } from "./records/schemas.ts";
import type { Rect } from "./rect.ts";

export interface SheetGrid {
  columns: number;
  rows: number;
}

export type Cut = Pick<
  Tileset,
  "tileWidth" | "tileHeight" | "originX" | "originY" | "spacingX" | "spacingY"
>;

/** How many whole tiles an image holds. A short last column or row is dropped. */
export function cutGrid(cut: Cut, image: { width: number; height: number }): SheetGrid {
  const fit = (length: number, origin: number, tile: number, spacing: number) =>
    Math.max(0, Math.floor((length - origin + spacing) / (tile + spacing)));
  return {
    columns: fit(image.width, cut.originX, cut.tileWidth, cut.spacingX),
    rows: fit(image.height, cut.originY, cut.tileHeight, cut.spacingY),
  };
}

const NO_GRID: SheetGrid = { columns: 0, rows: 0 };

/** The columns and rows that have ids. */
export function sheetGrid({ grids }: Tileset): SheetGrid {
  return grids.at(-1) ?? NO_GRID;
}

/** A tileset's `grids` once its sheet has a new size. They never shrink, as ids are for life. */
export function grownGrids(tileset: Tileset, size: SheetGrid): SheetGrid[] {
  const last = sheetGrid(tileset);
  if (size.columns <= last.columns && size.rows <= last.rows) return tileset.grids;
  const columns = Math.max(size.columns, last.columns), rows = Math.max(size.rows, last.rows);
  // Rows added below continue the same row-major order.
  const earlier = tileset.grids.length === 1 && columns === last.columns ? [] : tileset.grids;
  return [...earlier, { columns, rows }];
}

/** The id of the tile at a column and row of the sheet, or -1. */
export function tileIdAt({ grids }: Tileset, column: number, row: number): number {
  if (column < 0 || row < 0) return -1;
  let before = NO_GRID;
  for (const grid of grids) {
    if (column < grid.columns && row < grid.rows) {
      const added = grid.columns - before.columns;
      const id = row < before.rows
        ? before.columns * before.rows + row * added + column - before.columns
        : row * grid.columns + column;
      return id <= INDEX_BITS ? id : -1;
    }
    before = grid;
  }
  return -1;
}

/** Where an id lies in the sheet, or null. */
export function tilePlace({ grids }: Tileset, id: number): { column: number; row: number } | null {
  let before = NO_GRID;
  for (const grid of grids) {
    if (id < grid.columns * before.rows) {
      const added = grid.columns - before.columns, nth = id - before.columns * before.rows;
      return { column: before.columns + nth % added, row: Math.floor(nth / added) };
    }
    if (id < grid.columns * grid.rows) {
      return { column: id % grid.columns, row: Math.floor(id / grid.columns) };
    }
    before = grid;
  }
  return null;
}

/** One more than the highest id. A tileset with an image per tile may have gaps below it. */
export function tileIdLimit(tileset: Tileset): number {
  const { columns, rows } = sheetGrid(tileset);
  const inSheet = Math.min(columns * rows, INDEX_BITS + 1);
  return tileset.tiles.reduce(
    (limit, { id, image }) => image && id >= limit ? id + 1 : limit,
    inSheet,
  );
}

export interface TilePicture extends Rect {
  image: ImageRef;
}

/** Null for an id that has no picture, such as one that a smaller sheet has cut off. */
export function tilePicture(tileset: Tileset, id: number): TilePicture | null {
  const own = findById(tileset.tiles, id);
  if (own?.image) {
    const { width, height } = own.image;
    return { image: own.image, ...(own.rect ?? { x: 0, y: 0, width, height }) };
  }
  const { image, tileWidth: width, tileHeight: height } = tileset;
  const place = tilePlace(tileset, id);
  if (!image || !place) return null;
  const x = tileset.originX + place.column * (width + tileset.spacingX);
  const y = tileset.originY + place.row * (height + tileset.spacingY);
  return x + width <= image.width && y + height <= image.height
    ? { image, x, y, width, height }
    : null;
}
