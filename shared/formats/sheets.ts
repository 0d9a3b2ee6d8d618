// The sheet that goes with a tilemap: tile number n is its nth tile, row-major, with no gaps.
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { ImageRef } from "../map/records/fields.ts";
import type { Tileset } from "../map/records/schemas.ts";
import { intersect } from "../map/rect.ts";
import type { Images, WholeMap } from "../map/snapshot.ts";
import { cutGrid, sheetGrid, tileIdLimit, tilePicture, tilePlace } from "../map/tile-geometry.ts";
import { blankPixels, copyPixels, type Pixels } from "../picture/pixels.ts";
import type { Files } from "./format.ts";
import type { Output } from "./output.ts";
import { safeName, stemOf, uniqueNames } from "./paths.ts";
import { gameNumber } from "./tilemaps.ts";

export interface SheetLayout {
  /** Tile numbers run from 0, which is blank, to one below this. */
  count: number;
  columns: number;
  rows: number;
  /** With an image per tile, the largest; smaller tiles stand at the bottom left. */
  tileWidth: number;
  tileHeight: number;
}

export interface GameSheet extends SheetLayout {
  /** Null while the tileset has no image. */
  png: Uint8Array | null;
  /** A path for it, relative to the map. */
  path: string;
}

/** Where an id lies in the artist's sheet as it is now, row-major from 0; -1 if nowhere. */
export function placeInSheet(tileset: Tileset, id: number): number {
  if (tileset.grids.length < 2) return id;
  const place = tilePlace(tileset, id);
  return place ? place.row * sheetGrid(tileset).columns + place.column : -1;
}

export function sheetLayout(tileset: Tileset): SheetLayout {
  const count = Math.max(1, gameNumber(tileset, tileIdLimit(tileset)));
  const columns = tileset.grids[0]?.columns || Math.ceil(Math.sqrt(count));
  let { tileWidth, tileHeight } = tileset;
  for (const { image, rect } of tileset.tiles) {
    tileWidth = Math.max(tileWidth, (rect ?? image)?.width ?? 0);
    tileHeight = Math.max(tileHeight, (rect ?? image)?.height ?? 0);
  }
  return { count, columns, rows: Math.ceil(count / columns), tileWidth, tileHeight };
}

/** Whether the artist's file already is the game's sheet. */
function isUsedAsItIs(tileset: Tileset): boolean {
  const { image, originX, originY, spacingX, spacingY, grids, tiles } = tileset;
  return image !== null && tileset.keepsNumbers && !image.colourKey && !image.quarters &&
    originX + originY + spacingX + spacingY === 0 && grids.length === 1 &&
    cutGrid(tileset, image).columns === grids[0].columns && tiles.every((tile) => !tile.image);
}

const made = new WeakMap<Tileset, Uint8Array>();

export async function gameSheet(tileset: Tileset, images: Images): Promise<GameSheet> {
  const layout = sheetLayout(tileset), { image } = tileset;
  const name = safeName(
    image?.path && !image.quarters ? stemOf(image.path) : tileset.name,
    "sheet",
  );
  if (isUsedAsItIs(tileset)) {
    const png = images.get(image!.hash ?? "") ?? null;
    return { ...layout, png, path: image!.path || `${name}.png` };
  }
  const png = made.get(tileset) ?? await drawSheet(tileset, layout, images);
  if (png) made.set(tileset, png);
  return { ...layout, png, path: `${name}-tiles.png` };
}

/** Writes a tileset's sheet beside the map. The path is the one to name it by. */
export async function addGameSheet(output: Output, tileset: Tileset): Promise<GameSheet> {
  const sheet = await gameSheet(tileset, output.map.images);
  if (sheet.png) return { ...sheet, path: await output.addPng(sheet.path, sheet.png) };
  output.note(`The tileset "${tileset.name}" has no image, so no sheet is exported for it.`);
  return sheet;
}

/** The sheets of some maps, each named after its tileset, as the GML and Blitz loaders expect. */
export async function namedSheets(maps: readonly WholeMap[]): Promise<Files> {
  const files: Files = new Map(), seen = new Set<number>(), unique = uniqueNames();
  for (const { snapshot, images } of maps) {
    for (const tileset of snapshot.tilesets.filter(({ id }) => !seen.has(id))) {
      seen.add(tileset.id);
      const { png } = await gameSheet(tileset, images);
      if (png) files.set(`${unique(safeName(tileset.name, "sheet"))}.png`, png);
    }
  }
  return files;
}

async function drawSheet(
  tileset: Tileset,
  { columns, rows, tileWidth, tileHeight }: SheetLayout,
  images: Images,
): Promise<Uint8Array | null> {
  const width = columns * tileWidth, height = rows * tileHeight;
  if (width * height > LIMITS.imagePixels) {
    throw new GroutError(
      `The tiles of "${tileset.name}" need a ${width}x${height} sheet: too large.`,
    );
  }
  const { imagePixels } = await import("../picture/image-pixels.ts");
  const { encodePng } = await import("../picture/png.ts");
  const decoded = new Map<ImageRef, Pixels>();
  let sheet: Pixels | undefined;
  for (let id = 0, limit = tileIdLimit(tileset); id < limit; id++) {
    const picture = tilePicture(tileset, id), png = images.get(picture?.image.hash ?? "");
    if (!picture || !png) continue;
    const pixels = decoded.get(picture.image) ?? await imagePixels(picture.image, png);
    decoded.set(picture.image, pixels);
    const part = intersect(picture, { x: 0, y: 0, width: pixels.width, height: pixels.height });
    const number = gameNumber(tileset, id),
      bottom = (Math.floor(number / columns) + 1) * tileHeight;
    sheet ??= blankPixels(width, height);
    if (part) {
      copyPixels(pixels, part, sheet, number % columns * tileWidth, bottom - picture.height);
    }
  }
  if (!sheet) return null;
  // Blitz ignores alpha, and takes black as transparent.
  for (let at = 0, { data } = sheet; at < data.length; at += 4) {
    if (data[at + 3] === 0) data[at] = data[at + 1] = data[at + 2] = 0;
  }
  return await encodePng(sheet);
}
