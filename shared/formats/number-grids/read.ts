// A map from a bare grid of tile numbers, as Blitz and CSV files hold. They name no sheet.
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { INDEX_BITS, TILE_BITS } from "../../map/cells/cell.ts";
import { buildPlane } from "../../map/cells/plane.ts";
import { stableId } from "../../map/id.ts";
import type { Extra } from "../../map/records/fields.ts";
import type { InputOf } from "../../map/records/record.ts";
import { makeSnapshot, type Snapshot } from "../../map/snapshot.ts";
import { stemOf } from "../paths.ts";

export interface NumberGrid {
  width: number;
  height: number;
  /** Row-major, in GameMaker's layout. Index 0 is empty. */
  words: Uint32Array;
}

/** The tile size of the classic Blitz editor. */
const TILE_SIDE = 32;
/** At least this many tiles each way, so that the levels of one game can share a placeholder. */
const PLACEHOLDER_SIDE = 16;

/** `what` names the grid, for the message. */
export function checkGridSize(width: number, height: number, what = "It"): void {
  if (Math.max(width, height) <= LIMITS.mapSide && width * height <= LIMITS.mapCells) return;
  throw new GroutError(
    `${what} is ${width}x${height} cells. A map holds at most ${LIMITS.mapCells} cells, and ` +
      `${LIMITS.mapSide} along a side.`,
  );
}

export function highestIndex(words: Uint32Array): number {
  let highest = 0;
  for (let i = 0; i < words.length; i++) highest = Math.max(highest, words[i] & INDEX_BITS);
  return highest;
}

/** The grid of a tileset that has no sheet yet, and shows its tiles as numbers up to `highest`. */
export function placeholderGrids(highest: number): InputOf<"tilesets">["grids"] {
  const rows = Math.floor(highest / PLACEHOLDER_SIDE) + 1;
  return [{ columns: PLACEHOLDER_SIDE, rows: Math.max(PLACEHOLDER_SIDE, rows) }];
}

/** `firstTile` is the number that stands for the sheet's first tile: 0, which is blank, or 1. */
export function mapOfGrid(
  path: string,
  { width, height, words }: NumberGrid,
  firstTile: 0 | 1 = 0,
  extra: Extra = {},
): Snapshot {
  const bounds = { x: 0, y: 0, width, height };
  const layer = stableId("numbers", "layer"), tileset = stableId("numbers", "tileset", firstTile);
  const tiles = buildPlane(bounds, (x, y, set) => {
    const word = words[y * width + x];
    if (word & INDEX_BITS) set(x, y, tileset, (word & TILE_BITS) - firstTile, 0);
  });
  const size = { tileWidth: TILE_SIDE, tileHeight: TILE_SIDE };
  const grids = placeholderGrids(highestIndex(words));
  return makeSnapshot({
    settings: { name: stemOf(path), ...size, bounds, extra },
    layers: [{ id: layer, name: "Tiles" }],
    tilesets: [{ id: tileset, name: "Tiles", ...size, grids, keepsNumbers: firstTile === 0 }],
    cells: new Map([[layer, { tiles }]]),
  });
}
