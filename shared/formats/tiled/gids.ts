// A gid is a tile's number across all of a map's tilesets, with four flags on top.
import { HEX_120, HEX_60, ROTATE } from "../../map/cells/cell.ts";
import { orientationBits, TILE_ORIENTATIONS } from "../../picture/orientation.ts";

export const GID_NUMBER = 0x0fffffff;
const HORIZONTAL = 8, VERTICAL = 4, DIAGONAL = 2, TURNED_120 = 1;

/** A gid's flags as orientation bits and cell flags. On hexagons, "diagonal" is a 60° turn. */
export function orientationOfGid(gid: number, isHex: boolean): { bits: number; flags: number } {
  const has = (flag: number) => (gid >>> 28 & flag) !== 0;
  return {
    bits: orientationBits(has(HORIZONTAL), has(VERTICAL), has(DIAGONAL) && !isHex),
    flags: isHex ? (has(DIAGONAL) ? HEX_60 : 0) | (has(TURNED_120) ? HEX_120 : 0) : 0,
  };
}

const GID_FLAGS = Uint32Array.from(
  TILE_ORIENTATIONS,
  ({ horizontal, vertical, diagonal }) =>
    ((horizontal ? HORIZONTAL : 0) | (vertical ? VERTICAL : 0) | (diagonal ? DIAGONAL : 0)) << 28,
);

/** From a word that holds a gid's number and Grout's orientation bits. */
export function gidOf(word: number): number {
  return (word & GID_NUMBER | GID_FLAGS[word >>> 28 & 7]) >>> 0;
}

/** Hexagons have no quarter turn, so that is left out. */
export function hexGidOf(word: number, flags: number): number {
  const turns = (flags & HEX_60 ? DIAGONAL : 0) | (flags & HEX_120 ? TURNED_120 : 0);
  return (gidOf(word & ~ROTATE) | turns << 28) >>> 0;
}
