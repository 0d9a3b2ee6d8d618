// Finding the cells that are like a given one: those joined to it, or all.
import { type Cell, sameCell } from "../cells/cell.ts";
import {
  CELL_SIZE,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIDE,
  type ChunkKey,
  chunkKeyAt,
  chunkRect,
  forEachChunkIn,
  paletteCell,
  slotAt,
} from "../cells/chunk.ts";
import { cellAt, type Plane, planeBounds } from "../cells/plane.ts";
import { Region } from "../cells/region.ts";
import { GroutError } from "../../error.ts";
import { findById } from "../records/record.ts";
import type { Layer, Settings } from "../records/schemas.ts";
import { contains, grow, intersect, type Point, type Rect, union } from "../rect.ts";
import { layerBounds, planesOf, type Snapshot } from "../snapshot.ts";
import { assertWorkable } from "./shapes.ts";

export interface Search {
  map: Snapshot;
  layer: Layer;
  start: Point;
  /** Looks no further than this. */
  within?: Region | null;
}

/** A terrain is alike whatever tile it shows, and a deleted terrain or tileset is as good as none. */
function likeness(map: Snapshot, start: Cell): (cell: Cell) => boolean {
  const isBlank = ({ source }: Cell) =>
    !findById(map.terrains, source) && !findById(map.tilesets, source);
  if (isBlank(start)) return isBlank;
  if (findById(map.terrains, start.source)) return ({ source }) => source === start.source;
  return (cell) => sameCell(cell, start);
}

/** Marks the cells of one chunk that are like the start. */
class Matcher {
  readonly plane: Plane;
  /** No cell outside it can match. */
  readonly area: Rect;
  /** Whether empty cells match on a map with no edge, so that `area` is only a rim round the rest. */
  readonly endless: boolean;
  readonly matchesEmpty: boolean;
  readonly #within: Region | null | undefined;
  readonly #isLike: (cell: Cell) => boolean;

  constructor({ map, layer, start, within }: Search) {
    this.plane = planesOf(map, layer.id).tiles;
    this.#within = within;
    this.#isLike = likeness(map, cellAt(this.plane, start.x, start.y));
    this.matchesEmpty = this.#isLike({ source: 0, data: 0, flags: 0 });
    this.endless = this.matchesEmpty && !within && !map.settings.bounds;
    this.area = this.endless
      ? grow(union(planeBounds(this.plane), { ...start, width: 1, height: 1 }), 2)
      : layerBounds(map, layer);
  }

