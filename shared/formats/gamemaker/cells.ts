// Between a room layer's words and a layer's cells.
import * as v from "valibot";
import { isCornerTerrain } from "../../autotile/resolve.ts";
import { blobMask, E, N, NE, NW, S, SE, SW, W } from "../../autotile/masks.ts";
import {
  INDEX_BITS,
  ORIENTATION_BITS,
  PINNED,
  TILE_BITS,
  USER_BITS,
} from "../../map/cells/cell.ts";
import { buildPlane, type Planes } from "../../map/cells/plane.ts";
import type { Extra } from "../../map/records/fields.ts";
import type { Layer } from "../../map/records/schemas.ts";
import type { Rect } from "../../map/rect.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import { compress, expand } from "./tile-data.ts";
import type { LoadedTileSet } from "./tile-sets.ts";

/** GameMaker sets it on cells that were never painted, where a parent room's tile shows. */
export const INHERIT = 0x80000000;

const AROUND = [
  [N, 0, -1],
  [NE, 1, -1],
  [E, 1, 0],
  [SE, 1, 1],
  [S, 0, 1],
  [SW, -1, 1],
  [W, -1, 0],
  [NW, -1, -1],
];

/**
 * Tiles of a 47-tile auto tile set become its terrain, pinned where the resolver would pick another
 * tile. Those of a 16-tile set stay tiles, as a corner terrain is drawn half a cell off.
 */
export function planesOfWords(
  { width, height, words }: NumberGrid,
  { tileset, terrains }: LoadedTileSet,
  bounds: Rect,
): Planes {
  const blobs = terrains.filter((terrain) => !isCornerTerrain(terrain)).map((terrain) => ({
    ...terrain,
    tileFor: new Map(terrain.cases.map(({ mask, variants }) => [mask, variants[0].data])),
  }));
  /** For each index, which of `blobs` has it, from 1. */
  const owners = new Uint16Array(blobs.length > 0 ? INDEX_BITS + 1 : 0);
  blobs.forEach(({ tileFor }, at) =>
    tileFor.forEach((tile) => owners[tile & INDEX_BITS] ||= at + 1)
  );

  const maskAt = (x: number, y: number, owner: number) => {
    let around = 0;
    for (const step of AROUND) {
      const nx = x + step[1], ny = y + step[2];
      const counts = nx < 0 || ny < 0 || nx >= bounds.width || ny >= bounds.height
        ? blobs[owner - 1].outside === "filled"
        : nx < width && ny < height && owners[words[ny * width + nx] & INDEX_BITS] === owner;
      if (counts) around |= step[0];
    }
    return blobMask(around);
  };
  const area = { x: 0, y: 0, width, height };
  const tiles = buildPlane(area, (x, y, set) => {
    const tile = words[y * width + x] & TILE_BITS, index = tile & INDEX_BITS;
    if (index === 0) return;
    const owner = blobs.length > 0 ? owners[index] : 0;
    if (owner === 0) return set(x, y, tileset.id, tile, 0);
    const { id, tileFor } = blobs[owner - 1];
    if (tileFor.get(maskAt(x, y, owner)) === tile) set(x, y, id, 0, 0);
    else set(x, y, id, tile, PINNED);
  });
  const bits = buildPlane(area, (x, y, set) => {
    const user = words[y * width + x] & USER_BITS;
    if (user !== 0) set(x, y, 0, user >>> 0, 0);
  });
  return { tiles, bits };
}

/**
 * The marks that GameMaker left on empty cells, as runs. An empty cell has no room for a turn, and
 * its `INHERIT` must not pass to a tile painted there later.
 */
export function emptyCellMarks({ width, height, words }: NumberGrid): Extra {
  const marks = words.map((word) => word & INDEX_BITS ? 0 : word & (ORIENTATION_BITS | INHERIT));
  return marks.some(Boolean) ? { emptyCells: { width, height, runs: compress(marks) } } : {};
}

const size = v.pipe(v.number(), v.integer(), v.minValue(0));
const marked = v.object({
  emptyCells: v.object({
    width: size,
    height: size,
    runs: v.array(v.pipe(v.number(), v.integer())),
  }),
});

/** Puts the marks of `emptyCellMarks` back, unless the room's layer has shrunk since. */
export function restoreMarks(layer: Layer, { width, height, words }: NumberGrid): void {
  const { success, output } = v.safeParse(marked, layer.extra.gamemaker);
  if (!success || output.emptyCells.width > width || output.emptyCells.height > height) return;
  const { width: columns, height: rows, runs } = output.emptyCells;
  expand(runs, columns * rows)?.forEach((mark, at) => {
    const cell = Math.floor(at / columns) * width + at % columns;
    if (words[cell] & INDEX_BITS) words[cell] &= ~(mark & INHERIT);
    else words[cell] |= mark & ORIENTATION_BITS;
  });
}
