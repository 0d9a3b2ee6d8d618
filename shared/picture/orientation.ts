// The eight ways that a tile can lie, and the turns of hexagonal tiles.
import { HEX_120, HEX_60, ORIENTATION_BITS } from "../map/cells/cell.ts";

/** Takes a tile's x, y, measured from its centre, to `a x + c y`, `b x + d y`. */
export type Matrix = readonly [a: number, b: number, c: number, d: number];

export interface Orientation {
  name: string;
  /** Its mirror, flip and rotate bits, where a data word has them. */
  bits: number;
  matrix: Matrix;
  /** The same as Tiled and Godot say it: swap x and y first, then mirror and flip. */
  diagonal: boolean;
  horizontal: boolean;
  vertical: boolean;
}

const ROWS: [string, Matrix][] = [
  ["Upright", [1, 0, 0, 1]],
  ["Mirrored", [-1, 0, 0, 1]],
  ["Flipped", [1, 0, 0, -1]],
  ["Turned 180°", [-1, 0, 0, -1]],
  ["Turned right", [0, 1, -1, 0]],
  ["Mirrored and turned right", [0, -1, -1, 0]],
  ["Flipped and turned right", [0, 1, 1, 0]],
  ["Turned left", [0, -1, 1, 0]],
];

/** In the order of a word's bits 28-30. */
export const TILE_ORIENTATIONS: readonly Orientation[] = ROWS.map(([name, matrix], index) => {
  const [a, b, c, d] = matrix;
  const sides = { diagonal: a === 0, horizontal: a + c < 0, vertical: b + d < 0 };
  return { name, bits: index << 28, matrix, ...sides };
});

export function orientationOf(word: number): Orientation {
  return TILE_ORIENTATIONS[word >>> 28 & 7];
}

/** A word's orientation bits from Tiled's or Godot's three flags. */
export function orientationBits(horizontal: boolean, vertical: boolean, diagonal: boolean): number {
  return TILE_ORIENTATIONS.find((other) =>
    other.horizontal === horizontal && other.vertical === vertical && other.diagonal === diagonal
  )!.bits;
}

/** `first`, then `second`. */
export function composed([a, b, c, d]: Matrix, [e, f, g, h]: Matrix): Matrix {
  return [e * a + g * b, f * a + h * b, e * c + g * d, f * c + h * d];
}

const PRODUCTS = TILE_ORIENTATIONS.map((first) =>
  TILE_ORIENTATIONS.map((second) => {
    const product = composed(first.matrix, second.matrix);
    return TILE_ORIENTATIONS.find(({ matrix }) => matrix.every((n, i) => n === product[i]))!.bits;
  })
);

/** The word whose tile looks as this one does after `change`: MIRROR, FLIP, ROTATE or several. */
export function reoriented(word: number, change: number): number {
  return (word & ~ORIENTATION_BITS | PRODUCTS[word >>> 28 & 7][change >>> 28 & 7]) >>> 0;
}

/** Clockwise. */
export function rotation(degrees: number): Matrix {
  if (degrees % 90 === 0) return TILE_ORIENTATIONS[[0, 4, 3, 7][degrees / 90 & 3]].matrix;
  const cos = Math.cos(degrees * Math.PI / 180), sin = Math.sin(degrees * Math.PI / 180);
  return [cos, sin, -sin, cos];
}

/** How far a cell's flags turn its tile, in degrees clockwise. */
export function hexTurn(flags: number): number {
  return (flags & HEX_60 ? 60 : 0) + (flags & HEX_120 ? 120 : 0);
}
