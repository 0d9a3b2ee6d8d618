// The one resolver: from what people meant to the tiles that follow from it.
import { INDEX_BITS, PINNED, PREFERRED, USER_BITS } from "../map/cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  CHUNK_SIDE,
  forEachChunkIn,
  slotAt,
} from "../map/cells/chunk.ts";
import { cellAt } from "../map/cells/plane.ts";
import type { Id } from "../map/id.ts";
import { findById } from "../map/records/record.ts";
import type { Layer, Terrain, Tileset } from "../map/records/schemas.ts";
import { grow, intersect, type Rect } from "../map/rect.ts";
import { layerBounds, planesOf, type Snapshot } from "../map/snapshot.ts";
import { casesOf, layoutOf } from "./cases.ts";
import { MASK_OF } from "./masks.ts";
import { markSources, planesSeenBy } from "./neighbours.ts";
import { VariantPicker } from "./variants.ts";

/** A tile for each cell of an area, row-major. */
export interface Tiles {
  /** 0 where nothing is drawn. */
  tilesets: Uint32Array;
  /** Whole words before any mask: index, orientation, and painted and default user bits. */
  words: Uint32Array;
}

export interface Resolved extends Tiles {
  area: Rect;
  /** The tileset or terrain that each cell was painted with; 0 if empty or that has been deleted. */
  sources: Uint32Array;
  /** Each cell's flags. */
  flags: Uint8Array;
  /**
   * The tiles of each corner terrain in the area, in the terrains' order, drawn above the rest. The
   * tile at x, y is centred on that cell's top-left corner, so they run one past the map's bounds.
   */
  duals: (Tiles & { terrain: Terrain })[];
}

/** The cells whose tiles can change when those in `changed` do. */
export function affectedArea(changed: Rect): Rect {
  return grow(changed, 1);
}

/** Whether a change on one layer can change tiles on the others. */
export function layersAffectEachOther(map: Snapshot): boolean {
  return map.terrains.some(({ looksAt }) => looksAt === "every-layer");
}

export function isCornerTerrain(terrain: Terrain): boolean {
  return layoutOf(terrain).kind === "corner16";
}

/** A pure function of the map: the order in which cells were painted plays no part. */
export function resolveArea(map: Snapshot, layer: Layer, area: Rect): Resolved {
  // One block of memory, as asking for it is much of the cost of a small area.
  const size = area.width * area.height, memory = new ArrayBuffer(size * 13);
  const out: Resolved = {
    area,
    tilesets: new Uint32Array(memory, 0, size),
    words: new Uint32Array(memory, size * 4, size),
    sources: new Uint32Array(memory, size * 8, size),
    flags: new Uint8Array(memory, size * 12, size),
    duals: [],
  };
  const job: Job = { map, layer, bounds: layerBounds(map, layer), out };
  const { tiles, bits } = planesOf(map, layer.id);
  const inside = intersect(area, job.bounds);
  if (inside) {
    forEachChunkIn(inside, (key, part) => {
      const chunk = tiles.get(key), painted = bits.get(key);
      if (chunk) resolveChunk(job, chunk, part);
      if (painted) addPaintedBits(out, painted, part);
    });
  }
  for (const terrain of map.terrains) if (isCornerTerrain(terrain)) resolveCorners(job, terrain);
  addDefaultBits(map, out);
  for (const dual of out.duals) addDefaultBits(map, dual);
  return out;
}

interface Job {
  map: Snapshot;
  layer: Layer;
  bounds: Rect;
  out: Resolved;
}

function offsetIn(area: Rect, x: number, y: number): number {
  return (y - area.y) * area.width + x - area.x;
}

// What each palette entry of the chunk in hand stands for.
const entrySources = new Uint32Array(CHUNK_CELLS + 1);
const entryTilesets = new Uint32Array(CHUNK_CELLS + 1);
const entryWords = new Uint32Array(CHUNK_CELLS + 1);
const entryFlags = new Uint32Array(CHUNK_CELLS + 1);
/** Which cells in and round the part in hand count as neighbours. */
const marks = new Uint8Array((CHUNK_SIDE + 2) ** 2);

function resolveChunk(job: Job, chunk: Chunk, part: Rect): void {
  const { map, out } = job, { palette } = chunk;
  const terrains = new Set<Terrain>();
  let source = -1, tileset: Tileset | undefined, terrain: Terrain | undefined;
  let anyWords = 0, anyFlags = 0;
  for (let index = 0, at = 0; at < palette.length; index++, at += CELL_SIZE) {
    if (palette[at] !== source) {
      source = palette[at];
      tileset = findById(map.tilesets, source);
      terrain = tileset ? undefined : findById(map.terrains, source);
      if (terrain) terrains.add(terrain);
    }
    entrySources[index] = tileset || terrain ? source : 0;
    anyWords |= entryTilesets[index] = tileset ? source : 0;
    anyWords |= entryWords[index] = tileset ? palette[at + 1] : (terrain?.bits ?? 0) & USER_BITS;
    anyFlags |= entryFlags[index] = palette[at + 2];
  }
  spread(entrySources, chunk, part, out.sources, out.area);
  if (anyWords) spread(entryTilesets, chunk, part, out.tilesets, out.area);
  if (anyWords) spread(entryWords, chunk, part, out.words, out.area);
  if (anyFlags) spread(entryFlags, chunk, part, out.flags, out.area);
  for (const terrain of terrains) {
    if (!isCornerTerrain(terrain)) resolveTerrain(job, terrain, chunk, part);
  }
}

