// Turns cells painted from blob and edge Wang sets into terrain, leaving the picture as it is.
import { isCornerTerrain, resolveArea } from "../../autotile/resolve.ts";
import { INDEX_BITS, PINNED, PREFERRED, TILE_BITS } from "../../map/cells/cell.ts";
import {
  CELL_SIZE,
  type Chunk,
  CHUNK_CELLS,
  CHUNK_SHIFT,
  type ChunkKey,
  chunkRect,
} from "../../map/cells/chunk.ts";
import { buildChunk, type Plane, type Planes } from "../../map/cells/plane.ts";
import type { Id } from "../../map/id.ts";
import type { Layer, Terrain } from "../../map/records/schemas.ts";
import { planesOf, type Snapshot } from "../../map/snapshot.ts";
import type { WangTerrain, WangTerrains, WangTile } from "./read-wang.ts";

/** Something for each tile, by tileset and then by index or word. */
type ByTile<Value> = Map<Id, Map<number, Value>>;

export function withWangCells(map: Snapshot, sets: WangTerrains[]): Snapshot {
  const painted = sets
    .map((set) => ({ ...set, terrains: set.terrains.filter((it) => !isCornerTerrain(it.terrain)) }))
    .filter(({ terrains }) => terrains.length > 0);
  const { orientation } = map.settings;
  if (painted.length === 0 || orientation === "hexagonal" || orientation === "staggered") {
    return map;
  }

  const uses = countUses(map), owners: ByTile<Terrain> = new Map();
  for (const set of painted) {
    const { tileset } = set.terrains[0].terrain;
    if (!owners.has(tileset)) owners.set(tileset, new Map());
    claimTiles(set, uses.get(tileset) ?? new Map(), owners.get(tileset)!);
  }
  const preferring = withChunks(map, (_, __, chunk) => claimed(chunk, owners));
  const sole = new Map(map.terrains.map(({ id, cases }) => {
    const alone = cases.filter(({ variants }) => variants.length === 1);
    return [id, new Set(alone.map(({ variants }) => variants[0].data))];
  }));
  return withChunks(
    preferring,
    (layer, key, chunk) => settled(preferring, layer, key, chunk, sole),
  );
}

function chunksOf(plane: Plane): [ChunkKey, Chunk][] {
  return [...plane.keys()].map((key) => [key, plane.get(key)!]);
}

function withChunks(
  map: Snapshot,
  change: (layer: Layer, key: ChunkKey, chunk: Chunk) => Chunk,
): Snapshot {
  const cells = new Map<Id, Planes>();
  for (const layer of map.layers.filter(({ kind }) => kind === "tile")) {
    const { tiles, bits } = planesOf(map, layer.id);
    const changed = chunksOf(tiles).map(([key, chunk]) =>
      [key, change(layer, key, chunk)] as const
    );
    cells.set(layer.id, { tiles: new Map(changed), bits });
  }
  return { ...map, cells };
}

function countUses(map: Snapshot): ByTile<number> {
  const uses: ByTile<number> = new Map(map.tilesets.map(({ id }) => [id, new Map()]));
  for (const { tiles } of map.cells.values()) {
    for (const [, { palette, indices }] of chunksOf(tiles)) {
      const counts = new Uint16Array(palette.length / CELL_SIZE);
      for (let slot = 0; slot < CHUNK_CELLS; slot++) counts[indices[slot]]++;
      counts.forEach((count, index) => {
        const byIndex = uses.get(palette[index * CELL_SIZE]);
        const tile = palette[index * CELL_SIZE + 1] & INDEX_BITS;
        byIndex?.set(tile, (byIndex.get(tile) ?? 0) + count);
      });
    }
  }
  return uses;
}

/** Tiled does not say which colour is the ground. It is taken to be the one painted more. */
function claimTiles(
  { tiles, terrains }: WangTerrains,
  uses: Map<number, number>,
  owners: Map<number, Terrain>,
): void {
  const area = new Map<number, number>([[0, Infinity]]);
  for (const { data, colours } of tiles) {
    for (const colour of colours) area.set(colour, (area.get(colour) ?? 0) + (uses.get(data) ?? 0));
  }
  const byArea = (a: number, b: number) => area.get(a)! - area.get(b)! || a - b;
  const pairs = new Set(terrains.map(({ colour, ground }) => `${colour} on ${ground}`));
  const ranked = terrains
    .filter(({ colour, ground }) =>
      !pairs.has(`${ground} on ${colour}`) || byArea(colour, ground) < 0
    )
    .sort((a, b) => byArea(a.colour, b.colour) || byArea(b.ground, a.ground));

  const claim = (data: number, terrain: Terrain) => owners.has(data) || owners.set(data, terrain);
  for (const { terrain, ground } of ranked) {
    // With a ground colour, mask 0 is that ground and no part of the terrain.
    for (const { variants } of terrain.cases.filter(({ mask }) => mask !== 0 || ground === 0)) {
      for (const { data } of variants) claim(data, terrain);
    }
  }
  // Tiles where three colours meet are no terrain's case, but still join up with their own colour.
  const byColour = new Map<number, WangTerrain>(ranked.toReversed().map((it) => [it.colour, it]));
  const rarest = ({ colours }: WangTile) =>
    colours.filter((it) => byColour.has(it)).sort(byArea)[0];
  for (const tile of tiles) {
    const owner = byColour.get(rarest(tile));
    if (owner) claim(tile.data, owner.terrain);
  }
}

/** The chunk with each Wang tile as a cell of its terrain that prefers that tile. */
function claimed({ palette: before, indices }: Chunk, owners: ByTile<Terrain>): Chunk {
  const palette = before.slice();
  for (let at = CELL_SIZE; at < palette.length; at += CELL_SIZE) {
    const byTile = owners.get(palette[at]), data = palette[at + 1];
    const terrain = byTile?.get(data) ?? byTile?.get(data & INDEX_BITS);
    if (terrain) palette[at] = terrain.id, palette[at + 2] = PREFERRED;
  }
  return { palette, indices };
}

/** Pins each cell that would show another tile, and frees each that can show no other. */
function settled(
  map: Snapshot,
  layer: Layer,
  key: ChunkKey,
  chunk: Chunk,
  sole: Map<Id, Set<number>>,
): Chunk {
  const { palette, indices } = chunk;
  if (!palette.some((flags, at) => at % CELL_SIZE === 2 && flags === PREFERRED)) return chunk;
  const { words } = resolveArea(map, layer, chunkRect(key));
  return buildChunk((set) => {
    for (let slot = 0; slot < CHUNK_CELLS; slot++) {
      const at = indices[slot] * CELL_SIZE, y = slot >> CHUNK_SHIFT;
      if (at === 0) continue;
      const source = palette[at], data = palette[at + 1], flags = palette[at + 2];
      if (flags !== PREFERRED) set(slot, y, source, data, flags);
      else if ((words[slot] & TILE_BITS) !== data) set(slot, y, source, data, PINNED);
      else if (sole.get(source)!.has(data)) set(slot, y, source, 0, 0);
      else set(slot, y, source, data, flags);
    }
  })!;
}
