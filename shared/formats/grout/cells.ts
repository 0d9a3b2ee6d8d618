// One plane of a layer, as people painted it. Equal planes give equal bytes.
import { ALL_FLAGS, TILE_BITS, USER_BITS } from "../../map/cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SIDE,
  type ChunkKey,
  chunkKeyAt,
  chunkRect,
  WORLD,
} from "../../map/cells/chunk.ts";
import { type Plane, type PlaneName, sortedKeys } from "../../map/cells/plane.ts";
import { contains } from "../../map/rect.ts";
import { type ByteReader, type ByteWriter, damaged } from "./bytes.ts";

/** Enough for the numbers from 0 to `count`, and dividing 32. */
function bitsPerCell(count: number): number {
  return [1, 2, 4, 8].find((bits) => count < 1 << bits) ?? 16;
}

const renumbered = new Int16Array(CHUNK_CELLS + 1);
const values = new Uint32Array(CHUNK_CELLS * CELL_SIZE);
const packed = new Uint32Array(CHUNK_CELLS / 2);

export function writePlane(out: ByteWriter, plane: Plane): void {
  for (const key of sortedKeys(plane)) {
    const chunk = plane.get(key);
    if (chunk) writeChunk(out, key, chunk);
  }
}

function writeChunk(out: ByteWriter, key: ChunkKey, { palette, indices }: Chunk): void {
  // A palette's order follows its history; here it follows first use.
  let count = 0;
  renumbered.fill(-1, 0, palette.length / CELL_SIZE);
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    const index = indices[slot], at = index * CELL_SIZE;
    if (renumbered[index] >= 0) continue;
    const isEmpty = (palette[at] | palette[at + 1] | palette[at + 2]) === 0;
    for (let i = 0; i < CELL_SIZE && !isEmpty; i++) values[count * CELL_SIZE + i] = palette[at + i];
    renumbered[index] = isEmpty ? 0 : ++count;
  }
  if (count === 0) return;
  const bits = bitsPerCell(count), size = CHUNK_CELLS * bits / 32;
  for (let i = 0, slot = 0; i < size; i++) {
    let word = 0;
    for (let shift = 0; shift < 32; shift += bits) word |= renumbered[indices[slot++]] << shift;
    packed[i] = word;
  }
  const { x, y } = chunkRect(key);
  out.ints(x, y, count);
  out.words(values, 0, count * CELL_SIZE);
  out.words(packed, 0, size);
}

export function readPlane(body: ByteReader, name: PlaneName): Plane {
  const plane = new Map<ChunkKey, Chunk>();
  while (!body.isDone) {
    const x = body.int(), y = body.int();
    if (!contains(WORLD, x, y) || (x | y) % CHUNK_SIDE !== 0 || plane.has(chunkKeyAt(x, y))) {
      throw damaged(`it has cells at ${x}, ${y}, where there can be none`);
    }
    plane.set(chunkKeyAt(x, y), readChunk(body, name));
  }
  return plane;
}

function readChunk(body: ByteReader, name: PlaneName): Chunk {
  const count = body.uint();
  if (count < 1 || count > CHUNK_CELLS) throw damaged(`a chunk claims ${count} kinds of cell`);
  const palette = new Uint32Array((count + 1) * CELL_SIZE);
  for (let at = CELL_SIZE; at < palette.length;) {
    const source = palette[at++] = body.uint(), data = palette[at++] = body.uint();
    const flags = palette[at++] = body.uint();
    const isValid = name === "tiles"
      ? source !== 0 && (data & ~TILE_BITS) === 0 && flags <= ALL_FLAGS
      : data !== 0 && (source | data & ~USER_BITS | flags) === 0;
    if (!isValid) throw damaged("a cell has a value that no cell can have");
  }
  const bits = bitsPerCell(count), mask = (1 << bits) - 1;
  const indices = bits < 16 ? new Uint8Array(CHUNK_CELLS) : new Uint16Array(CHUNK_CELLS);
  for (let slot = 0; slot < CHUNK_CELLS;) {
    const word = body.int();
    for (let shift = 0; shift < 32; shift += bits) {
      const index = word >>> shift & mask;
      if (index > count) throw damaged("a cell is missing from its chunk's palette");
      indices[slot++] = index;
    }
  }
  return { palette, indices };
}
