// From a tilemap to a tile layer's data, or to tile objects where it is not on the map's grid.
import { ROTATE } from "../../map/cells/cell.ts";
import type { Point } from "../../map/rect.ts";
import type { Tilemap } from "../tilemaps.ts";
import type { Fields } from "./document.ts";
import { gidOf, hexGidOf } from "./gids.ts";
import { Gids } from "./to-json.ts";
import type { Writing } from "./writing.ts";

const CHUNK_SIDE = 16;

/** `corner` is the tilemap's first cell in an infinite map, and null in any other. */
export function cellFields(writing: Writing, tilemap: Tilemap, corner: Point | null): Fields {
  const { width, height, words, turns } = tilemap;
  if (writing.map.settings.orientation !== "hexagonal") {
    for (let i = 0; i < words.length; i++) words[i] = gidOf(words[i]);
  } else {
    if (words.some((word) => word & ROTATE)) {
      writing.output.note("Tiled cannot turn a hexagonal tile by 90°, so such turns are left out.");
    }
    for (let i = 0; i < words.length; i++) words[i] = hexGidOf(words[i], turns?.[i] ?? 0);
  }
  return corner ? chunked(tilemap, corner) : { width, height, data: new Gids(words, width) };
}

function chunked({ width, height, words }: Tilemap, corner: Point): Fields {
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
