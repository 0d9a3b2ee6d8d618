// What `import ... from "grout"` gives.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundleFolder } from "./bundle.js";

export const {
  connect,
  createMap,
  GroutError,
  LiveMap,
  newMap,
  readMap,
  Refusal,
  TileMap,
  Unreachable,
} = await import(pathToFileURL(join(bundleFolder(), "api.js")).href);
