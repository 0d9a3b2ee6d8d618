import type { Id } from "../id.ts";
import { intersect, type Rect, union } from "../rect.ts";
import { type Cell, EMPTY } from "./cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIDE,
  type ChunkKey,
  chunkKeyAt,
  chunkRect,
  forEachChunkIn,
  packChunk,
  paletteCell,
  slotAt,
  slotBounds,
  WORLD,
} from "./chunk.ts";

/**
 * Sparse cells; a `Map<ChunkKey, Chunk>` is one. As a layer's content, a cell that was not set is
 * empty. As a patch to write, a cell that was not set is left alone and `EMPTY` erases.
 */
export interface Plane {
  get(key: ChunkKey): Chunk | undefined;
  keys(): Iterable<ChunkKey>;
  /** Where `get` is slow: a quick way to rule out that a chunk's cells name a source. */
  mayName?(key: ChunkKey, source: Id): boolean;
}

export type PlaneName = "tiles" | "bits";
export const PLANE_NAMES: readonly PlaneName[] = ["tiles", "bits"];
/** A layer's cells. User bits have their own plane, so tiles and bits never overwrite each other. */
export type Planes = Readonly<Record<PlaneName, Plane>>;

export const NO_CELLS: Plane = new Map();

export function cellAt(plane: Plane, x: number, y: number): Cell {
  const chunk = plane.get(chunkKeyAt(x, y));
  return chunk ? paletteCell(chunk, chunk.indices[slotAt(x, y)]) : EMPTY;
}

/** Visits each cell that is set, chunk by chunk in a fixed order. */
export function forEachCell(plane: Plane, visit: (x: number, y: number, cell: Cell) => void): void {
  for (const key of sortedKeys(plane)) {
    const chunk = plane.get(key);
    if (!chunk) continue;
    const { x, y } = chunkRect(key);
    const cells: Cell[] = [];
    for (let slot = 0; slot < CHUNK_CELLS; slot++) {
      const index = chunk.indices[slot];
      if (index === 0) continue;
      const cell = cells[index] ??= paletteCell(chunk, index);
      visit(x + (slot & (CHUNK_SIDE - 1)), y + (slot >> CHUNK_SHIFT), cell);
    }
  }
}

export function sortedKeys(plane: Plane): Uint32Array {
  return Uint32Array.from(plane.keys()).sort();
}

/** The box round the cells that are set. */
export function planeBounds(plane: Plane): Rect | null {
  let bounds: Rect | null = null;
  for (const key of plane.keys()) {
    const covered = bounds && intersect(bounds, chunkRect(key));
    if (covered && covered.width * covered.height === CHUNK_CELLS) continue;
    const chunk = plane.get(key);
    const box = chunk && slotBounds(key, (slot) => chunk.indices[slot] !== 0);
    if (box) bounds = union(bounds, box);
  }
  return bounds;
}

export function namesSource(plane: Plane, source: Id): boolean {
  const isSource = (value: number, at: number) => value === source && at % CELL_SIZE === 0;
  return [...plane.keys()].some((key) =>
    plane.mayName?.(key, source) !== false && plane.get(key)?.palette.some(isSource)
  );
}

/** The tilesets and terrains that a plane's cells name. */
export function planeSources(plane: Plane): Set<Id> {
  const sources = new Set<Id>();
  for (const key of plane.keys()) {
    const palette = plane.get(key)?.palette ?? [];
    for (let at = CELL_SIZE; at < palette.length; at += CELL_SIZE) sources.add(palette[at]);
  }
  sources.delete(0);
  return sources;
}

/** Sets one cell of the chunk being built. */
export type SetCell = (x: number, y: number, source: Id, data: number, flags: number) => void;

class Draft {
  #values = new Uint32Array(CHUNK_CELLS * CELL_SIZE);
  #isSet = new Uint8Array(CHUNK_CELLS);
  #slots = new Uint16Array(CHUNK_CELLS);
  #count = 0;

