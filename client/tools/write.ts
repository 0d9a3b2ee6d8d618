import { batch } from "@preact/signals";
import { GroutError, messageOf } from "../../shared/error.ts";
import { sortedKeys } from "../../shared/map/cells/plane.ts";
import type { Region } from "../../shared/map/cells/region.ts";
import { addObjects, changeObjects, removeObjects } from "../../shared/map/edits/objects.ts";
import type { LayerPatch, Write } from "../../shared/map/edits/patches.ts";
import { randomId } from "../../shared/map/id.ts";
import { findById } from "../../shared/map/records/record.ts";
import type { MapObject } from "../../shared/map/records/schemas.ts";
import type { TileMap } from "../../shared/map/tile-map.ts";
import type { Slices } from "../../shared/map/undo-history.ts";
import type { Editor } from "../editor.ts";
import { assertEditable } from "./surface.ts";

/** An edit of this many chunks or objects is always written at once. */
const WRITES_AT_ONCE = 64;
/** Sending a slice takes about as long again, and so does a teammate's taking it in. */
const SLICE_MS = 16;
/** A deletion costs far less to make than to take in. */
const MOST_WRITES_A_SLICE = 500;

function assertNotWriting({ toolbox }: Editor): void {
  if (toolbox.writing.value) throw new GroutError("The last edit is still being written.");
}

/**
 * Carries out an edit of any size. A large one goes on in slices, which keeps this browser and
 * teammates' responsive; until it ends, `toolbox.writing` shows its progress and can cancel it.
 */
export function writeInSlices<Result>(
  { map, toolbox }: Editor,
  slices: Generator<number, Result>,
  then?: (result: Result) => void,
): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cancel = () => {
    clearTimeout(timer);
    slices.return(undefined as never);
    toolbox.writing.value = null;
  };
  const writeSlice = () => {
    const deadline = performance.now() + SLICE_MS;
    let last = slices.next();
    for (let count = 1; !last.done && count < MOST_WRITES_A_SLICE; count++) {
      const isSmall = last.value * WRITES_AT_ONCE >= count && !toolbox.writing.peek();
      if (!isSmall && performance.now() > deadline) break;
      last = slices.next();
    }
    return last;
  };
  const carryOn = () => {
    const { done, value } = map.doc.transact(writeSlice);
    if (done) {
      // In one batch, as what follows may be written in slices too.
      return batch(() => {
        toolbox.writing.value = null;
        then?.(value);
      });
    }
    toolbox.writing.value = { done: value, cancel };
    timer = setTimeout(() => {
      try {
        carryOn();
      } catch (error) {
        cancel();
        toolbox.refusals.emit(messageOf(error));
      }
    });
  };
  carryOn();
}

/** What to select after undoing or redoing a step that moved the selection. */
const selections = new WeakMap<object, Record<"undo" | "redo", Region | null>>();

export function stepThroughHistory(editor: Editor, way: "undo" | "redo"): void {
  const { map, toolbox } = editor;
  map.assertEditable();
  assertNotWriting(editor);
  function* shift(): Slices {
    const step = way === "undo" ? map.history.nextUndo : map.history.nextRedo;
    yield* map.history.inSlices(way);
    const kept = step && selections.get(step);
    if (kept) toolbox.selection.value = kept[way];
  }
  writeInSlices(editor, shift());
}

export interface Extras {
  /** Changes to records that belong to the same step. They are made first, and may list more. */
  records?(): readonly Write[] | void;
  /** Objects as they were, and as they are to be. One that a list lacks is added or removed. */
  objects?: { before?: readonly MapObject[]; after?: readonly MapObject[] };
  /** What is selected afterwards. Undoing the edit brings back what was selected before. */
  selection?: Region;
  /** Also writes the cells that already hold their value. */
  restamps?: boolean;
  /** Called once all is written, unless the edit is cancelled. */
  onDone?(): unknown;
}

/** Writes patches as one undo step. */
export function writePatches(
  editor: Editor,
  patches: readonly LayerPatch[],
  extras: Extras = {},
): void {
  assertEditable(editor);
  assertNotWriting(editor);
  writeInSlices(editor, writing(editor, patches, extras));
}

export function writeObjects(editor: Editor, objects: Extras["objects"]): void {
  writePatches(editor, [], { objects });
}

export function writeRecords(editor: Editor, records: Extras["records"]): void {
  writePatches(editor, [], { records });
}

function objectWrites(map: TileMap, { before = [], after = [] }: Extras["objects"] = {}): Write[] {
  const writes = after.map((object): Write => {
    const old = findById(before, object.id);
    return () => old ? changeObjects(map, [old], [object]) : addObjects(map, [object]);
  });
  const removed = before.filter(({ id }) => !findById(after, id));
  return [...writes, ...removed.map((object) => () => removeObjects(map, [object]))];
}

function cellWrites(
  map: TileMap,
  { layer, plane, patch }: LayerPatch,
  restamps?: boolean,
): Write[] {
  // A large edit then spreads from the top down.
  return [...sortedKeys(patch)].map((key) => () =>
    map.writeCells(layer, plane, { keys: () => [key], get: () => patch.get(key) }, restamps)
  );
}

function* writing(
  { map, toolbox }: Editor,
  patches: readonly LayerPatch[],
  { records, objects, selection, restamps, onDone }: Extras,
): Slices {
  const rest = [
    ...objectWrites(map, objects),
    ...patches.flatMap((it) => cellWrites(map, it, restamps)),
  ];
  const selected = toolbox.selection.value, earlier = map.history.nextUndo, step = map.beginStep();
  let isDone = false;
  try {
    const writes = [...(records && map.edit(records)) ?? [], ...rest];
    if (selection) toolbox.selection.value = selection;
    for (const [done, write] of writes.entries()) {
      if (done > 0) yield done / writes.length;
      write();
    }
    step.commit();
    isDone = true;
  } finally {
    step.cancel();
    if (selection && !isDone) toolbox.selection.value = selected;
  }
  const made = map.history.nextUndo;
  if (selection && made && made !== earlier) {
    selections.set(made, { undo: selected, redo: selection });
  }
  toolbox.seed = randomId();
  onDone?.();
}
