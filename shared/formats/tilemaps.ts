// From a layer to what games get: plain grids of words, with the first cell at 0, 0.
import { drawMask, resolveArea, type Resolved, type Tiles } from "../autotile/resolve.ts";
import { HEX_120, HEX_60, INDEX_BITS, ORIENTATION_BITS } from "../map/cells/cell.ts";
import { CHUNK_SIDE, chunkRect } from "../map/cells/chunk.ts";
import { inherited } from "../map/layer-tree.ts";
import { findById } from "../map/records/record.ts";
import type { Layer, Terrain, Tileset } from "../map/records/schemas.ts";
import { grow, intersect, type Rect, union } from "../map/rect.ts";
import { cellSize, planesOf, type Snapshot, toLayerCells } from "../map/snapshot.ts";
import { projectionOf } from "../picture/projection.ts";
import { gridCorner, originOf } from "./origin.ts";

export interface Tilemap {
  layer: Layer;
  /** The layer's name; for all but its first tilemap, with the tileset's or terrain's added. */
  name: string;
  /** Null where it holds no tile, and with `mixed`. */
  tileset: Tileset | null;
  /** The corner terrain that it draws, half a cell off and one cell larger each way. */
  terrain: Terrain | null;
  /** Pixels from where the layer itself lies, for formats that keep layers and groups. */
  shiftX: number;
  shiftY: number;
  /** The shift plus the offsets of the layer and its groups, for formats that do not. */
  offsetX: number;
  offsetY: number;
  width: number;
  height: number;
  cellWidth: number;
  cellHeight: number;
  /** The layer's and the map's masks together. */
  mask: number;
  /** Row-major, in GameMaker's layout. Index 0 is empty. */
  words: Uint32Array;
  /** Each cell's `HEX_60` and `HEX_120`; null where none is turned. */
  turns: Uint8Array | null;
  /** Raw cells whose number needs index bits that the mask hides, so a game draws another tile. */
  misfits: number;
}

export interface TilemapOptions {
  /**
   * Keep whole words, with user bits and spare index bits, for the game to mask. Otherwise a word is
   * the tile as drawn: its number, which may use bits 0-27, and its orientation.
   */
  raw?: boolean;
  /** The target's number for a tile, or 0 to leave the cell empty. `gameNumber` by default. */
  number?: (tileset: Tileset, id: number) => number;
  /** Tilesets share one tilemap, as `number` tells them apart. Corner terrains keep their own. */
  mixed?: boolean;
}

/** Games never draw tile 0, so a tileset that starts with a real tile has a blank one put first. */
export function gameNumber(tileset: Tileset, id: number): number {
  return tileset.keepsNumbers ? id : id + 1;
}

/** The cells of a layer that are exported, in its own cells. */
export function exportArea(map: Snapshot, layer: Layer): Rect {
  return toLayerCells(map, layer, originOf(map).bounds);
}

/**
 * A tile layer's tilemaps, bottom first: at least one on the layer's grid (one a tileset, in the
 * tilesets' order), then one for each corner terrain. Raw bits of tileless cells go in the first.
 */
export function tilemapsOf(map: Snapshot, layer: Layer, options: TilemapOptions = {}): Tilemap[] {
  const area = exportArea(map, layer), mask = drawMask(map, layer);
  const corners = { ...area, width: area.width + 1, height: area.height + 1 };
  const own = new Grids(map, area, mask, options), duals = new Map<Terrain, Grids>();
  forEachBand(map, layer, corners, (band) => {
    own.add(band, band.area, band.flags);
    for (const dual of band.duals) {
      if (!duals.has(dual.terrain)) duals.set(dual.terrain, new Grids(map, corners, mask, options));
      duals.get(dual.terrain)!.add(dual, band.area);
    }
  });

  const projection = projectionOf(map, layer), { picture } = originOf(map);
  const corner = gridCorner(map, projection, area), cell = cellSize(map, layer);
  const { offsetX, offsetY } = inherited(map.layers, layer);
  const isIsometric = map.settings.orientation === "isometric";
  const place = (grid: Grid, terrain: Terrain | null) => {
    const shiftX = corner.x - picture.x - (terrain && !isIsometric ? cell.width / 2 : 0);
    const shiftY = corner.y - picture.y - (terrain ? cell.height / 2 : 0);
    const { width, height } = terrain ? corners : area;
    const offsets = { shiftX, shiftY, offsetX: offsetX + shiftX, offsetY: offsetY + shiftY };
    const sizes = { width, height, cellWidth: cell.width, cellHeight: cell.height };
    return { ...grid, ...offsets, ...sizes, layer, terrain, mask };
  };
  return [
    ...own.finish().map((grid) => place(grid, null)),
    ...map.terrains.flatMap((terrain) =>
      duals.get(terrain)?.finish().map((grid) => place(grid, terrain)) ?? []
    ),
  ].map((tilemap, index) => ({
    ...tilemap,
    name: index ? `${layer.name} (${(tilemap.terrain ?? tilemap.tileset)?.name})` : layer.name,
  }));
}

