// The scripting API. docs/scripting.md shows it in use.
import { GroutError } from "./error.ts";
import type { Files, ReadOptions } from "./formats/format.ts";
import { TileMap } from "./map/tile-map.ts";
import { starterMap, type StarterOptions } from "./starter/starter.ts";
import { addMap } from "./sync/api.ts";
import { parseLink, type Role, serverOf } from "./sync/link.ts";
import { linksOf } from "./sync/listing.ts";
import { LiveMap } from "./sync/live-map.ts";

export { GroutError, LiveMap, TileMap };
export { Refusal, Unreachable } from "./sync/refusal.ts";
export type { LayerHandle } from "./map/layer-handle.ts";
export type { Files, StarterOptions };

/** Opens a live map. Resolves once synced; rejects if the link is refused or the server is down. */
export async function connect(link: string): Promise<LiveMap> {
  const map = new LiveMap(parseLink(link));
  try {
    await map.synced();
    return map;
  } catch (error) {
    map.close();
    throw error;
  }
}

/** Makes a map with an empty tile layer and the starter terrains, and returns its links. */
export async function createMap(
  address: string,
  { key, ...options }: StarterOptions & { key: string },
): Promise<Record<Role, string>> {
  const server = serverOf(address);
  const details = await addMap({ server, secret: key }, starterMap(options));
  return linksOf(details, server) as Record<Role, string>;
}

/** The same new map, with no server. */
export function newMap(options: StarterOptions = {}): TileMap {
  return TileMap.from(starterMap(options));
}

export interface ReadMapOptions extends ReadOptions {
  /** The map's own file. Without it, the first by name that is a map. */
  path?: string;
  /** One level of a file that has several. */
  level?: string;
}

/** Reads a map from named files: its own, and the tilesets and images that it needs. */
export async function readMap(
  files: Files | Record<string, Uint8Array>,
  options: ReadMapOptions = {},
): Promise<TileMap> {
  const { readMaps } = await import("./formats/formats.ts");
  const { findMapFiles } = await import("./formats/read-many.ts");
  const { sourceOf } = await import("./formats/sources.ts");
  const named: Files = files instanceof Map ? files : new Map(Object.entries(files));
  const source = sourceOf(named);
  const path = options.path ?? (await findMapFiles([...named.keys()], source))[0];
  const { maps } = await readMaps(path, source, options);
  const names = maps.map(({ snapshot }) => snapshot.settings.name);
  const map = maps[options.level === undefined ? 0 : names.indexOf(options.level)];
  if (!map) throw new GroutError(`${path} has no such level. It has: ${names.join(", ")}.`);
  return TileMap.from(map);
}
