import { LIMITS } from "../../limits.ts";
import { contains, intersect, type Rect } from "../rect.ts";
import type { Cell } from "./cell.ts";

export const CHUNK_SHIFT = 5;
export const CHUNK_SIDE = 1 << CHUNK_SHIFT;
export const CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE;
/** Numbers a cell takes in a flat array: source, data, flags. */
export const CELL_SIZE = 3;

/** 32x32 cells as a palette and an index per cell. Never changed once made, so freely shared. */
export interface Chunk {
  /** `CELL_SIZE` numbers an entry. Entry 0 is all zero, and marks a cell that was not set. */
  readonly palette: Uint32Array;
  readonly indices: Uint8Array | Uint16Array;
}

/** A chunk's place, packed so that keys sort in row-major order. */
export type ChunkKey = number;

const KEY_SHIFT = 15;
const KEY_BIAS = 1 << (KEY_SHIFT - 1);

/** Every cell that a map can hold. */
export const WORLD: Rect = {
  x: -LIMITS.coordinate,
  y: -LIMITS.coordinate,
  width: 2 * LIMITS.coordinate,
  height: 2 * LIMITS.coordinate,
};

/** The key of the chunk that holds cell x, y. */
export function chunkKeyAt(x: number, y: number): ChunkKey {
  return (((y >> CHUNK_SHIFT) + KEY_BIAS) << KEY_SHIFT) | ((x >> CHUNK_SHIFT) + KEY_BIAS);
}

/** Where cell x, y lies in its chunk's `indices`. */
export function slotAt(x: number, y: number): number {
  return ((y & (CHUNK_SIDE - 1)) << CHUNK_SHIFT) | (x & (CHUNK_SIDE - 1));
}

export function chunkRect(key: ChunkKey): Rect {
  return {
    x: ((key & ((1 << KEY_SHIFT) - 1)) - KEY_BIAS) * CHUNK_SIDE,
    y: ((key >> KEY_SHIFT) - KEY_BIAS) * CHUNK_SIDE,
    width: CHUNK_SIDE,
    height: CHUNK_SIDE,
  };
}

/** Whether a number is the key of a chunk that a map can hold. */
export function isChunkKey(key: number): boolean {
  const { x, y } = chunkRect(key);
  return contains(WORLD, x, y);
}

/** Visits each chunk that an area touches, in row-major order, with the part of the area in it. */
export function forEachChunkIn(area: Rect, visit: (key: ChunkKey, part: Rect) => void): void {
  const inside = intersect(area, WORLD);
  if (!inside) return;
  const right = inside.x + inside.width, bottom = inside.y + inside.height;
  for (let y = inside.y, nextY; y < bottom; y = nextY) {
    nextY = Math.min(bottom, (y | (CHUNK_SIDE - 1)) + 1);
    for (let x = inside.x, nextX; x < right; x = nextX) {
      nextX = Math.min(right, (x | (CHUNK_SIDE - 1)) + 1);
      visit(chunkKeyAt(x, y), { x, y, width: nextX - x, height: nextY - y });
    }
  }
}

export function paletteCell({ palette }: Chunk, index: number): Cell {
  const at = index * CELL_SIZE;
  return { source: palette[at], data: palette[at + 1], flags: palette[at + 2] };
}

/** The box round the slots that pass a test, in the map's cells. */
export function slotBounds(key: ChunkKey, passes: (slot: number) => boolean): Rect | null {
  let columns = 0, rows = 0;
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    if (!passes(slot)) continue;
    columns |= 1 << (slot & (CHUNK_SIDE - 1));
    rows |= 1 << (slot >> CHUNK_SHIFT);
  }
  return spanBounds(key, columns, rows);
}

/** The box round a chunk's columns and rows, each given as a bit set. */
export function spanBounds(key: ChunkKey, columns: number, rows: number): Rect | null {
  if (columns === 0) return null;
  const { x, y } = chunkRect(key);
  const left = 31 - Math.clz32(columns & -columns), top = 31 - Math.clz32(rows & -rows);
  const width = 32 - Math.clz32(columns) - left, height = 32 - Math.clz32(rows) - top;
  return { x: x + left, y: y + top, width, height };
}

const TABLE_SIZE = CHUNK_CELLS * 4;
const table = new Uint16Array(TABLE_SIZE);
const usedBuckets = new Uint16Array(CHUNK_CELLS + 1);
const scratchPalette = new Uint32Array((CHUNK_CELLS + 1) * CELL_SIZE);
const scratchIndices = new Uint16Array(CHUNK_CELLS);

/**
 * Gives each distinct value among the listed slots of `values` a number from 1, in order of first
 * use. The arrays returned are reused by the next call; `numbers[i]` belongs to `slots[i]`.
 */
export function numberValues(
  values: Uint32Array,
  slots: ArrayLike<number>,
): { palette: Uint32Array; size: number; numbers: Uint16Array } {
  const palette = scratchPalette, numbers = scratchIndices;
  let size = 1, last = 0, lastSource = -1, lastData = -1, lastFlags = -1;
  for (let i = 0; i < slots.length; i++) {
    const from = slots[i] * CELL_SIZE;
    const source = values[from], data = values[from + 1], flags = values[from + 2];
    if (source !== lastSource || data !== lastData || flags !== lastFlags) {
      let bucket = Math.imul(source ^ Math.imul(data ^ (flags << 20), 0x85ebca6b), 0x9e3779b1) >>>
        20;
      for (; (last = table[bucket]) !== 0; bucket = (bucket + 1) & (TABLE_SIZE - 1)) {
        const at = last * CELL_SIZE;
        if (palette[at] === source && palette[at + 1] === data && palette[at + 2] === flags) break;
      }
      if (last === 0) {
        table[bucket] = last = size++;
        usedBuckets[last] = bucket;
        palette[last * CELL_SIZE] = source;
        palette[last * CELL_SIZE + 1] = data;
        palette[last * CELL_SIZE + 2] = flags;
      }
      lastSource = source, lastData = data, lastFlags = flags;
    }
    numbers[i] = last;
  }
  for (let i = 1; i < size; i++) table[usedBuckets[i]] = 0;
  return { palette, size, numbers };
}

/** Packs the listed slots of `values`, which holds `CELL_SIZE` numbers a slot. */
export function packChunk(values: Uint32Array, slots: ArrayLike<number>): Chunk {
  const { palette, size, numbers } = numberValues(values, slots);
  const indices = size <= 256 ? new Uint8Array(CHUNK_CELLS) : new Uint16Array(CHUNK_CELLS);
  for (let i = 0; i < slots.length; i++) indices[slots[i]] = numbers[i];
  return { palette: palette.slice(0, size * CELL_SIZE), indices };
}
