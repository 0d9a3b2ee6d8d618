// What a brush leaves on a region.
import { bitsCell, type Cell, EMPTY, USER_BITS } from "../cells/cell.ts";
import { CELL_SIZE, CHUNK_CELLS, CHUNK_SHIFT } from "../cells/chunk.ts";
import { buildChunk, cellAt, type Plane } from "../cells/plane.ts";
import type { Region } from "../cells/region.ts";
import type { Point, Rect } from "../rect.ts";
import { lazyPlane, patchOver } from "./patches.ts";

/** Cells in row-major order. An empty cell leaves the map as it is. */
export interface Pattern {
  width: number;
  height: number;
  cells: readonly Cell[];
}

export function patternOf(plane: Plane, { x, y, width, height }: Rect): Pattern {
  const cells = Array.from({ length: width * height }, (_, i) => {
    const cell = cellAt(plane, x + i % width, y + Math.floor(i / width));
    return cell.source ? cell : EMPTY;
  });
  return { width, height, cells };
}

/** Covers a region with copies of a pattern, one of which has its corner at `origin`. */
export function repeatPattern(region: Region, pattern: Pattern, origin: Point): Plane {
  const { width, height, cells } = pattern;
  if (cells.length === 1 && cells[0].source) return region.filledWith(cells[0]);
  return patchOver(region, (x, y, set) => {
    const column = ((x - origin.x) % width + width) % width;
    const row = ((y - origin.y) % height + height) % height;
    const { source, data, flags } = cells[row * width + column];
    if (source) set(x, y, source, data, flags);
  });
}

/** In [0, 1). It depends on the place and not on the order of asking, so a preview comes true. */
function chance(x: number, y: number, seed: number): number {
  let hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y + seed, 0x85ebca6b) ^ seed;
  hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
  hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** Gives a share of a region's cells (`density`, 0 to 1) one of a pattern's cells at random. */
export function scatterPattern(
  region: Region,
  pattern: Pattern,
  density: number,
  seed: number,
): Plane {
  const choices = pattern.cells.filter(({ source }) => source !== 0);
  return patchOver(region, (x, y, set) => {
    const cell = choices[Math.floor(chance(x, y, seed) / density * choices.length)];
    if (cell) set(x, y, cell.source, cell.data, cell.flags);
  });
}

/** Turns some user bits on or off in a region, and keeps the others. */
export function switchBits(region: Region, plane: Plane, bits: number, on: boolean): Plane {
  const { data: switched } = bitsCell(bits);
  return lazyPlane(region.chunks, (key) => {
    const members = region.chunks.get(key)!, old = plane.get(key);
    return buildChunk((set) => {
      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        if (!members[slot]) continue;
        const word = old ? old.palette[old.indices[slot] * CELL_SIZE + 1] : 0;
        set(slot, slot >> CHUNK_SHIFT, 0, (on ? word | switched : word & ~switched) & USER_BITS, 0);
      }
    });
  });
}
