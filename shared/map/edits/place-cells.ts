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
import type { Plane } from "../cells/plane.ts";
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

const scratchPalette = new Uint32Array((CHUNK_CELLS + 1) * CELL_SIZE);
/** The new index of each entry in the palette of the chunk being read, or 0 until it is used. */
const renumbered = new Uint16Array(CHUNK_CELLS + 1);

/** Joins the palettes of up to four chunks as they are, which is quicker than merging them. */
function gatherChunk(plane: Plane, key: ChunkKey, placement: Placement): Chunk | undefined {
  const sources = new Map<ChunkKey, Chunk | undefined>();
  // Read first, as a lazy plane may use the scratch arrays too.
  forEachChunkIn(
    placeRect(inverse(placement), chunkRect(key)),
    (source) => sources.set(source, plane.get(source)),
  );
  const gathered = new Uint16Array(CHUNK_CELLS);
  let size = 1, current: ChunkKey | undefined;
  forEachRunInto(key, placement, (source, from, length, to, step) => {
    const chunk = sources.get(source);
    if (!chunk) return;
    const { palette, indices } = chunk;
    if (source !== current) renumbered.fill(0, 0, palette.length / CELL_SIZE);
    current = source;
    for (let i = 0; i < length; i++) {
      const index = indices[from + i];
      if (index !== 0 && renumbered[index] === 0) {
        for (let part = 0; part < CELL_SIZE; part++) {
          scratchPalette[size * CELL_SIZE + part] = palette[index * CELL_SIZE + part];
        }
        renumbered[index] = size++;
      }
      gathered[to + i * step] = renumbered[index];
    }
  });
  return size > 1
    ? { palette: scratchPalette.slice(0, size * CELL_SIZE), indices: gathered }
    : undefined;
}

/** The plane must not change afterwards, as its chunks are read only when needed. */
export function placePlane(plane: Plane, placement: Placement): Plane {
  return lazyPlane(
    placedKeys(plane.keys(), placement),
    (key) => gatherChunk(plane, key, placement),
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
      const at = index * CELL_SIZE;
      palette[at] = source, palette[at + 1] = data, palette[at + 2] = flags;
    }
    return { palette, indices: chunk.indices };
  });
}

/** The cells of another size whose centres lie in a region. */
export function scaleRegion(region: Region, scale: Point): Region {
  if (scale.x === 1 && scale.y === 1) return region;
  const scaled = new Region();
  const add = (x: number, y: number, width: number, height: number) => {
    const left = Math.ceil(x * scale.x - 0.5), right = Math.ceil((x + width) * scale.x - 0.5);
    const top = Math.ceil(y * scale.y - 0.5), bottom = Math.ceil((y + height) * scale.y - 0.5);
    scaled.addRect({ x: left, y: top, width: right - left, height: bottom - top });
  };
  for (const [key, members] of region.chunks) {
    const { x, y } = chunkRect(key);
    if (!members.includes(0)) add(x, y, CHUNK_SIDE, CHUNK_SIDE);
    else {members.forEach((is, slot) =>
        is && add(x + slot % CHUNK_SIDE, y + Math.floor(slot / CHUNK_SIDE), 1, 1)
      );}
  }
  return scaled;
}