  marks(key: ChunkKey): Uint8Array {
    const marks = new Uint8Array(CHUNK_CELLS), part = intersect(chunkRect(key), this.area);
    const allowed = this.#within?.chunks.get(key);
    if (!part || (this.#within && !allowed)) return marks;
    const chunk = this.plane.get(key);
    const like = chunk && Uint8Array.from(
      { length: chunk.palette.length / CELL_SIZE },
      (_, index) => +this.#isLike(paletteCell(chunk, index)),
    );
    for (let y = part.y; y < part.y + part.height; y++) {
      const from = slotAt(part.x, y), to = from + part.width;
      if (!chunk) marks.fill(+this.matchesEmpty, from, to);
      else for (let slot = from; slot < to; slot++) marks[slot] = like![chunk.indices[slot]];
    }
    if (allowed) { for (let slot = 0; slot < CHUNK_CELLS; slot++) marks[slot] &= allowed[slot]; }
    return marks;
  }
}

function noEdge(): GroutError {
  return new GroutError("That empty area has no edge. Enclose it, or select an area first.");
}

/** Every cell of the layer that is like the start. */
export function sameCells(search: Search): Region {
  const matcher = new Matcher(search), region = new Region();
  if (matcher.endless) throw noEdge();
  const visit = (key: ChunkKey) => {
    const marks = matcher.marks(key);
    if (marks.includes(1)) region.chunks.set(key, marks);
  };
  if (search.within) search.within.chunks.forEach((_, key) => visit(key));
  else if (matcher.matchesEmpty) forEachChunkIn(matcher.area, visit);
  else for (const key of [...matcher.plane.keys()]) visit(key);
  return region;
}

/** Steps to the cells that share an edge, as x, y pairs, for each parity of x and y (x + 2y). */
function stepsOf({ orientation, staggerAxis, staggerIndex }: Settings): number[][] {
  return [0, 1, 2, 3].map((parity) => {
    if (orientation === "orthogonal" || orientation === "isometric") {
      return [1, 0, -1, 0, 0, 1, 0, -1];
    }
    const odd = (staggerAxis === "x" ? parity & 1 : parity >> 1) === 1;
    const lean = odd === (staggerIndex === "odd") ? 1 : -1;
    const steps = [[0, -1], [lean, -1], [0, 1], [lean, 1]];
    if (orientation === "hexagonal") steps.push([1, 0], [-1, 0]);
    return steps.flatMap((step) => staggerAxis === "x" ? step.toReversed() : step);
  });
}

const RIM_SLOTS = Array.from({ length: CHUNK_CELLS }, (_, slot) => slot).filter((slot) =>
  [slot & (CHUNK_SIDE - 1), slot >> CHUNK_SHIFT].some((at) => at === 0 || at === CHUNK_SIDE - 1)
);

interface Flooded {
  /** Cells that match and have not been reached. */
  open: Uint8Array;
  reached: Uint8Array;
  /** Reached cells whose neighbours are still to be looked at. */
  front: number[];
  key: ChunkKey;
}

/** The cells like the start that are joined to it, edge to edge. */
export function floodFill(search: Search): Region {
  const matcher = new Matcher(search), steps = stepsOf(search.map.settings);
  const chunks = new Map<ChunkKey, Flooded>(), waiting: Flooded[] = [], region = new Region();
  const inner = grow(matcher.area, -1);

  const enter = (key: ChunkKey): Flooded => {
    const chunk = {
      open: matcher.marks(key),
      reached: new Uint8Array(CHUNK_CELLS),
      front: [],
      key,
    };
    chunks.set(key, chunk);
    return chunk;
  };
  const reach = (chunk: Flooded, slot: number) => {
    const isFirst = !region.chunks.has(chunk.key);
    if (chunk.front.length === 0) waiting.push(chunk);
    if (isFirst && !chunk.open.includes(0)) {
      // All of it matches, so only its rim leads anywhere new.
      [chunk.open, chunk.reached] = [chunk.reached, chunk.open];
      chunk.front = RIM_SLOTS.slice();
    } else {
      chunk.open[slot] = 0;
      chunk.reached[slot] = 1;
      chunk.front.push(slot);
    }
    if (!isFirst) return;
    region.chunks.set(chunk.key, chunk.reached);
    if (!search.map.settings.bounds) {
      assertWorkable({ width: region.chunks.size, height: CHUNK_CELLS });
    }
  };

  const { x, y } = search.start;
  let beside = enter(chunkKeyAt(x, y));
  if (beside.open[slotAt(x, y)]) reach(beside, slotAt(x, y));
  for (let chunk; (chunk = waiting.pop());) {
    const { open, reached, front } = chunk, { x: left, y: top } = chunkRect(chunk.key);
    for (let slot; (slot = front.pop()) !== undefined;) {
      const column = slot & (CHUNK_SIDE - 1), row = slot >> CHUNK_SHIFT;
      if (matcher.endless && !contains(inner, left + column, top + row)) throw noEdge();
      const around = steps[(column & 1) | (row & 1) << 1];
      for (let i = 0; i < around.length; i += 2) {
        const x = column + around[i], y = row + around[i + 1], next = slotAt(x, y);
        if (((x | y) >> CHUNK_SHIFT) !== 0) {
          const key = chunkKeyAt(left + x, top + y);
          if (beside.key !== key) beside = chunks.get(key) ?? enter(key);
          if (beside.open[next]) reach(beside, next);
        } else if (open[next]) {
          open[next] = 0;
          reached[next] = 1;
          front.push(next);
        }
      }
    }
  }
  return region;
}