/** Gives each cell of a part of a chunk the number that belongs to its palette entry. */
function spread(
  byEntry: Uint32Array,
  { indices }: Chunk,
  { x, y, width, height }: Rect,
  cells: Uint32Array | Uint8Array,
  area: Rect,
): void {
  for (let row = y; row < y + height; row++) {
    const from = slotAt(x, row), to = offsetIn(area, x, row) | 0;
    for (let i = 0; i < (width | 0); i++) cells[to + i] = byEntry[indices[from + i]];
  }
}

/** A terrain's cases by neighbourhood, with the tile itself where there is no variant to pick. */
interface Lookup {
  cases: VariantPicker[];
  only: Int32Array;
}

const lookups = new WeakMap<object, Lookup>();

/** Undefined for a terrain without art. */
function lookupFor(map: Snapshot, terrain: Terrain): Lookup | undefined {
  const tileset = findById(map.tilesets, terrain.tileset);
  const byMask = tileset && casesOf(terrain, tileset);
  if (!byMask || byMask.size < 2) return undefined;
  let lookup = lookups.get(byMask);
  if (!lookup) {
    const pickers = new Map(
      [...byMask].map(([mask, { variants }]) => [mask, new VariantPicker(variants)]),
    );
    const cases = Array.from(MASK_OF[layoutOf(terrain).kind], (mask) => pickers.get(mask)!);
    const only = Int32Array.from(cases, ({ tiles }) => tiles.length > 1 ? -1 : tiles[0]);
    lookups.set(byMask, lookup = { cases, only });
  }
  return lookup;
}

export function hasArt(map: Snapshot, terrain: Terrain): boolean {
  return lookupFor(map, terrain) !== undefined;
}

/** Whether a terrain cell with these flags shows the tile in its own data. */
function showsOwnTile({ tiles }: VariantPicker, data: number, flags: number): boolean {
  return (flags & PINNED) !== 0 || ((flags & PREFERRED) !== 0 && tiles.includes(data));
}

function markNeighbours({ map, layer, bounds }: Job, terrain: Terrain, area: Rect): void {
  const outside = terrain.outside === "filled" ? 1 : 0;
  const sources = terrain.neighbours ?? [terrain.id];
  markSources(marks, area, planesSeenBy(map, layer, terrain), sources, bounds, outside);
}

const entryMatches = new Uint8Array(CHUNK_CELLS + 1);
const foundSlots = new Uint16Array(CHUNK_CELLS + 1);

/** The slots in a part of a chunk that hold a source. It has no branch for a noisy map to upset. */
function slotsHolding(source: Id, { palette, indices }: Chunk, part: Rect): Uint16Array {
  const matches = entryMatches, slots = foundSlots, { x, y, width, height } = part;
  for (let index = 0; index * CELL_SIZE < palette.length; index++) {
    matches[index] = palette[index * CELL_SIZE] === source ? 1 : 0;
  }
  let count = 0;
  for (let row = y; row < y + height; row++) {
    for (let slot = slotAt(x, row), end = slot + width | 0; slot < end; slot++) {
      slots[count] = slot;
      count += matches[indices[slot]];
    }
  }
  return slots.subarray(0, count);
}

function resolveTerrain(job: Job, terrain: Terrain, chunk: Chunk, part: Rect): void {
  const lookup = lookupFor(job.map, terrain);
  if (!lookup) return;
  markNeighbours(job, terrain, grow(part, 1));
  const slots = slotsHolding(terrain.id, chunk, part), near = marks;
  const { area, tilesets, words } = job.out, { only, cases } = lookup, { palette, indices } = chunk;
  const tileset = terrain.tileset | 0, seed = terrain.seed | 0, bits = terrain.bits & USER_BITS;
  const left = part.x & -CHUNK_SIDE, top = part.y & -CHUNK_SIDE;
  const stride = part.width + 2 | 0,
    firstMark = (top - part.y + 1) * stride + left - part.x + 1 | 0;
  const outStride = area.width | 0, firstOut = offsetIn(area, left, top) | 0;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i], column = slot & CHUNK_SIDE - 1, row = slot >> CHUNK_SHIFT;
    const at = firstMark + row * stride + column, up = at - stride, down = at + stride;
    const around = near[up] | near[up + 1] << 1 | near[at + 1] << 2 | near[down + 1] << 3 |
      near[down] << 4 | near[down - 1] << 5 | near[at - 1] << 6 | near[up - 1] << 7;
    const entry = indices[slot] * CELL_SIZE, flags = palette[entry + 2];
    let tile = only[around];
    if (flags !== 0 && showsOwnTile(cases[around], palette[entry + 1], flags)) {
      tile = palette[entry + 1];
    } else if (tile < 0) {
      tile = cases[around].pick(left + column, top + row, seed);
    }
    const to = firstOut + row * outStride + column;
    tilesets[to] = tileset;
    words[to] = tile | bits;
  }
}

