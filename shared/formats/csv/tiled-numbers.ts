// The numbers of a CSV that Tiled exported: a tile's id with its flips, as a signed 32-bit number.
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Extra } from "../../map/records/fields.ts";
import { orientationBits, orientationOf } from "../../picture/orientation.ts";

const HORIZONTAL = 1 << 31, VERTICAL = 1 << 30, DIAGONAL = 1 << 29;
export const FLIPS = HORIZONTAL | VERTICAL | DIAGONAL;
export const NO_TILE = -1;

/** Marks a map that was read with these numbers, so that it is written with them. */
export const TILED_NUMBERS: Extra = { csv: { numbers: "tiled" } };

export function wordOf(number: number): number {
  if (number === NO_TILE) return 0;
  const has = (flip: number) => (number & flip) !== 0;
  const turn = has(FLIPS) ? orientationBits(has(HORIZONTAL), has(VERTICAL), has(DIAGONAL)) : 0;
  return turn | (number & INDEX_BITS) + 1;
}

/** `id` is the tile's place in its sheet. */
export function numberOf(word: number, id: number): number {
  const { horizontal, vertical, diagonal } = orientationOf(word);
  return id | (horizontal ? HORIZONTAL : 0) | (vertical ? VERTICAL : 0) | (diagonal ? DIAGONAL : 0);
}
