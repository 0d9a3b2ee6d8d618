// The image that the sheet dialog works on.
import { joinNumberedFiles } from "../../../shared/autotile/numbered-files.ts";
import { GroutError, messageOf } from "../../../shared/error.ts";
import { imageHash } from "../../../shared/map/image-hash.ts";
import type { Tileset } from "../../../shared/map/records/schemas.ts";
import type { TileSize } from "../../../shared/starter/catalogue.ts";
import type { TileMap } from "../../../shared/map/tile-map.ts";
import type { Pixels } from "../../../shared/picture/pixels.ts";
import { decodePng, encodePng } from "../../../shared/picture/png.ts";

export interface SheetSource {
  name: string;
  /** The file name that exports give it. */
  path: string;
  png: Uint8Array;
  hash: string;
  /** Before any colour key. */
  pixels: Pixels;
  /** Where it was joined from numbered files. */
  frames?: TileSize & { count: number };
  /** Where it is already one of the map's, whose cut is then settled. */
  tileset?: Tileset;
}

async function readPng(file: File): Promise<{ name: string; png: Uint8Array; pixels: Pixels }> {
  const png = new Uint8Array(await file.arrayBuffer());
  try {
    return { name: file.name, png, pixels: await decodePng(png) };
  } catch (error) {
    throw error instanceof GroutError ? new GroutError(`${file.name}: ${messageOf(error)}`) : error;
  }
}

function stem(fileName: string): string {
  return fileName.replace(/\.png$/i, "");
}

function titled(text: string, otherwise: string): string {
  const words = text.replace(/[-_\s]+/g, " ").trim() || otherwise;
  return words[0].toUpperCase() + words.slice(1);
}

/** Frames of one sheet are named by a number alone, or are many and differ only in a number. */
export function groupFiles(files: readonly File[]): File[][] {
  return [...Map.groupBy(files, ({ name }) => name.replace(/\d+(?=\D*$)/, "#")).values()]
    .flatMap((group) =>
      group.length >= 4 || /^\d+\.png$/i.test(group[0].name) ? [group] : group.map((file) => [file])
    );
}

export async function sourceFromFiles(files: readonly File[]): Promise<SheetSource> {
  const read = await Promise.all(files.map(readPng)), [{ name, png, pixels }] = read;
  if (read.length === 1) {
    return { name: titled(stem(name), "Sheet"), path: name, png, hash: imageHash(png), pixels };
  }
  const { pixels: sheet, frames: count, ...size } = joinNumberedFiles(read);
  const joined = await encodePng(sheet),
    title = titled(stem(name).replace(/\d+\D*$/, ""), "Frames");
  return {
    name: title,
    path: `${title.toLowerCase()}.png`,
    png: joined,
    hash: imageHash(joined),
    pixels: sheet,
    frames: { ...size, count },
  };
}

export async function sourceFromTileset(map: TileMap, tileset: Tileset): Promise<SheetSource> {
  const { name, image } = tileset, png = image?.hash && await map.images.get(image.hash);
  if (!png) throw new GroutError(`"${name}" has no sheet to make a terrain from.`);
  return { name, path: image.path, png, hash: image.hash!, pixels: await decodePng(png), tileset };
}
