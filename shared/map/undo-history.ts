import type * as Y from "yjs";
import { Emitter } from "../emitter.ts";
import { LIMITS } from "../limits.ts";
import { byChunk, type CellEdit, type CellWriter } from "./grid/cell-writer.ts";
import type { FieldEdit } from "./records/record-store.ts";

type Edit = CellEdit | FieldEdit;

/** A step on a stack. It keeps its identity as it moves between the two. */
interface Stacked {
  edits: Edit[];
}

export interface Step {
  /** Keeps the edits made since the step began, as one undo step. */
  commit(): void;
  /** Reverts them, and leaves nothing to undo or redo. */
  cancel(): void;
}

/** Work that goes on a little with each `next`, and yields how much is done, from 0 to 1. */
export type Slices = Generator<number, void>;

/** One person's undo and redo: one stack for cells and records, one step a gesture. */
export class UndoHistory {
  /** Fires when `canUndo` or `canRedo` may have changed. */
  readonly changes: Emitter = new Emitter();

  readonly #doc: Y.Doc;
  readonly #cells: CellWriter;
  #undo: Stacked[] = [];
  #redo: Stacked[] = [];
  /** The edits of the step under way, which ends when no handle on it is left open. */
  #edits: Edit[] = [];
  readonly #open = new Set<Step>();
  #shifting: Slices | undefined;

  constructor(doc: Y.Doc, cells: CellWriter) {
    this.#doc = doc;
    this.#cells = cells;
  }

  get canUndo(): boolean {
    return this.#undo.length > 0 || this.#edits.length > 0;
  }

  get canRedo(): boolean {
    return this.#redo.length > 0;
  }

  /** Stands for the step that `undo` would revert, so that personal state can be kept with it. */
  get nextUndo(): object | undefined {
    return this.#undo.at(-1);
  }

  get nextRedo(): object | undefined {
    return this.#redo.at(-1);
  }

  record(edit: Edit): void {
    this.#edits.push(edit);
  }

  /** A step begun during another becomes part of it. */
  begin(): Step {
    const start = this.#edits.length;
    const step: Step = {
      commit: () => {
        if (this.#open.delete(step) && this.#open.size === 0) this.#endStep();
      },
      cancel: () => {
        if (this.#open.has(step)) this.#revert(this.#edits.splice(start));
        step.commit();
      },
    };
    this.#open.add(step);
    return step;
  }

  undo(): void {
    this.#finish(this.inSlices("undo"));
  }

  redo(): void {
    this.#finish(this.inSlices("redo"));
  }

  /** Undoes or redoes a chunk or a field at a time. Ending it early puts everything back. */
  inSlices(way: "undo" | "redo"): Slices {
    if (this.#shifting) this.#finish(this.#shifting);
    this.#endStep();
    return this.#shifting = way === "undo"
      ? this.#shift(this.#undo, this.#redo)
      : this.#shift(this.#redo, this.#undo);
  }

  /** Forgets what was recorded while `change` ran, so that it cannot be undone. */
  without<Result>(change: () => Result): Result {
    const start = this.#edits.length, step = this.begin();
    try {
      return change();
    } finally {
      this.#edits.length = start;
      step.commit();
    }
  }

  #endStep(): void {
    this.#open.clear();
    if (this.#edits.length === 0) return;
    if (this.#undo.push({ edits: this.#edits }) > LIMITS.undoSteps) this.#undo.shift();
    this.#edits = [];
    this.#redo = [];
    this.changes.emit();
  }

  *#shift(from: Stacked[], to: Stacked[]): Slices {
    const step = from.pop(), reverse: Edit[] = [];
    if (!step) return void (this.#shifting = undefined);
    let isDone = false;
    try {
      yield* this.#reverting(step.edits, reverse);
      isDone = true;
      step.edits = reverse;
    } finally {
      this.#shifting = undefined;
      if (!isDone) this.#revert(reverse);
      if (step.edits.length > 0) (isDone ? to : from).push(step);
      this.changes.emit();
    }
  }

  /** Cells go first, so that a record that this step made is in use only if others use it. */
  *#reverting(edits: Edit[], reverse: Edit[]): Slices {
    const chunks = byChunk(edits.filter((edit) => "address" in edit));
    const keep = (edit: Edit | undefined) => edit && reverse.push(edit);
    const fields = edits.filter((edit) => "store" in edit).reverse();
    for (const [done, part] of [...chunks, ...fields].entries()) {
      if (done > 0) yield done / (chunks.length + fields.length);
      keep(Array.isArray(part) ? this.#cells.revert(part) : part.store.revert(part));
    }
  }

  #revert(edits: Edit[]): void {
    this.#finish(this.#reverting(edits, []));
  }

  #finish(slices: Slices): void {
    this.#doc.transact(() => Array.from(slices));
  }
}
