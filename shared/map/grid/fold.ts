import { CELL_SIZE, type Chunk, CHUNK_CELLS, packChunk } from "../cells/chunk.ts";
import type { StampedCells, Writes } from "./entry.ts";
import type { Stamp } from "./stamp.ts";

/** A reusable, ascending list of a chunk's slots. */
export class SlotList {
  #slots = new Uint16Array(CHUNK_CELLS);
  #count = 0;

  add(slot: number): void {
    this.#slots[this.#count++] = slot;
  }

  /** Empties the list. What it returns holds until the next `add`. */
  take(): Uint16Array {
    const slots = this.#slots.subarray(0, this.#count);
    this.#count = 0;
    return slots;
  }
}

export function sameValue(a: Uint32Array, at: number, b: Uint32Array, other: number): boolean {
  return (a[at] ^ b[other] | a[at + 1] ^ b[other + 1] | a[at + 2] ^ b[other + 2]) === 0;
}

/** Values are ordered by source, then data, then flags. */
function isHigher(a: Uint32Array, at: number, b: Uint32Array, other: number): boolean {
  return (a[at] - b[other] || a[at + 1] - b[other + 1] || a[at + 2] - b[other + 2]) > 0;
}

export function copyValue(from: Uint32Array, at: number, to: Uint32Array, other: number): void {
  to[other] = from[at];
  to[other + 1] = from[at + 1];
  to[other + 2] = from[at + 2];
}

const list = new SlotList();

/** The winning write for each cell of a chunk. */
export class Fold implements StampedCells {
  readonly values: Uint32Array = new Uint32Array(CHUNK_CELLS * CELL_SIZE);
  readonly stamps: Stamp[] = new Array(CHUNK_CELLS).fill(0);

  clear(): this {
    this.values.fill(0);
    this.stamps.fill(0);
    return this;
  }

  /**
   * The higher stamp wins. Ties go to the higher value, since a merged entry forgets its writers.
   * Returns the slots whose value changed.
   */
  apply({ count, slots, palette, valueNumbers, stamps, stampNumbers }: Writes): Uint16Array {
    const { values, stamps: held } = this;
    for (let i = 0; i < count; i++) {
      const slot = slots[i], stamp = stamps[stampNumbers[i]];
      const from = valueNumbers[i] * CELL_SIZE, to = slot * CELL_SIZE;
      const wins = stamp > held[slot] ||
        (stamp === held[slot] && stamp !== 0 && isHigher(palette, from, values, to));
      if (!wins) continue;
      held[slot] = stamp;
      if (sameValue(palette, from, values, to)) continue;
      copyValue(palette, from, values, to);
      list.add(slot);
    }
    return list.take();
  }

  /** Every slot ever written, erased ones too. */
  writtenSlots(): Uint16Array {
    for (let slot = 0; slot < CHUNK_CELLS; slot++) if (this.stamps[slot] !== 0) list.add(slot);
    return list.take();
  }

  /** The cells that are not empty, without their stamps; null if there are none. */
  pack(): Chunk | null {
    const { values } = this;
    for (let slot = 0, at = 0; slot < CHUNK_CELLS; slot++, at += CELL_SIZE) {
      if ((values[at] | values[at + 1]) !== 0) list.add(slot);
    }
    const slots = list.take();
    return slots.length > 0 ? packChunk(values, slots) : null;
  }
}