/** Resolves an area a row of chunks at a time, so that memory stays small, skipping empty parts. */
export function forEachBand(
  map: Snapshot,
  layer: Layer,
  area: Rect,
  visit: (band: Resolved) => void,
): void {
  const painted = new Map<number, Rect>();
  for (const plane of Object.values(planesOf(map, layer.id))) {
    for (const key of plane.keys()) {
      const chunk = chunkRect(key);
      // Corner tiles reach one cell right and down.
      for (const y of [chunk.y, chunk.y + CHUNK_SIDE]) {
        const { x, width } = grow(chunk, 1);
        painted.set(y, union(painted.get(y) ?? null, { x, y, width, height: CHUNK_SIDE }));
      }
    }
  }
  for (const band of painted.values()) {
    const part = intersect(band, area);
    if (part) visit(resolveArea(map, layer, part));
  }
}

type Grid = Pick<Tilemap, "tileset" | "words" | "turns" | "misfits">;

/** Sorts resolved tiles into a grid for each tileset. */
class Grids {
  #byTileset = new Map<Tileset | null, Grid>();

  constructor(
    readonly map: Snapshot,
    readonly area: Rect,
    readonly mask: number,
    readonly options: TilemapOptions,
  ) {}

  add({ tilesets, words }: Tiles, band: Rect, flags?: Uint8Array): void {
    const { area, mask } = this, part = intersect(band, area);
    if (!part) return;
    const { raw = false, number = gameNumber, mixed = false } = this.options;
    const index = mask & INDEX_BITS, kept = raw ? ~index : mask & ORIENTATION_BITS;
    let lastId = -1, tileset: Tileset | null = null, grid: Grid | undefined;
    for (let y = part.y; y < part.y + part.height; y++) {
      let from = (y - band.y) * band.width + part.x - band.x;
      let to = (y - area.y) * area.width + part.x - area.x;
      for (const end = from + part.width; from < end; from++, to++) {
        const id = tilesets[from], word = words[from];
        if (id === 0 && (word === 0 || !raw)) continue;
        if (id !== lastId) {
          tileset = findById(this.map.tilesets, lastId = id) ?? null;
          grid = this.#gridFor(mixed ? null : tileset);
        }
        const tile = tileset ? number(tileset, word & index) : 0;
        if (tile === 0 && !raw) continue;
        if (raw && tile & ~index) grid!.misfits++;
        grid!.words[to] = tile | word & kept;
        const turn = flags ? flags[from] & (HEX_60 | HEX_120) : 0;
        if (turn !== 0) (grid!.turns ??= new Uint8Array(grid!.words.length))[to] = turn;
      }
    }
  }

  finish(): Grid[] {
    const grids = this.map.tilesets.flatMap((tileset) => this.#byTileset.get(tileset) ?? []);
    if (grids.length === 0) return [this.#gridFor(null)];
    const bits = this.#byTileset.get(null)?.words, { words } = grids[0];
    if (bits) { for (let i = 0; i < bits.length; i++) words[i] |= bits[i]; }
    return grids;
  }

  #gridFor(tileset: Tileset | null): Grid {
    let grid = this.#byTileset.get(tileset);
    if (!grid) {
      const words = new Uint32Array(this.area.width * this.area.height);
      this.#byTileset.set(tileset, grid = { tileset, words, turns: null, misfits: 0 });
    }
    return grid;
  }
}
