// Moving, turning and rescaling planes and regions, chunk by chunk.
import type { Cell } from "../cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SIDE,
  type ChunkKey,
  chunkRect,
  forEachChunkIn,
  paletteCell,
  slotAt,
} from "../cells/chunk.ts";
import { buildChunk, type Plane } from "../cells/plane.ts";
import { Region } from "../cells/region.ts";
import type { Point } from "../rect.ts";
import { lazyPlane } from "./patches.ts";
import { inverse, type Placement, placePoint, placeRect } from "./turn.ts";

function placedKeys(keys: Iterable<ChunkKey>, placement: Placement): Set<ChunkKey> {
  const placed = new Set<ChunkKey>();
  for (const key of keys) {
    forEachChunkIn(placeRect(placement, chunkRect(key)), (key) => placed.add(key));
  }
  return placed;
}

/** `length` slots of chunk `source` from `from` on, which land at `to`, `to + step`, and so on. */
type VisitRun = (source: ChunkKey, from: number, length: number, to: number, step: number) => void;

/** Visits the runs of cells that a placement brings into one chunk. */
function forEachRunInto(key: ChunkKey, placement: Placement, visit: VisitRun): void {
  const [a, b, c, d] = placement.matrix;
  const step = a + b * CHUNK_SIDE, rowStep = c + d * CHUNK_SIDE;
  forEachChunkIn(placeRect(inverse(placement), chunkRect(key)), (source, part) => {
    const { x, y } = placePoint(placement, { x: part.x + 0.5, y: part.y + 0.5 });
    const to = slotAt(Math.floor(x), Math.floor(y));
    for (let row = 0; row < part.height; row++) {
      visit(source, slotAt(part.x, part.y + row), part.width, to + row * rowStep, step);
    }
  });
}

/** The plane must not change afterwards, as its chunks are read only when needed. */
export function placePlane(plane: Plane, placement: Placement): Plane {
  return lazyPlane(
    placedKeys(plane.keys(), placement),
    (key) =>
      buildChunk((set) =>
        forEachRunInto(key, placement, (source, from, length, to, step) => {
          const chunk = plane.get(source);
          if (!chunk) return;
          const { palette, indices } = chunk;
          for (let i = 0, slot = to; i < length; i++, slot += step) {
            const at = indices[from + i] * CELL_SIZE;
            if (at !== 0) {
              set(slot, slot / CHUNK_SIDE, palette[at], palette[at + 1], palette[at + 2]);
            }
          }
        })
      ),
  );
}

export function placeRegion(region: Region, placement: Placement): Region {
  const placed = new Region();
  for (const key of placedKeys(region.chunks.keys(), placement)) {
    const members = new Uint8Array(CHUNK_CELLS);
    forEachRunInto(key, placement, (source, from, length, to, step) => {
      const old = region.chunks.get(source);
      if (old) { for (let i = 0; i < length; i++) members[to + i * step] = old[from + i]; }
    });
    if (members.includes(1)) placed.chunks.set(key, members);
  }
  return placed;
}

/** Replaces each cell that is set. It looks at each chunk's palette, and not at its cells. */
export function mapCells(plane: Plane, change: (cell: Cell) => Cell): Plane {
  return lazyPlane(new Set(plane.keys()), (key): Chunk | undefined => {
    const chunk = plane.get(key);
    if (!chunk) return undefined;
    const palette = chunk.palette.slice();
    for (let index = 1; index * CELL_SIZE < palette.length; index++) {
      const { source, data, flags } = change(paletteCell(chunk, index));
      palette.set([source, data, flags], index * CELL_SIZE);
    }
    return { palette, indices: chunk.indices };
  });
}

/** The cells of another size whose centres lie in a region. */
export function scaleRegion(region: Region, scale: Point): Region {
  if (scale.x === 1 && scale.y === 1) return region;
  const scaled = new Region();
  region.forEach((x, y) => {
    const left = Math.ceil(x * scale.x - 0.5), top = Math.ceil(y * scale.y - 0.5);
    const width = Math.ceil((x + 1) * scale.x - 0.5) - left;
    scaled.addRect({ x: left, y: top, width, height: Math.ceil((y + 1) * scale.y - 0.5) - top });
  });
  return scaled;
}
