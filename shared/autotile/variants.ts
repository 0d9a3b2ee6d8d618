import type { Variant } from "./cases.ts";

const HASH_RANGE = 2 ** 30;

/** Picks among tiles by weight, from the place and a seed alone, so that everyone picks the same. */
export class VariantPicker {
  readonly tiles: Int32Array;
  /** For each tile, the lowest hash that picks it. */
  readonly #starts: Int32Array;

  constructor(variants: readonly Variant[]) {
    const total = variants.reduce((sum, { weight }) => sum + weight, 0);
    let before = 0;
    this.tiles = Int32Array.from(variants, ({ data }) => data);
    this.#starts = Int32Array.from(variants, ({ weight }) => {
      const start = total > 0 ? before / total * HASH_RANGE : HASH_RANGE;
      before += weight;
      return start;
    });
  }

  pick(x: number, y: number, seed: number): number {
    let hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y ^ 0x3f4a7c15, 0x85ebca77) ^ seed;
    hash = Math.imul(hash ^ (hash >>> 16), 0x7feb352d);
    hash = Math.imul(hash ^ (hash >>> 15), 0x846ca68b);
    hash = (hash ^ (hash >>> 16)) >>> 2;
    const starts = this.#starts;
    let index = 0;
    // Counts the starts at or below the hash by their sign bits: a branch here cannot be predicted.
    for (let i = 1; i < starts.length; i++) index += (starts[i] - hash - 1) >>> 31;
    return this.tiles[index];
  }
}