  readonly set: SetCell = (x, y, source, data, flags) => {
    const slot = slotAt(x, y), at = slot * CELL_SIZE, values = this.#values;
    values[at] = source;
    values[at + 1] = data;
    values[at + 2] = flags;
    if (this.#isSet[slot] === 0) this.#slots[this.#count++] = slot;
    this.#isSet[slot] = 1;
  };

  take(): Chunk | undefined {
    const slots = this.#slots.subarray(0, this.#count);
    this.#count = 0;
    this.#isSet.fill(0);
    return slots.length > 0 ? packChunk(this.#values, slots) : undefined;
  }
}

const spareDrafts: Draft[] = [];

/** Makes one chunk of the cells that `fill` sets. */
export function buildChunk(fill: (set: SetCell) => void): Chunk | undefined {
  const draft = spareDrafts.pop() ?? new Draft();
  fill(draft.set);
  spareDrafts.push(draft);
  return draft.take();
}

/** The quick way to make a large plane: `visit` calls `set` for the cell it is given, or does not. */
export function buildPlane(
  area: Rect,
  visit: (x: number, y: number, set: SetCell) => void,
): Map<ChunkKey, Chunk> {
  const plane = new Map<ChunkKey, Chunk>();
  forEachChunkIn(area, (key, { x: left, y: top, width, height }) => {
    const chunk = buildChunk((set) => {
      for (let y = top; y < top + height; y++) {
        for (let x = left; x < left + width; x++) visit(x, y, set);
      }
    });
    if (chunk) plane.set(key, chunk);
  });
  return plane;
}

/** Makes a plane of scattered cells, given in any order. The last value given for a cell wins. */
export class PlaneBuilder {
  #pending = new Map<ChunkKey, { slots: number[]; cells: Cell[] }>();

  set(x: number, y: number, cell: Cell): void {
    if (!(x >= WORLD.x && x < -WORLD.x && y >= WORLD.y && y < -WORLD.y)) return;
    const key = chunkKeyAt(x, y);
    let chunk = this.#pending.get(key);
    if (!chunk) this.#pending.set(key, chunk = { slots: [], cells: [] });
    chunk.slots.push(slotAt(x, y));
    chunk.cells.push(cell);
  }

  build(): Map<ChunkKey, Chunk> {
    const plane = new Map<ChunkKey, Chunk>();
    for (const [key, { slots, cells }] of this.#pending) {
      const chunk = buildChunk((set) =>
        cells.forEach(({ source, data, flags }, i) =>
          set(slots[i], slots[i] >> CHUNK_SHIFT, source, data, flags)
        )
      );
      plane.set(key, chunk!);
    }
    return plane;
  }
}

/** Copies the cell at a slot of a chunk into the chunk being built. */
export function copySlot(chunk: Chunk | undefined, slot: number, set: SetCell): void {
  const at = chunk ? chunk.indices[slot] * CELL_SIZE : 0, y = slot >> CHUNK_SHIFT;
  if (!chunk) set(slot, y, 0, 0, 0);
  else set(slot, y, chunk.palette[at], chunk.palette[at + 1], chunk.palette[at + 2]);
}

/** How a plane would look with a patch written on it. Chunks are merged when first read. */
export function overlay(base: Plane, patch: Plane): Plane {
  const merged = new Map<Chunk, { under: Chunk | undefined; chunk: Chunk | undefined }>();
  return {
    keys: () => new Set([...base.keys(), ...patch.keys()]),
    get(key) {
      const over = patch.get(key), under = base.get(key);
      if (!over || !under || !over.indices.includes(0)) return over ?? under;
      const known = merged.get(over);
      if (known?.under === under) return known.chunk;
      const chunk = buildChunk((set) => {
        for (let slot = 0; slot < CHUNK_CELLS; slot++) {
          const from = over.indices[slot] !== 0 ? over : under;
          if (from.indices[slot] !== 0) copySlot(from, slot, set);
        }
      });
      merged.set(over, { under, chunk });
      return chunk;
    },
  };
}

/** The patch that turns one plane into another. It sets just the cells that differ. */
export function planeDifference(from: Plane, to: Plane): Map<ChunkKey, Chunk> {
  const patch = new Map<ChunkKey, Chunk>();
  for (const key of new Set([...from.keys(), ...to.keys()])) {
    const old = from.get(key), wanted = to.get(key);
    if (old === wanted) continue;
    const chunk = !old ? wanted : buildChunk((set) => {
      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        if (slotDiffers(old, wanted, slot)) copySlot(wanted, slot, set);
      }
    });
    if (chunk) patch.set(key, chunk);
  }
  return patch;
}

const UNSET: Chunk = { palette: new Uint32Array(CELL_SIZE), indices: new Uint8Array(CHUNK_CELLS) };

export function slotDiffers(a: Chunk | undefined, b: Chunk | undefined, slot: number): boolean {
  const { palette: p, indices: i } = a ?? UNSET, { palette: q, indices: j } = b ?? UNSET;
  const at = i[slot] * CELL_SIZE, other = j[slot] * CELL_SIZE;
  return p[at] !== q[other] || p[at + 1] !== q[other + 1] || p[at + 2] !== q[other + 2];
}

/** The cells of a plane that lie in an area. */
export function clipPlane(plane: Plane, area: Rect): Map<ChunkKey, Chunk> {
  const clipped = new Map<ChunkKey, Chunk>();
  for (const key of plane.keys()) {
    const part = intersect(area, chunkRect(key));
    const whole = part ? plane.get(key) : undefined;
    if (!part || !whole) continue;
    const chunk = part.width * part.height === CHUNK_CELLS ? whole : buildChunk((set) => {
      for (let y = part.y; y < part.y + part.height; y++) {
        for (let x = part.x; x < part.x + part.width; x++) {
          if (whole.indices[slotAt(x, y)] !== 0) copySlot(whole, slotAt(x, y), set);
        }
      }
    });
    if (chunk) clipped.set(key, chunk);
  }
  return clipped;
}
