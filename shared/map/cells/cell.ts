import type { Id } from "../id.ts";

// A cell's 32-bit data word, in GameMaker's layout. Mirror applies first, then flip, then rotate.
export const INDEX_BITS = 0x7ffff;
export const MIRROR = 0x10000000;
export const FLIP = 0x20000000;
/** 90° clockwise. */
export const ROTATE = 0x40000000;
export const ORIENTATION_BITS = MIRROR | FLIP | ROTATE;
/** Bits 19-27 and 31. They live in a layer's `bits` plane, and the rest in its `tiles` plane. */
export const USER_BITS = 0x8ff80000;
export const TILE_BITS = INDEX_BITS | ORIENTATION_BITS;
export const ALL_BITS = 0xffffffff;

/** A terrain cell that always shows the tile in its data. */
export const PINNED = 1;
/** A terrain cell that shows the tile in its data while that tile fits the neighbourhood. */
export const PREFERRED = 2;
/** On a hexagonal map, turned 60° clockwise after mirror and flip. Adds to `HEX_120`. */
export const HEX_60 = 4;
export const HEX_120 = 8;
export const ALL_FLAGS = 0x7f;

/** What someone meant by a cell. In the `bits` plane, only `data` is used. */
export interface Cell {
  /** A tileset or a terrain; 0 is empty. */
  readonly source: Id;
  readonly data: number;
  readonly flags: number;
}

export const EMPTY: Cell = { source: 0, data: 0, flags: 0 };

export function terrainCell(terrain: Id): Cell {
  return { source: terrain, data: 0, flags: 0 };
}

export function tileCell(tileset: Id, word: number, flags = 0): Cell {
  return { source: tileset, data: word & TILE_BITS, flags };
}

export function bitsCell(word: number): Cell {
  return { source: 0, data: (word & USER_BITS) >>> 0, flags: 0 };
}

export function sameCell(a: Cell, b: Cell): boolean {
  return a.source === b.source && a.data === b.data && a.flags === b.flags;
}
