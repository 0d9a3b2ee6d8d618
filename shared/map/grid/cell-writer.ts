import { GroutError } from "../../error.ts";
import { CELL_SIZE, type Chunk, CHUNK_CELLS } from "../cells/chunk.ts";
import { type Address, decodeEntry, encodeEntry, isValidCell, Writes } from "./entry.ts";
import { copyValue, Fold, sameValue, SlotList } from "./fold.ts";
import type { Grid } from "./grid.ts";
import { type Stamp, stampForPaint, stampForUndo } from "./stamp.ts";

/** One write to a chunk, as two entries over the same slots. */
export interface CellEdit {
  address: Address;
  before: Uint8Array;
  after: Uint8Array;
}

/** A run of cells whose `stamp` was made by my undo or redo, which restored the write `original`. */
interface StandIn {
  start: number;
  end: number;
  stamp: Stamp;
  original: Stamp;
}

const before = new Fold(), after = new Fold();
const earlier = new Writes(), later = new Writes();
const list = new SlotList();

function addressKey({ layer, plane, key }: Address): string {
  return `${layer} ${plane} ${key}`;
}

export function byChunk(edits: readonly CellEdit[]): CellEdit[][] {
  return [...Map.groupBy(edits, ({ address }) => addressKey(address)).values()];
}

/** One person's writes to the grid, and their undoing. */
export class CellWriter {
  readonly #grid: Grid;
  readonly #standIns = new Map<string, StandIn[]>();

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  /**
   * Writes the cells that a patch sets. A write that changes nothing sends nothing, but `restamps`
   * writes every cell that is not empty, so that it outlasts a teammate's erasing at the same moment.
   */
  paint(address: Address, { palette, indices }: Chunk, restamps = false): CellEdit | undefined {
    for (let at = 0; at < palette.length; at += CELL_SIZE) {
      if (!isValidCell(address.plane, palette[at], palette[at + 1], palette[at + 2])) {
        throw new GroutError(`A cell's data does not belong in the ${address.plane} plane.`);
      }
    }
    let undone: Uint8Array | undefined;
    const sent = this.#grid.edit(address, (fold) => {
      const { values, stamps } = fold;
      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        const from = indices[slot] * CELL_SIZE;
        if (from === 0) continue;
        const isRestamped = restamps && (palette[from] | palette[from + 1]) !== 0;
        if (isRestamped || !sameValue(palette, from, values, slot * CELL_SIZE)) list.add(slot);
      }
      const slots = list.take();
      if (slots.length === 0) return slots;
      undone = encodeEntry(address, { values, stamps: this.#originalStamps(address, fold) }, slots);
      for (let i = 0, old: Stamp = -1, next: Stamp = 0; i < slots.length; i++) {
        const slot = slots[i];
        copyValue(palette, indices[slot] * CELL_SIZE, values, slot * CELL_SIZE);
        if (stamps[slot] !== old) next = stampForPaint(old = stamps[slot]);
        stamps[slot] = next;
      }
      return slots;
    });
    return sent && { address, before: undone!, after: sent };
  }

  /** Reverts the cells that still hold one chunk's edits. Returns the edit that undoes that. */
  revert(edits: readonly CellEdit[]): CellEdit | undefined {
    const { address } = edits[0];
    let reverse: CellEdit | undefined;
    this.#grid.edit(address, (fold) => {
      const originals = this.#originalStamps(address, fold);
      for (const copy of [before, after]) {
        copy.values.set(fold.values);
        for (let slot = 0; slot < CHUNK_CELLS; slot++) copy.stamps[slot] = originals[slot];
      }
      for (const edit of edits.toReversed()) stepBack(after, edit);

      for (let slot = 0; slot < CHUNK_CELLS; slot++) {
        if (before.stamps[slot] !== after.stamps[slot]) list.add(slot);
      }
      const touched = list.take();
      if (touched.length === 0) return touched;
      reverse = {
        address,
        before: encodeEntry(address, before, touched),
        after: encodeEntry(address, after, touched),
      };

      // Each cell is written once, however often the step painted over it.
      for (let slot = 0, at = 0; slot < CHUNK_CELLS; slot++, at += CELL_SIZE) {
        if (sameValue(after.values, at, fold.values, at)) continue;
        copyValue(after.values, at, fold.values, at);
        fold.stamps[slot] = stampForUndo(fold.stamps[slot]);
        list.add(slot);
      }
      this.#standIns.set(addressKey(address), findStandIns(fold.stamps, after.stamps));
      return list.take();
    });
    return reverse;
  }

  /** The chunk's stamps, with each that my undo or redo made replaced by the one it restored. */
  #originalStamps(address: Address, { stamps }: Fold): Stamp[] {
    const standIns = this.#standIns.get(addressKey(address));
    if (!standIns) return stamps;
    const originals = stamps.slice();
    for (const { start, end, stamp, original } of standIns) {
      for (let slot = start; slot < end; slot++) {
        if (stamps[slot] === stamp) originals[slot] = original;
      }
    }
    return originals;
  }
}

/** Takes each cell that holds an edit's write, by stamp and value, back to what it replaced. */
function stepBack({ values, stamps }: Fold, edit: CellEdit): void {
  decodeEntry(edit.before, edit.address.plane, earlier);
  decodeEntry(edit.after, edit.address.plane, later);
  for (let i = 0; i < later.count; i++) {
    const slot = later.slots[i], at = slot * CELL_SIZE;
    if (stamps[slot] !== later.stamps[later.stampNumbers[i]]) continue;
    if (!sameValue(later.palette, later.valueNumbers[i] * CELL_SIZE, values, at)) continue;
    copyValue(earlier.palette, earlier.valueNumbers[i] * CELL_SIZE, values, at);
    stamps[slot] = earlier.stamps[earlier.stampNumbers[i]];
  }
}

function findStandIns(stamps: Stamp[], originals: Stamp[]): StandIn[] {
  const runs: StandIn[] = [];
  let run: StandIn | undefined;
  for (let slot = 0; slot < CHUNK_CELLS; slot++) {
    const stamp = stamps[slot], original = originals[slot];
    if (stamp === original) continue;
    if (run?.end === slot && run.stamp === stamp && run.original === original) run.end++;
    else runs.push(run = { start: slot, end: slot + 1, stamp, original });
  }
  return runs;
}
