// From a tile layer to the data of Tiled's layers.
import { drawMask } from "../../autotile/resolve.ts";
import { INDEX_BITS, ORIENTATION_BITS, ROTATE } from "../../map/cells/cell.ts";
import { CELL_SIZE, CHUNK_CELLS, forEachChunkIn, slotAt } from "../../map/cells/chunk.ts";
import { findById } from "../../map/records/record.ts";
import type { Layer, Tileset } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import { planesOf, type Snapshot } from "../../map/snapshot.ts";
import { exportArea, type Tilemap, tilemapsOf } from "../tilemaps.ts";
import type { Fields } from "./document.ts";
import { gidOf, hexGidOf } from "./gids.ts";
import { Gids } from "./to-json.ts";
import type { Numbering } from "./write-gids.ts";
import type { Writing } from "./writing.ts";

const CHUNK_SIDE = 16;

type Grid = Pick<Tilemap, "width" | "height" | "words">;

/** The layer's own cells, then those of each corner terrain, which lie half a cell off. */
export function tileLayerParts(
  { map, output }: Writing,
  layer: Layer,
  { number }: Numbering,
): { name: string; shift: Point; cells: Fields }[] {
  const area = exportArea(map, layer), isHex = map.settings.orientation === "hexagonal";
  const cells = (grid: Grid) => {
    const { width, height, words } = grid;
    return map.settings.bounds
      ? { width, height, data: new Gids(words, width) }
      : chunked(grid, area);
  };
  const plain = !isHex && plainGids(map, layer, number);
  if (plain) return [{ name: layer.name, shift: { x: 0, y: 0 }, cells: cells(plain) }];

  return tilemapsOf(map, layer, { mixed: true, number }).map((tilemap) => {
    const { name, terrain, shiftX: x, shiftY: y, words, turns } = tilemap;
    if (terrain) output.note(`The corner terrain "${terrain.name}" gets layers of its own.`);
    if (isHex && words.some((word) => word & ROTATE)) {
      output.note("Tiled cannot turn a hexagonal tile by 90°, so such turns are left out.");
    }
    if (isHex) words.forEach((word, at) => words[at] = hexGidOf(word, turns?.[at] ?? 0));
    else for (let at = 0; at < words.length; at++) words[at] = gidOf(words[at]);
    return { name, shift: { x, y }, cells: cells(tilemap) };
  });
}

/** Without terrain there is nothing to resolve, and each chunk's palette gives its gids. */
function plainGids(map: Snapshot, layer: Layer, number: Numbering["number"]): Grid | null {
  const area = exportArea(map, layer), { tiles } = planesOf(map, layer.id);
  const mask = drawMask(map, layer), gids = new Uint32Array(CHUNK_CELLS + 1);
  const words = new Uint32Array(area.width * area.height);
  let hasTerrain = false, source = 0, tileset: Tileset | undefined;
  forEachChunkIn(area, (key, { x, y, width, height }) => {
    const chunk = !hasTerrain && tiles.get(key);
    if (!chunk) return;
    const { palette, indices } = chunk;
    for (let index = 1, at = CELL_SIZE; at < palette.length; index++, at += CELL_SIZE) {
      if (palette[at] !== source) tileset = findById(map.tilesets, source = palette[at]);
      if (!tileset && findById(map.terrains, source)) hasTerrain = true;
      const word = palette[at + 1] & mask, gid = tileset ? number(tileset, word & INDEX_BITS) : 0;
      gids[index] = gid && gidOf(gid | word & ORIENTATION_BITS);
    }
    for (let row = y; row < y + height; row++) {
      const from = slotAt(x, row), to = (row - area.y) * area.width + x - area.x;
      for (let i = 0; i < width; i++) words[to + i] = gids[indices[from + i]];
    }
  });
  return hasTerrain ? null : { ...area, words };
}

/** `corner` is the grid's first cell. */
function chunked({ width, height, words }: Grid, corner: Point): Fields {
  const chunks = [], start = (at: number) => Math.floor(at / CHUNK_SIDE) * CHUNK_SIDE;
  let left = Infinity, right = -Infinity;
  for (let y = start(corner.y); y < corner.y + height; y += CHUNK_SIDE) {
    for (let x = start(corner.x); x < corner.x + width; x += CHUNK_SIDE) {
      const from = Math.max(0, x - corner.x), to = Math.min(width, x - corner.x + CHUNK_SIDE);
      const end = Math.min(height, y - corner.y + CHUNK_SIDE);
      let gids: Uint32Array | undefined;
      for (let row = Math.max(0, y - corner.y); row < end; row++) {
        const shift = (row + corner.y - y) * CHUNK_SIDE + corner.x - x;
        for (let column = from; column < to; column++) {
          const gid = words[row * width + column];
          if (gid !== 0) (gids ??= new Uint32Array(CHUNK_SIDE ** 2))[shift + column] = gid;
        }
      }
      if (!gids) continue;
      chunks.push({
        x,
        y,
        width: CHUNK_SIDE,
        height: CHUNK_SIDE,
        data: new Gids(gids, CHUNK_SIDE),
      });
      left = Math.min(left, x), right = Math.max(right, x + CHUNK_SIDE);
    }
  }
  if (chunks.length === 0) return { startx: 0, starty: 0, width: 0, height: 0, chunks };
  const top = chunks[0].y, bottom = chunks.at(-1)!.y + CHUNK_SIDE;
  return { startx: left, starty: top, width: right - left, height: bottom - top, chunks };
}
