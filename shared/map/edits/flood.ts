// Finding the cells that are like a given one: those joined to it, or all.
import { dequal } from "dequal/lite";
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

/** Goes on a chunk at a time, and yields about how much is done, from 0 to 1. */
export type Searching = Generator<number, Region>;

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

  /** The chunks that may hold a match. */
  candidates(): ChunkKey[] {
    if (this.#within) return [...this.#within.chunks.keys()];
    if (!this.matchesEmpty) return [...this.plane.keys()];
    const keys: ChunkKey[] = [];
    forEachChunkIn(this.area, (key) => void keys.push(key));
    return keys;
  }

  marks(key: ChunkKey): Uint8Array {
    const marks = new Uint8Array(CHUNK_CELLS), part = intersect(chunkRect(key), this.area);
    const allowed = this.#within?.chunks.get(key);
    if (!part || (this.#within && !allowed)) return marks;
    const chunk = this.plane.get(key);
    if (!chunk && !allowed && part.width * part.height === CHUNK_CELLS) {
      return marks.fill(+this.matchesEmpty);
    }
    const like = chunk && new Uint8Array(chunk.palette.length / CELL_SIZE)
      .map((_, index) => +this.#isLike(paletteCell(chunk, index)));
    for (let y = part.y; y < part.y + part.height; y++) {
      const from = slotAt(part.x, y), to = from + part.width | 0;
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
export function* sameCells(search: Search): Searching {
  const matcher = new Matcher(search), region = new Region();
  if (matcher.endless) throw noEdge();
  const keys = matcher.candidates();
  for (const [done, key] of keys.entries()) {
    const marks = matcher.marks(key);
    if (marks.includes(1)) region.chunks.set(key, marks);
    yield (done + 1) / keys.length;
  }
  return region;
}

/** Steps to the cells that share an edge, as x, y pairs, for each parity of x and y (x + 2y). */
function stepsOf({ orientation, staggerAxis, staggerIndex }: Settings): number[][][] {
  return [0, 1, 2, 3].map((parity) => {
    if (orientation === "orthogonal" || orientation === "isometric") {
      return [[1, 0], [-1, 0], [0, 1], [0, -1]];
    }
    const odd = (staggerAxis === "x" ? parity & 1 : parity >> 1) === 1;
    const lean = odd === (staggerIndex === "odd") ? 1 : -1;
    const steps = [[0, -1], [lean, -1], [0, 1], [lean, 1]];
    if (orientation === "hexagonal") steps.push([1, 0], [-1, 0]);
    return steps.map((step) => staggerAxis === "x" ? step.toReversed() : step);
  });
}

/** A chunk being flooded. Each of its rows is a number, with a bit for each column. */
interface Flooded extends Point {
  key: ChunkKey;
  marks: Uint8Array;
  /** Cells that match and have not been reached. */
  open: Int32Array;
  /** Reached cells whose neighbours are still to be looked at. */
  front: Int32Array;
  /** A bit for each row that has some of those. */
  frontRows: number;
}

const LAST = CHUNK_SIDE - 1, EVEN_COLUMNS = 0x55555555;

function rowsOf(marks: Uint8Array): Int32Array {
  const rows = new Int32Array(CHUNK_SIDE);
  if (!marks.includes(0)) return rows.fill(-1);
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    rows[slot >> CHUNK_SHIFT] |= marks[slot] << (slot & LAST);
  }
  return rows;
}

function clearRows(marks: Uint8Array, rows: Int32Array): Uint8Array {
  for (let row = 0; row < CHUNK_SIDE; row++) {
    for (let bits = rows[row]; bits !== 0; bits &= bits - 1) {
      marks[row << CHUNK_SHIFT | lowestBit(bits)] = 0;
    }
  }
  return marks;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Some cells of a row, with the open ones that are joined to them along it. */
function alongRow(cells: number, open: number): number {
  for (let last = 0; cells !== last; cells |= (cells << 1 | cells >>> 1) & open) last = cells;
  return cells;
}

/** The cells like the start that are joined to it, edge to edge. */
export function* floodFill(search: Search): Searching {
  const { settings } = search.map, matcher = new Matcher(search), steps = stepsOf(settings);
  const joinsAlongRows = steps.every((around) => around.filter(([, dy]) => dy === 0).length === 2);
  const chunks = new Map<ChunkKey, Flooded>(),
    reached = new Set<Flooded>(),
    waiting: Flooded[] = [];
  // Only where columns are staggered do the odd ones take other steps.
  const columns = dequal(steps[0], steps[1]) ? [-1] : [EVEN_COLUMNS, ~EVEN_COLUMNS];
  const { area } = matcher, inner = grow(area, -1);
  const mostChunks = Math.ceil(area.width / CHUNK_SIDE) * Math.ceil(area.height / CHUNK_SIDE);

  const chunkAt = (x: number, y: number): Flooded => {
    const key = chunkKeyAt(x, y);
    let chunk = chunks.get(key);
    if (chunk) return chunk;
    const marks = matcher.marks(key), front = new Int32Array(CHUNK_SIDE);
    chunk = { x: x & ~LAST, y: y & ~LAST, key, marks, open: rowsOf(marks), front, frontRows: 0 };
    chunks.set(key, chunk);
    return chunk;
  };
  /** The row is counted from `from`'s top, and may lie just outside it or in the chunk beside it. */
  const reach = (from: Flooded, beside: number, y: number, cells: number) => {
    if (cells === 0) return;
    const row = y & LAST;
    const chunk = row === y && beside === 0
      ? from
      : chunkAt(from.x + beside * CHUNK_SIDE, from.y + y);
    if ((cells &= chunk.open[row]) === 0) return;
    if (joinsAlongRows) cells = alongRow(cells, chunk.open[row]);
    if (chunk.frontRows === 0) waiting.push(chunk);
    chunk.open[row] &= ~cells;
    chunk.front[row] |= cells;
    chunk.frontRows |= 1 << row;
  };
  const spreadFrom = (chunk: Flooded, row: number) => {
    const front = chunk.front[row], y = chunk.y + row;
    chunk.front[row] = 0;
    if (matcher.endless) {
      const ends = [lowestBit(front), 31 - Math.clz32(front)];
      if (!ends.every((column) => contains(inner, chunk.x + column, y))) throw noEdge();
    }
    for (let odd = 0; odd < columns.length; odd++) {
      const cells = front & columns[odd], around = steps[odd | (row & 1) << 1];
      for (let i = 0; i < around.length; i++) {
        const dx = around[i][0], to = row + around[i][1];
        if (to !== row || !joinsAlongRows) reach(chunk, 0, to, dx < 0 ? cells >>> 1 : cells << dx);
        if (dx !== 0) reach(chunk, dx, to, dx < 0 ? cells << LAST : cells >>> LAST);
      }
    }
  };

  const { x, y } = search.start;
  reach(chunkAt(x, y), 0, y & LAST, 1 << (x & LAST));
  for (let chunk; (chunk = waiting.pop());) {
    if (!reached.has(chunk)) yield Math.min(1, reached.add(chunk).size / mostChunks);
    if (!settings.bounds) assertWorkable({ width: reached.size, height: CHUNK_CELLS });
    while (chunk.frontRows !== 0) {
      const row = lowestBit(chunk.frontRows);
      chunk.frontRows &= ~(1 << row);
      spreadFrom(chunk, row);
    }
  }
  const region = new Region();
  for (const { key, marks, open } of reached) {
    region.chunks.set(key, clearRows(marks, open));
    yield 1;
  }
  return region;
}