/** Which cells round the part in hand are the corner terrain itself. */
const own = new Uint8Array(marks.length);

/** A corner tile is drawn where one of the four cells under it is the terrain. */
function resolveCorners(job: Job, terrain: Terrain): void {
  const { map, bounds, out } = job;
  const lookup = lookupFor(map, terrain);
  const inside = intersect(out.area, {
    ...bounds,
    width: bounds.width + 1,
    height: bounds.height + 1,
  });
  if (!lookup || !inside) return;
  const plane = planesOf(map, job.layer.id).tiles;
  const { only, cases } = lookup, allFlags = out.flags;
  const tileset = terrain.tileset | 0, seed = terrain.seed | 0;
  let dual: Resolved["duals"][number] | undefined;
  forEachChunkIn(inside, (_, part) => {
    const stride = part.width + 1 | 0;
    const under = { x: part.x - 1, y: part.y - 1, width: stride, height: part.height + 1 };
    markSources(own, under, [plane], [terrain.id], bounds, 0);
    if (!own.subarray(0, stride * under.height).includes(1)) return;
    markNeighbours(job, terrain, under);
    const size = out.words.length;
    dual ??= { terrain, tilesets: new Uint32Array(size), words: new Uint32Array(size) };
    const { tilesets, words } = dual, near = marks, width = part.width | 0;
    for (let row = 0; row < part.height; row++) {
      const y = part.y + row, start = offsetIn(out.area, part.x, y) | 0;
      for (let i = 0, m = row * stride | 0; i < width; i++, m++) {
        const mine = cornerMask(own, m, stride), to = start + i;
        if (mine === 0) continue;
        const mask = mine | cornerMask(near, m, stride), flags = mine & 8 ? allFlags[to] : 0;
        const data = flags && cellAt(plane, part.x + i, y).data;
        let tile = only[mask];
        if (flags !== 0 && showsOwnTile(cases[mask], data, flags)) tile = data;
        else if (tile < 0) tile = cases[mask].pick(part.x + i, y, seed);
        tilesets[to] = tileset;
        words[to] = tile;
      }
    }
  });
  if (dual) out.duals.push(dual);
}

function cornerMask(cells: Uint8Array, at: number, stride: number): number {
  return cells[at] | cells[at + 1] << 1 | cells[at + stride] << 2 | cells[at + stride + 1] << 3;
}

function addPaintedBits({ area, words }: Resolved, { palette, indices }: Chunk, part: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const from = slotAt(part.x, y), to = offsetIn(area, part.x, y);
    for (let i = 0; i < part.width; i++) {
      words[to + i] |= palette[indices[from + i] * CELL_SIZE + 1];
    }
  }
}

const defaultBits = new WeakMap<Tileset, Map<number, number>>();

function addDefaultBits(map: Snapshot, { tilesets, words }: Tiles): void {
  for (const tileset of map.tilesets) {
    let byTile = defaultBits.get(tileset);
    if (!byTile) {
      const marked = tileset.tiles.filter(({ bits }) => bits !== 0);
      defaultBits.set(
        tileset,
        byTile = new Map(marked.map(({ id, bits }) => [id, bits & USER_BITS])),
      );
    }
    if (byTile.size === 0) continue;
    for (let i = 0; i < words.length; i++) {
      if (tilesets[i] === tileset.id) words[i] |= byTile.get(words[i] & INDEX_BITS) ?? 0;
    }
  }
}

export interface ResolvedCell {
  tileset: Id;
  word: number;
}

/** One cell of a resolved area. A corner terrain's cell gives the tile on its top-left corner. */
export function cellOf(resolved: Resolved, x: number, y: number): ResolvedCell {
  const { area, tilesets, words, sources, duals } = resolved, at = offsetIn(area, x, y);
  const dual = duals.find(({ terrain }) => terrain.id === sources[at]);
  return {
    tileset: (dual?.tilesets ?? tilesets)[at],
    word: (words[at] | (dual?.words[at] ?? 0)) >>> 0,
  };
}

/** The mask that applies when a layer's words are drawn. */
export function drawMask(map: Snapshot, layer: Layer): number {
  return (map.settings.mask & layer.mask) >>> 0;
}
