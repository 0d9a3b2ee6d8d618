import type { Tileset } from "../../../shared/map/records/schemas.ts";
import type { Rect } from "../../../shared/map/rect.ts";
import { sheetGrid, tileIdAt, tilePicture, tilePlace } from "../../../shared/map/tile-geometry.ts";

/** Where the palette puts each tile of a tileset. */
export interface SheetLayout {
  columns: number;
  rows: number;
  /** The room for one tile, in pixels at zoom 1. */
  width: number;
  height: number;
  /** -1 where there is no tile. */
  idAt(column: number, row: number): number;
  placeOf(id: number): { column: number; row: number } | null;
}

const LOOSE_COLUMNS = 5;
const LOOSE_SIDE = 48;

/** A sheet is shown as its artist laid it out. Tiles with an image each are put in rows. */
export function sheetLayout(tileset: Tileset): SheetLayout {
  const grid = sheetGrid(tileset);
  if (grid.columns * grid.rows > 0) {
    return {
      ...grid,
      width: tileset.tileWidth,
      height: tileset.tileHeight,
      idAt(column, row) {
        const id = tileIdAt(tileset, column, row);
        return id < 0 || (tileset.image && !tilePicture(tileset, id)) ? -1 : id;
      },
      placeOf: (id) => tilePlace(tileset, id),
    };
  }
  const ids = tileset.tiles.filter(({ image }) => image).map(({ id }) => id).sort((a, b) => a - b);
  const places = new Map(ids.map((id, at) => [id, at]));
  return {
    columns: LOOSE_COLUMNS,
    rows: Math.ceil(ids.length / LOOSE_COLUMNS),
    width: LOOSE_SIDE,
    height: LOOSE_SIDE,
    idAt: (column, row) => ids[row * LOOSE_COLUMNS + column] ?? -1,
    placeOf(id) {
      const at = places.get(id);
      if (at === undefined) return null;
      return { column: at % LOOSE_COLUMNS, row: Math.floor(at / LOOSE_COLUMNS) };
    },
  };
}

/** Row-major, with -1 for each gap. */
export function idsIn(layout: SheetLayout, { x, y, width, height }: Rect): number[] {
  return Array.from(
    { length: width * height },
    (_, at) => layout.idAt(x + at % width, y + Math.floor(at / width)),
  );
}
