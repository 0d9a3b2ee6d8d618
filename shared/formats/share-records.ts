// In a project, records with one id are one record. So maps that are imported together must give
// equal tilesets and terrains the same id, and different ones different ids.
import { CELL_SIZE, type Chunk, type ChunkKey } from "../map/cells/chunk.ts";
import type { Plane } from "../map/cells/plane.ts";
import { type Id, stableId } from "../map/id.ts";
import { findById } from "../map/records/record.ts";
import type { Tileset } from "../map/records/schemas.ts";
import type { Snapshot } from "../map/snapshot.ts";
import { resolvePath } from "./paths.ts";

export class RecordSharer {
  readonly #byContent = new Map<string, Id>();
  readonly #given = new Set<Id>();

  /** The map with the ids that it has among those shared so far. `file` is where it was read. */
  share(map: Snapshot, file: string): Snapshot {
    const ids = new Map<Id, Id>(), used = new Set<string>();
    const renamed = (id: Id) => ids.get(id) ?? id;
    const idFor = (record: { id: Id }, changes: object = {}) => {
      let content = JSON.stringify({ ...record, id: 0, order: 0, ...changes });
      // Twins within one map stay apart.
      while (used.has(content)) content += "+";
      used.add(content);
      return this.#idFor(content, record.id);
    };
    const nameOf = (id: Id) =>
      [...map.terrains, ...map.tilesets].find((record) => record.id === id)?.name;

    for (const tileset of map.tilesets) {
      const expandedFrom = renamed(tileset.expandedFrom);
      ids.set(tileset.id, idFor(tileset, { ...placeless(tileset, file), expandedFrom }));
    }
    for (const terrain of map.terrains) {
      const neighbours = terrain.neighbours?.map(nameOf);
      ids.set(terrain.id, idFor(terrain, { tileset: renamed(terrain.tileset), neighbours }));
    }
    const shared = withIds(map, ids);
    const withId = <Record extends { id: Id }>(record: Record) => ({
      ...record,
      id: idFor(record),
    });
    return {
      ...shared,
      objectTypes: shared.objectTypes.map(withId),
      brushes: shared.brushes.map(withId),
    };
  }

  #idFor(content: string, wanted: Id): Id {
    let id = this.#byContent.get(content);
    if (id) return id;
    for (id = wanted; this.#given.has(id);) id = stableId(id, content);
    this.#given.add(id);
    this.#byContent.set(content, id);
    return id;
  }
}

/**
 * The map as it can join a project, of which `member` is any map. A tileset whose id the project
 * has for other art gets a new one, and so do its terrains.
 */
export function fitToJoin(map: Snapshot, member: Snapshot): Snapshot {
  const artOf = ({ image, tileWidth, tileHeight, tiles }: Tileset) =>
    [image?.hash, tileWidth, tileHeight, ...tiles.flatMap((tile) => tile.image?.hash ?? [])].join();
  const ids = new Map<Id, Id>();
  for (const tileset of map.tilesets) {
    const theirs = findById(member.tilesets, tileset.id), art = artOf(tileset);
    if (theirs && artOf(theirs) !== art) ids.set(tileset.id, stableId(tileset.id, art));
  }
  for (const { id, tileset } of map.terrains) {
    if (ids.has(tileset)) ids.set(id, stableId(id, ids.get(tileset)!));
  }
  return withIds(map, ids);
}

/** The map with other ids for some of its tilesets and terrains. */
export function withIds(map: Snapshot, ids: ReadonlyMap<Id, Id>): Snapshot {
  const renamed = (id: Id) => ids.get(id) ?? id;
  const ifSource = (value: number, at: number) => at % CELL_SIZE === 0 ? renamed(value) : value;
  const withTileset = <Record extends { tileset: Id }>(record: Record) => ({
    ...record,
    tileset: renamed(record.tileset),
  });
  return {
    ...map,
    tilesets: map.tilesets.map((tileset) => ({
      ...tileset,
      id: renamed(tileset.id),
      expandedFrom: renamed(tileset.expandedFrom),
    })),
    terrains: map.terrains.map((terrain) => ({
      ...withTileset(terrain),
      id: renamed(terrain.id),
      neighbours: terrain.neighbours?.map(renamed) ?? null,
    })),
    objects: map.objects.map(withTileset),
    objectTypes: map.objectTypes.map(withTileset),
    brushes: map.brushes.map((brush) => ({ ...brush, cells: brush.cells.map(ifSource) })),
    cells: new Map([...map.cells].map(([layer, { tiles, bits }]) => [
      layer,
      { tiles: withPalettes(tiles, ifSource), bits },
    ])),
  };
}

/** The fields that depend on where a map lies, in a form that does not. */
function placeless({ path, image, tiles }: Tileset, file: string): object {
  const known = (ref: Tileset["image"]) =>
    ref && { ...ref, path: ref.hash ? "" : resolvePath(file, ref.path) };
  return {
    path: path && resolvePath(file, path),
    image: known(image),
    tiles: tiles.map((tile) => ({ ...tile, image: known(tile.image) })),
    ...(path && { extra: null }),
  };
}

function withPalettes(plane: Plane, change: (value: number, at: number) => number): Plane {
  const chunks = new Map<ChunkKey, Chunk>();
  for (const key of plane.keys()) {
    const chunk = plane.get(key);
    if (chunk) chunks.set(key, { ...chunk, palette: chunk.palette.map(change) });
  }
  return chunks;
}
