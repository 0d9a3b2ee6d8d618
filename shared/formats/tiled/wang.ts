// What reading and writing Wang sets agree on.
import type { LayoutKind } from "../../autotile/layouts.ts";
import type { Terrain } from "../../map/records/schemas.ts";
import { fingerprint } from "./parse.ts";

/** The place in a Wang id, clockwise from the top, of each bit of a mask. */
export const WANG_PLACES: Record<LayoutKind, readonly number[]> = {
  blob47: [0, 1, 2, 3, 4, 5, 6, 7],
  edge16: [0, 2, 4, 6],
  corner16: [7, 1, 5, 3],
};

// Properties of a Wang set, for what Tiled cannot say of a terrain.
export const OUTSIDE = "groutOutside";
/** The tile of a cell with no neighbours. Its Wang id would be all zero, which Tiled drops. */
export const LONE_TILE = "groutLoneTile";

/** While it is as on import, the Wang set that the terrain came from stands for it. */
export function terrainFingerprint({ name, layout, cases, colour, properties }: Terrain): number {
  return fingerprint([name, layout, cases, colour, properties]);
}
