// Making a tileset from a sheet, and giving one another sheet.
import { GroutError } from "../error.ts";
import { isBlank, type Pixels } from "../picture/pixels.ts";
import { INDEX_BITS } from "./cells/cell.ts";
import { checked, type InputOf } from "./records/record.ts";
import { type Tileset, tileset as schema } from "./records/schemas.ts";
import { cutGrid, grownGrids, type SheetGrid } from "./tile-geometry.ts";

export interface TilesetOptions {
  name?: string;
  tileWidth: number;
  tileHeight: number;
  /** Pixels round the sheet. */
  margin?: number;
  /** Pixels between tiles. */
  spacing?: number;
  /** Where the tiles start in the sheet, in pixels, besides the margin. */
  offset?: { x: number; y: number };
  /** A colour, `#rrggbb`, that stands for transparent. */
  colourKey?: string | null;
  /** Added to where each tile is drawn. */
  drawOffset?: { x: number; y: number };
  /** The image's file name, which exports use. */
  path?: string;
}

/** `pixels` have had the colour key applied. The id is a placeholder. */
export function tilesetFromSheet(hash: string, pixels: Pixels, options: TilesetOptions): Tileset {
  const { name = "Tileset", margin = 0, spacing = 0, offset, drawOffset, colourKey, path } =
    options;
  const tileset = checked(schema, {
    id: 1,
    name,
    tileWidth: options.tileWidth,
    tileHeight: options.tileHeight,
    image: { hash, width: pixels.width, height: pixels.height, colourKey, path },
    originX: margin + (offset?.x ?? 0),
    originY: margin + (offset?.y ?? 0),
    spacingX: spacing,
    spacingY: spacing,
    offsetX: drawOffset?.x,
    offsetY: drawOffset?.y,
  }, "the tileset");
  const { originX: x, originY: y, tileWidth: width, tileHeight: height } = tileset;
  const grids = [checkedGrid(tileset, pixels)];
  return { ...tileset, grids, keepsNumbers: isBlank(pixels, { x, y, width, height }) };
}

/** The changes that put a tileset on another sheet, each tile staying at its column and row. */
export function onSheet(
  tileset: Tileset,
  hash: string,
  { width, height }: { width: number; height: number },
): Partial<InputOf<"tilesets">> {
  const image = { ...tileset.image, hash, width, height };
  const grid = checkedGrid(tileset, image);
  // A placeholder's grid was a guess, and its ids are the game's frame numbers in the real sheet.
  const isPlaceholder = tileset.image === null;
  return { image, grids: isPlaceholder ? [grid] : grownGrids(tileset, grid) };
}

function checkedGrid(tileset: Tileset, image: { width: number; height: number }): SheetGrid {
  const grid = cutGrid(tileset, image), count = grid.columns * grid.rows;
  const sizes = `${image.width}x${image.height} image`;
  const tiles = `${tileset.tileWidth}x${tileset.tileHeight}`;
  if (count === 0) throw new GroutError(`No whole ${tiles} tile fits in this ${sizes}.`);
  if (count > INDEX_BITS) {
    throw new GroutError(
      `This ${sizes} holds ${count} tiles of ${tiles}, and a tileset holds at most ${INDEX_BITS}.`,
    );
  }
  return grid;
}
