// Gives each of a map's tiles its gid, and lists the tilesets.
import { GroutError } from "../../error.ts";
import { drawMask } from "../../autotile/resolve.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import { CELL_SIZE } from "../../map/cells/chunk.ts";
import type { Id } from "../../map/id.ts";
import type { Tileset } from "../../map/records/schemas.ts";
import { planesOf, type Snapshot } from "../../map/snapshot.ts";
import { uniqueNames } from "../paths.ts";
import { asList, type Fields, kept } from "./document.ts";
import { GID_NUMBER } from "./gids.ts";
import { addTilesetFile } from "./tileset-file.ts";
import { originOfTileset } from "./tileset-origin.ts";
import { placeSheet, type Sheet, tilesetFields } from "./write-tileset.ts";
import type { Writing } from "./writing.ts";

export interface Numbering {
  /** The map's `tilesets`. */
  entries: Fields[];
  /** A tile's gid without flags, or 0 where it cannot be written. */
  number(tileset: Tileset, id: number): number;
  /** Where each tileset that has a file lies. */
  placed: Map<Id, { firstgid: number; source?: string }>;
}

export async function numberTilesets(writing: Writing): Promise<Numbering> {
  const { map, output, syntax } = writing, unique = uniqueNames();
  const imported = new Map(asList(kept(map.settings).firstgids).map((it) => [it.id, it.firstgid]));
  const entries: Fields[] = [], placed: Numbering["placed"] = new Map();
  const ranges = new Map<Tileset, { firstgid: number; limit: number; sheet: Sheet }>();
  let next = 1, highest: Map<Id, number> | undefined;
  for (const tileset of map.tilesets) {
    const sheet = await placeSheet(writing, tileset), origin = originOfTileset(tileset);
    // Games hold gids in their code, so gaps between imported tilesets stay.
    const firstgid = Math.max(next, Math.floor(Number(imported.get(tileset.id))) || 0);
    // Unrelated maps can have tilesets of one name and id, and must not write over each other's.
    const isShared = origin.file !== undefined || output.existing.siblings !== undefined;
    const isMissing = origin.missing && !tileset.image;
    const source = isMissing
      ? tileset.path
      : syntax === "xml" && isShared
      ? await addTilesetFile(writing, tileset, sheet)
      : undefined;
    if (isMissing) output.note(`The tileset ${source} is missing, so the map only names it.`);
    // Phaser finds a tileset by its name.
    const name = syntax === "json" ? unique(tileset.name) : tileset.name;
    entries.push(
      source !== undefined
        ? { firstgid, source }
        : { firstgid, ...tilesetFields(writing, tileset, sheet, (path) => path), name },
    );
    placed.set(tileset.id, { firstgid, source });

    // Tiled keeps a tile that has no picture, but it stops Phaser from loading the map.
    const used = syntax === "xml" || sheet.limit === 0
      ? (highest ??= highestTiles(map)).get(tileset.id) ?? -1
      : -1;
    const limit = Math.max(1, sheet.limit, sheet.tileId(used) + 1);
    ranges.set(tileset, { firstgid, limit, sheet });
    next = firstgid + limit;
    if (next > GID_NUMBER) throw new GroutError(`Tiled numbers at most ${GID_NUMBER} tiles.`);
  }

  let last: Tileset | undefined, range: ReturnType<typeof ranges.get>;
  const number = (tileset: Tileset, id: number) => {
    if (tileset !== last) range = ranges.get(last = tileset);
    const tile = range!.sheet.tileId(id);
    if (tile >= 0 && tile < range!.limit) return range!.firstgid + tile;
    output.note(`Tiles that lie outside the sheet of "${tileset.name}" are left out.`);
    return 0;
  };
  return { entries, number, placed };
}

/** The highest id in use, by tileset. */
function highestTiles(map: Snapshot): Map<Id, number> {
  const highest = new Map<Id, number>();
  const use = (source: Id, id: number) => {
    if (id > (highest.get(source) ?? -1)) highest.set(source, id);
  };
  for (const { tileset, data } of map.objects) use(tileset, data & INDEX_BITS);
  for (const layer of map.layers) {
    const { tiles } = planesOf(map, layer.id), index = drawMask(map, layer) & INDEX_BITS;
    for (const key of tiles.keys()) {
      const palette = tiles.get(key)?.palette ?? [];
      for (let at = CELL_SIZE; at < palette.length; at += CELL_SIZE) {
        use(palette[at], palette[at + 1] & index);
      }
    }
  }
  return highest;
}
