// The one resolver: from what people meant to the tiles that follow from it.
import { INDEX_BITS, PINNED, PREFERRED, USER_BITS } from "../map/cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SIDE,
  forEachChunkIn,
  slotAt,
} from "../map/cells/chunk.ts";
import { cellAt } from "../map/cells/plane.ts";
import type { Id } from "../map/id.ts";
import { findById } from "../map/records/record.ts";
import type { Layer, Terrain, Tileset } from "../map/records/schemas.ts";
import { contains, grow, intersect, type Rect } from "../map/rect.ts";
import { layerBounds, planesOf, type Snapshot } from "../map/snapshot.ts";
import { type Case, casesOf, layoutOf, pickVariant } from "./cases.ts";
import { MASK_OF } from "./masks.ts";
import { markSources, planesSeenBy } from "./neighbours.ts";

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
  const size = area.width * area.height;
  const out: Resolved = {
    area,
    tilesets: new Uint32Array(size),
    words: new Uint32Array(size),
    sources: new Uint32Array(size),
    flags: new Uint8Array(size),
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
/** Which cells in and round the part in hand count as neighbours. */
const marks = new Uint8Array((CHUNK_SIDE + 2) ** 2);

function resolveChunk(job: Job, chunk: Chunk, part: Rect): void {
  const { map, out } = job, { palette, indices } = chunk;
  const terrains = new Set<Terrain>();
  let source = -1, tileset: Tileset | undefined, terrain: Terrain | undefined;
  for (let index = 0, at = 0; at < palette.length; index++, at += CELL_SIZE) {
    if (palette[at] !== source) {
      source = palette[at];
      tileset = findById(map.tilesets, source);
      terrain = tileset ? undefined : findById(map.terrains, source);
      if (terrain) terrains.add(terrain);
    }
    entrySources[index] = tileset || terrain ? source : 0;
    entryTilesets[index] = tileset ? source : 0;
    entryWords[index] = tileset ? palette[at + 1] : (terrain?.bits ?? 0) & USER_BITS;
  }
  const { sources, tilesets, words, flags } = out;
  for (let y = part.y; y < part.y + part.height; y++) {
    const from = slotAt(part.x, y), to = offsetIn(out.area, part.x, y);
    for (let i = 0; i < part.width; i++) {
      const index = indices[from + i];
      sources[to + i] = entrySources[index];
      tilesets[to + i] = entryTilesets[index];
      words[to + i] = entryWords[index];
      flags[to + i] = palette[index * CELL_SIZE + 2];
    }
  }
  for (const terrain of terrains) {
    if (!isCornerTerrain(terrain)) resolveTerrain(job, terrain, chunk, part);
  }
}

/** A terrain's cases by neighbourhood, with the tile itself where there is no variant to pick. */
interface Lookup {
  cases: Case[];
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
    const cases = Array.from(MASK_OF[layoutOf(terrain).kind], (mask) => byMask.get(mask)!);
    const only = Int32Array.from(cases, ({ variants }) => variants[1] ? -1 : variants[0].data);
    lookups.set(byMask, lookup = { cases, only });
  }
  return lookup;
}

function chooseTile(
  { variants }: Case,
  terrain: Terrain,
  x: number,
  y: number,
  data: number,
  flags: number,
): number {
  const keeps = flags & PINNED ||
    (flags & PREFERRED && variants.some((variant) => variant.data === data));
  return keeps ? data : pickVariant(variants, x, y, terrain.seed);
}

function markNeighbours({ map, layer, bounds }: Job, terrain: Terrain, area: Rect): void {
  const outside = terrain.outside === "filled" ? 1 : 0;
  const sources = terrain.neighbours ?? [terrain.id];
  markSources(marks, area, planesSeenBy(map, layer, terrain), sources, bounds, outside);
}

function resolveTerrain(job: Job, terrain: Terrain, chunk: Chunk, part: Rect): void {
  const lookup = lookupFor(job.map, terrain);
  if (!lookup) return;
  markNeighbours(job, terrain, grow(part, 1));
  const { area, sources, tilesets, words, flags } = job.out;
  const { id, tileset } = terrain, { only, cases } = lookup, stride = part.width + 2;
  for (let row = 0; row < part.height; row++) {
    const y = part.y + row, start = offsetIn(area, part.x, y);
    for (let i = 0, m = (row + 1) * stride + 1; i < part.width; i++, m++) {
      const to = start + i;
      if (sources[to] !== id) continue;
      const up = m - stride, down = m + stride;
      const around = marks[up] | marks[up + 1] << 1 | marks[m + 1] << 2 | marks[down + 1] << 3 |
        marks[down] << 4 | marks[down - 1] << 5 | marks[m - 1] << 6 | marks[up - 1] << 7;
      let tile = only[around];
      if (tile < 0 || flags[to] !== 0) {
        const data = chunk.palette[chunk.indices[slotAt(part.x + i, y)] * CELL_SIZE + 1];
        tile = chooseTile(cases[around], terrain, part.x + i, y, data, flags[to]);
      }
      tilesets[to] = tileset;
      words[to] |= tile;
    }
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
  let dual: Resolved["duals"][number] | undefined;
  forEachChunkIn(inside, (_, part) => {
    const stride = part.width + 1;
    const under = { x: part.x - 1, y: part.y - 1, width: stride, height: part.height + 1 };
    markSources(own, under, [plane], [terrain.id], bounds, 0);
    if (!own.subarray(0, stride * under.height).includes(1)) return;
    markNeighbours(job, terrain, under);
    const size = out.words.length;
    dual ??= { terrain, tilesets: new Uint32Array(size), words: new Uint32Array(size) };
    for (let row = 0; row < part.height; row++) {
      const y = part.y + row, start = offsetIn(out.area, part.x, y);
      for (let i = 0, m = row * stride; i < part.width; i++, m++) {
        const mine = cornerMask(own, m, stride), to = start + i;
        if (mine === 0) continue;
        const mask = mine | cornerMask(marks, m, stride);
        const flags = mine & 8 ? out.flags[to] : 0;
        let tile = lookup.only[mask];
        if (tile < 0 || flags !== 0) {
          const data = flags ? cellAt(plane, part.x + i, y).data : 0;
          tile = chooseTile(lookup.cases[mask], terrain, part.x + i, y, data, flags);
        }
        dual.tilesets[to] = terrain.tileset;
        dual.words[to] = tile;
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

/** One cell's tile and word. A corner terrain's cell gives the tile on its top-left corner. */
export function resolveCell(
  map: Snapshot,
  layer: Layer,
  x: number,
  y: number,
): { tileset: Id; word: number } {
  if (!contains(layerBounds(map, layer), x, y)) return { tileset: 0, word: 0 };
  const { tilesets, words, sources, duals } = resolveArea(map, layer, {
    x,
    y,
    width: 1,
    height: 1,
  });
  const dual = duals.find(({ terrain }) => terrain.id === sources[0]);
  return {
    tileset: (dual?.tilesets ?? tilesets)[0],
    word: (words[0] | (dual?.words[0] ?? 0)) >>> 0,
  };
}

/** The mask that applies when a layer's words are drawn. */
export function drawMask(map: Snapshot, layer: Layer): number {
  return (map.settings.mask & layer.mask) >>> 0;
}
