// Mirroring, flipping and rotating: where things go, and how their tiles are oriented.
import { hexTurn, type Matrix, orientationOf, reoriented } from "../../picture/orientation.ts";
import { type Cell, FLIP, HEX_120, HEX_60, MIRROR, PINNED, ROTATE } from "../cells/cell.ts";
import { findById } from "../records/record.ts";
import type { Point, Rect } from "../rect.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Pattern } from "./pattern.ts";

export type Turn = "mirror" | "flip" | "rotate" | "rotate-back";

export const UNTURNED: Matrix = [1, 0, 0, 1];

const TURN_BITS: Record<Turn, number> = {
  "mirror": MIRROR,
  "flip": FLIP,
  "rotate": ROTATE,
  "rotate-back": MIRROR | FLIP | ROTATE,
};

export function isRotation(turn: Turn): boolean {
  return (TURN_BITS[turn] & ROTATE) !== 0;
}

/** On an isometric map, mirror and flip are as seen on the screen: across the grid's diagonals. */
export function matrixOf(map: Snapshot, turn: Turn): Matrix {
  if (map.settings.orientation !== "isometric" || isRotation(turn)) {
    return orientationOf(TURN_BITS[turn]).matrix;
  }
  return turn === "mirror" ? [0, 1, 1, 0] : [0, -1, -1, 0];
}

export function applyMatrix([a, b, c, d]: Matrix, { x, y }: Point): Point {
  // Adding 0 turns -0 into 0.
  return { x: a * x + c * y + 0, y: b * x + d * y + 0 };
}

/** A matrix, then a shift. It works on places, so a cell goes where its centre does. */
export interface Placement {
  matrix: Matrix;
  shift: Point;
}

export function placePoint({ matrix, shift }: Placement, point: Point): Point {
  const { x, y } = applyMatrix(matrix, point);
  return { x: x + shift.x, y: y + shift.y };
}

export function placeRect(placement: Placement, rect: Rect): Rect {
  const a = placePoint(placement, rect);
  const b = placePoint(placement, { x: rect.x + rect.width, y: rect.y + rect.height });
  const width = Math.abs(a.x - b.x), height = Math.abs(a.y - b.y);
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width, height };
}

export function inverse({ matrix: [a, b, c, d], shift }: Placement): Placement {
  const matrix: Matrix = [a, c, b, d];
  return { matrix, shift: applyMatrix(matrix, { x: -shift.x, y: -shift.y }) };
}

/** Turns a box, and puts the result's top-left corner at `corner`. */
export function placeAt(matrix: Matrix, box: Rect, corner: Point): Placement {
  const turned = placeRect({ matrix, shift: { x: 0, y: 0 } }, box);
  return { matrix, shift: { x: corner.x - turned.x, y: corner.y - turned.y } };
}

/** Where a box's corner goes when it turns about its middle. Turning back undoes any rounding. */
export function turnedCorner(matrix: Matrix, { x, y, width, height }: Rect): Point {
  const by = matrix[0] === 0 ? Math.trunc((width - height) / 2) : 0;
  return { x: x + by, y: y - by };
}

export function turnWord(word: number, turn: Turn): number {
  return reoriented(word, TURN_BITS[turn]);
}

/** A terrain retiles, unless pinned. A diamond's picture cannot take a quarter turn, so it stays. */
export function turnCell(map: Snapshot, cell: Cell, turn: Turn): Cell {
  const retiles = findById(map.terrains, cell.source) && !(cell.flags & PINNED);
  const staysUpright = map.settings.orientation === "isometric" && isRotation(turn);
  if (cell.source === 0 || retiles || staysUpright) return cell;
  const data = turnWord(cell.data, turn);
  if (isRotation(turn) || hexTurn(cell.flags) % 180 === 0) return { ...cell, data };
  // In a mirror a hexagonal tile's 60° is 300°, which is 120° and a half turn; and so the other way.
  return { ...cell, data: reoriented(data, MIRROR | FLIP), flags: cell.flags ^ (HEX_60 | HEX_120) };
}

export function turnPattern(map: Snapshot, pattern: Pattern, turn: Turn): Pattern {
  const box = { x: 0, y: 0, width: pattern.width, height: pattern.height };
  const placement = placeAt(matrixOf(map, turn), box, box), back = inverse(placement);
  const { width, height } = placeRect(placement, box);
  const cells = Array.from({ length: width * height }, (_, i) => {
    const { x, y } = placePoint(back, { x: i % width + 0.5, y: Math.floor(i / width) + 0.5 });
    return turnCell(map, pattern.cells[Math.floor(y) * box.width + Math.floor(x)], turn);
  });
  return { width, height, cells };
}
