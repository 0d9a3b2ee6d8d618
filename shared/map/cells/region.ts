import { intersect, type Point, type Rect, union } from "../rect.ts";
import type { Cell } from "./cell.ts";
import {
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIDE,
  type ChunkKey,
  chunkKeyAt,
  chunkRect,
  forEachChunkIn,
  slotAt,
  slotBounds,
} from "./chunk.ts";
import { buildChunk, copySlot, type Plane } from "./plane.ts";

/** A set of cells of any shape: a selection, or what a tool is about to paint. */
export class Region {
  /** A byte a cell: 1 where it is in the region. */
  readonly chunks: Map<ChunkKey, Uint8Array> = new Map();

  static ofRect(rect: Rect): Region {
    return new Region().addRect(rect);
  }

  static ofPoints(points: Iterable<Point>): Region {
    const region = new Region();
    for (const { x, y } of points) region.add(x, y);
    return region;
  }

  #members(key: ChunkKey): Uint8Array {
    let members = this.chunks.get(key);
    if (!members) this.chunks.set(key, members = new Uint8Array(CHUNK_CELLS));
    return members;
  }

  has(x: number, y: number): boolean {
    return this.chunks.get(chunkKeyAt(x, y))?.[slotAt(x, y)] === 1;
  }

  add(x: number, y: number): void {
    this.#members(chunkKeyAt(x, y))[slotAt(x, y)] = 1;
  }

  addRect(rect: Rect): this {
    forEachChunkIn(rect, (key, { x, y, width, height }) => {
      const members = this.#members(key);
      for (let row = y; row < y + height; row++) {
        members.fill(1, slotAt(x, row), slotAt(x, row) + width);
      }
    });
    return this;
  }

  #combine(other: Region, keep: (mine: number, theirs: number) => number): Region {
    const result = new Region();
    for (const key of new Set([...this.chunks.keys(), ...other.chunks.keys()])) {
      const mine = this.chunks.get(key) ?? NONE, theirs = other.chunks.get(key) ?? NONE;
      const members = mine.map((member, slot) => keep(member, theirs[slot]));
      if (members.includes(1)) result.chunks.set(key, members);
    }
    return result;
  }

  union(other: Region): Region {
    return this.#combine(other, (mine, theirs) => mine | theirs);
  }

  intersection(other: Region): Region {
    return this.#combine(other, (mine, theirs) => mine & theirs);
  }

  difference(other: Region): Region {
    return this.#combine(other, (mine, theirs) => mine & ~theirs);
  }

  bounds(): Rect | null {
    let bounds: Rect | null = null;
    for (const [key, members] of this.chunks) {
      const covered = bounds && intersect(bounds, chunkRect(key));
      if (covered && covered.width * covered.height === CHUNK_CELLS) continue;
      const box = members.includes(0)
        ? slotBounds(key, (slot) => members[slot] === 1)
        : chunkRect(key);
      if (box) bounds = union(bounds, box);
    }
    return bounds;
  }

  forEach(visit: (x: number, y: number) => void): void {
    for (const [key, members] of this.chunks) {
      const { x, y } = chunkRect(key);
      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        if (members[slot]) visit(x + (slot & (CHUNK_SIDE - 1)), y + (slot >> CHUNK_SHIFT));
      }
    }
  }

  /** A patch that sets every cell of the region to one value. */
  filledWith({ source, data, flags }: Cell): Map<ChunkKey, Chunk> {
    const palette = Uint32Array.of(0, 0, 0, source, data, flags);
    const patch = new Map<ChunkKey, Chunk>();
    for (const [key, members] of this.chunks) patch.set(key, { palette, indices: members.slice() });
    return patch;
  }

  /** The cells of a plane that are set and lie in the region. */
  clip(plane: Plane): Map<ChunkKey, Chunk> {
    const clipped = new Map<ChunkKey, Chunk>();
    for (const [key, members] of this.chunks) {
      const whole = plane.get(key);
      if (!whole) continue;
      const chunk = !members.includes(0) ? whole : buildChunk((set) => {
        for (let slot = 0; slot < CHUNK_CELLS; slot++) {
          if (members[slot] && whole.indices[slot] !== 0) copySlot(whole, slot, set);
        }
      });
      if (chunk) clipped.set(key, chunk);
    }
    return clipped;
  }
}

const NONE = new Uint8Array(CHUNK_CELLS);
