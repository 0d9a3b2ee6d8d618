import type { LayoutKind } from "./layouts.ts";

// The eight neighbours of a cell, as bits of a neighbourhood.
export const N = 1, NE = 2, E = 4, SE = 8, S = 16, SW = 32, W = 64, NW = 128;

/** Drops each corner that lacks one of its edges, as no tile could show it. */
export function blobMask(around: number): number {
  let mask = around & (N | E | S | W);
  for (const corner of [N | NE | E, E | SE | S, S | SW | W, W | NW | N]) {
    if ((around & corner) === corner) mask |= corner;
  }
  return mask;
}

export function edgeMask(around: number): number {
  return (around & N ? 1 : 0) | (around & E ? 2 : 0) | (around & S ? 4 : 0) | (around & W ? 8 : 0);
}

const NEIGHBOURHOODS = Array.from({ length: 256 }, (_, around) => around);

/** The mask for each of the 256 neighbourhoods. Corner tiles are looked up by mask directly. */
export const MASK_OF: Record<LayoutKind, Uint8Array> = {
  blob47: Uint8Array.from(NEIGHBOURHOODS, blobMask),
  edge16: Uint8Array.from(NEIGHBOURHOODS, edgeMask),
  corner16: Uint8Array.from(NEIGHBOURHOODS, (mask) => mask & 15),
};

/** Every mask of a kind, ascending. */
export function masksOf(kind: LayoutKind): number[] {
  return [...new Set(MASK_OF[kind])].sort((a, b) => a - b);
}

/** How unlike two masks look. A wrong edge shows more than all four corners together. */
export function maskDistance(kind: LayoutKind, a: number, b: number): number {
  let distance = 0;
  for (let bit = 0; bit < 8; bit++) {
    if ((a ^ b) >> bit & 1) distance += kind === "blob47" && bit % 2 === 0 ? 5 : 1;
  }
  return distance;
}
