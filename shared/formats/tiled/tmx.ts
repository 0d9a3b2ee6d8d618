import type { Format } from "../format.ts";

/** Tiled's XML. Tilesets are files of their own, shared between maps. */
export default {
  read: async (...given) => (await import("./read-map.ts")).readMap(...given),
  write: async (map, path, existing) =>
    (await import("./write-map.ts")).writeMap(map, path, existing, "xml"),
} satisfies Format;
