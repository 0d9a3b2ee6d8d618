import { buildPlane } from "../../shared/map/cells/plane.ts";
import type { LiveMap } from "../../shared/mod.ts";
import { seededRandom } from "../support/random.ts";

export const LAYERS = 4;

/** Each cell is one of the terrains at random, which is as large as terrain gets. */
export async function fillLayers(map: LiveMap) {
  const next = seededRandom(1), ids = map.terrains.map(({ id }) => id);
  for (let index = 0; index < LAYERS; index++) {
    const cells = buildPlane(map.settings.bounds!, (x, y, set) => set(x, y, ids[next(3)], 0, 0));
    (map.layers[index] ?? map.addLayer()).write("tiles", cells);
    await map.saved();
  }
}
