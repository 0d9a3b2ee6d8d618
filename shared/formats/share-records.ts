// In a project, records with one id are one record. So maps that are imported together must give
// equal tilesets and terrains the same id, and different ones different ids.
import { CELL_SIZE, type Chunk, type ChunkKey } from "../map/cells/chunk.ts";
import type { Plane } from "../map/cells/plane.ts";
import { type Id, stableId } from "../map/id.ts";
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
    const withTileset = <Record extends { tileset: Id }>(record: Record) => ({
      ...record,
      tileset: renamed(record.tileset),
    });
    const withId = <Record extends { id: Id }>(record: Record) => ({
      ...record,
      id: idFor(record),
    });
    const renamedCells = (cells: number[]) =>
      cells.map((value, at) => at % CELL_SIZE === 0 ? renamed(value) : value);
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
      cells: new Map([...map.cells].map(([layer, { tiles, bits }]) => [
        layer,
        { tiles: withSources(tiles, renamed), bits },
      ])),
      objectTypes: map.objectTypes.map(withTileset).map(withId),
      brushes: map.brushes.map((brush) => withId({ ...brush, cells: renamedCells(brush.cells) })),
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

function withSources(plane: Plane, renamed: (id: Id) => Id): Plane {
  const chunks = new Map<ChunkKey, Chunk>();
  for (const key of plane.keys()) {
    const chunk = plane.get(key);
    if (!chunk) continue;
    const palette = chunk.palette.map((value, at) => at % CELL_SIZE === 0 ? renamed(value) : value);
    chunks.set(key, { ...chunk, palette });
  }
  return chunks;
}
