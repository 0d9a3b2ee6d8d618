// Small Tiled files and seeded maps, made on the spot.
import { folderSource, writeFiles } from "../../../../server/cli/disk.ts";
import { readMaps, writeMap } from "../../../../shared/formats/formats.ts";
import { sourceOf } from "../../../../shared/formats/sources.ts";
import { decodeText, encodeText } from "../../../../shared/formats/text.ts";
import { tileCell } from "../../../../shared/map/cells/cell.ts";
import { Region } from "../../../../shared/map/cells/region.ts";
import type { Settings } from "../../../../shared/map/records/schemas.ts";
import type { WholeMap } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { blankPixels } from "../../../../shared/picture/pixels.ts";
import { encodePng } from "../../../../shared/picture/png.ts";
import { seededRandom } from "../../../support/random.ts";

/** Opaque, and no two pixels alike, so that any wrong tile or turn shows. */
export function image(width: number, height: number, blue = 0) {
  const pixels = blankPixels(width, height);
  for (let at = 0; at < width * height; at++) {
    pixels.data.set([at % width * 2, Math.floor(at / width) * 2, blue, 255], at * 4);
  }
  return encodePng(pixels);
}

/** 8x8 tiles of 4x4 pixels. */
export const SHEET = await image(32, 32);

export function tileset(body = "", attributes = 'firstgid="1"') {
  return `<tileset ${attributes} name="sheet" tilewidth="4" tileheight="4">
    <image source="sheet.png" width="32" height="32"/>${body}</tileset>`;
}

export function layer(csv: string, attributes = 'name="Ground"') {
  return `<layer ${attributes}><data encoding="csv">${csv}</data></layer>`;
}

export function tmx(body: string, attributes: Record<string, string | number> = {}) {
  const all = { orientation: "orthogonal", width: 2, height: 2, tilewidth: 4, tileheight: 4 };
  const text = Object.entries({ ...all, ...attributes }).map(([key, value]) => `${key}="${value}"`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${text.join(" ")}>\n${body}\n</map>\n`;
}

export type Texts = Record<string, string | Uint8Array>;

export function filesOf(texts: Texts) {
  return new Map(
    Object.entries(texts).map((
      [path, content],
    ) => [path, typeof content === "string" ? encodeText(content) : content]),
  );
}

/** Reads the first file. sheet.png is there too. */
export async function read(texts: Texts) {
  const source = sourceOf(filesOf({ "sheet.png": SHEET, ...texts }));
  const { maps: [whole], notes } = await readMaps(Object.keys(texts)[0], source);
  return { whole, map: whole.snapshot, notes };
}

export async function write(whole: WholeMap, path: string, existing: Texts = {}) {
  const { files, notes } = await writeMap(whole, path, sourceOf(filesOf(existing)));
  const text = (name = path) => decodeText(files.get(name)!);
  return { files: Object.fromEntries(files), notes, text };
}

export async function again(whole: WholeMap, path: string) {
  return await read((await write(whole, path)).files);
}

/** Exports into a temporary folder, for another program to open. */
export async function onDisk<Result>(
  whole: WholeMap,
  name: string,
  use: (path: string) => Promise<Result>,
) {
  const folder = await Deno.makeTempDir();
  try {
    writeFiles(folder, (await writeMap(whole, name, folderSource(folder))).files);
    return await use(`${folder}/${name}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

export const GRIDS: Partial<Settings>[] = [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "staggered", staggerAxis: "y", staggerIndex: "odd" },
  { orientation: "staggered", staggerAxis: "x", staggerIndex: "even" },
  { orientation: "hexagonal", staggerAxis: "y", staggerIndex: "even", hexSideLength: 4 },
  { orientation: "hexagonal", staggerAxis: "x", staggerIndex: "odd", hexSideLength: 2 },
];

/** Turned tiles of two sizes, terrains and offsets, on bounds that do not start at 0, 0. */
export async function randomMap(seed: number, grid = GRIDS[seed % GRIDS.length]) {
  const next = seededRandom(seed), map = new TileMap();
  const bounds = { x: next(9) - 4, y: next(9) - 4, width: 2 + next(36), height: 2 + next(8) };
  map.updateSettings({ name: "Level", tileWidth: 8, tileHeight: 8, bounds, ...grid });
  const square = await map.addTileset(await image(104, 50), {
    ...{ name: "Square", tileWidth: 8, tileHeight: 8, margin: next(3) },
    offset: { x: 0, y: next(2) },
  });
  const tall = await map.addTileset(await image(40, 40, 200), {
    ...{ name: "Tall", tileWidth: 8, tileHeight: 12, spacing: next(2) },
    drawOffset: { x: next(3), y: -next(3) },
  });
  const isStaggered = grid.staggerAxis !== undefined;
  const terrains = isStaggered
    ? []
    : ["nocturne47", "edge16-godot"].map((layout) =>
      map.addTerrain({
        name: layout,
        tileset: square,
        layout,
        outside: next(2) ? "filled" : "empty",
      })
    );
  const group = map.addLayer({ name: "Group", kind: "group", offsetX: next(4) });
  for (const parent of [0, group.id]) {
    const layer = map.addLayer({ name: `Layer ${parent && 2}`, parent, offsetY: next(4) });
    for (let count = bounds.width * bounds.height; count > 0; count--) {
      const cell = [{ x: bounds.x + next(bounds.width), y: bounds.y + next(bounds.height) }];
      const turn = next(grid.orientation === "hexagonal" ? 4 : 8) << 28;
      const tile = tileCell(next(4) ? square.id : tall.id, next(12) | turn);
      if (terrains.length > 0 && next(2)) layer.paint(cell, terrains[next(2)]);
      else layer.write("tiles", Region.ofPoints(cell).filledWith(tile));
    }
  }
  return map;
}
