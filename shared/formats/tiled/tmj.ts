import type { Format } from "../format.ts";
import tmx from "./tmx.ts";

/** Tiled's JSON. Everything is embedded, as Phaser needs. One reader takes both syntaxes. */
export default {
  read: tmx.read,
  write: async (map, path, existing) =>
    (await import("./write-map.ts")).writeMap(map, path, existing, "json"),
} satisfies Format;
