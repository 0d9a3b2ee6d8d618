import { GroutError, messageOf } from "../../shared/error.ts";
import type { ChunkKey } from "../../shared/map/cells/chunk.ts";
import type { Region } from "../../shared/map/cells/region.ts";
import type { LayerPatch } from "../../shared/map/edits/patches.ts";
import { randomId } from "../../shared/map/id.ts";
import type { Editor } from "../editor.ts";
import { assertEditable } from "./surface.ts";

/** An edit of this many chunks is always written at once. */
const CHUNKS_A_BATCH = 64;
const SLICE_MS = 40;

function* batchesOf(patches: readonly LayerPatch[]): Generator<[LayerPatch, ChunkKey[]]> {
  for (const patch of patches) {
    const keys = [...patch.patch.keys()];
    for (let i = 0; i < keys.length; i += CHUNKS_A_BATCH) {
      yield [patch, keys.slice(i, i + CHUNKS_A_BATCH)];
    }
  }
}

/** What to select after undoing or redoing a step that moved the selection. */
const selections = new WeakMap<object, Record<"undo" | "redo", Region | null>>();

export function stepThroughHistory({ map, toolbox }: Editor, way: "undo" | "redo"): void {
  const step = way === "undo" ? map.history.nextUndo : map.history.nextRedo;
  map[way]();
  const kept = step && selections.get(step);
  if (kept) toolbox.selection.value = kept[way];
}

export interface Extras {
  /** Changes to records that belong to the same step. They are made first. */
  records?(): void;
  /** What is selected afterwards. Undoing the edit brings back what was selected before. */
  selection?: Region;
}

/**
 * Writes patches as one undo step. A large edit goes on in slices, which keeps this browser and
 * teammates' responsive; until it ends, `toolbox.writing` shows its progress and can cancel it.
 */
export function writePatches(
  editor: Editor,
  patches: readonly LayerPatch[],
  extras: Extras = {},
): void {
  assertEditable(editor);
  if (editor.toolbox.writing.value) throw new GroutError("The last edit is still being written.");
  const { map, toolbox } = editor, step = map.beginStep(), batches = [...batchesOf(patches)];
  const total = batches.reduce((sum, [, keys]) => sum + keys.length, 0);
  const selected = toolbox.selection.value;
  let next = 0, written = 0, timer: ReturnType<typeof setTimeout> | undefined;

  const cancel = () => {
    clearTimeout(timer);
    step.cancel();
    if (extras.selection) toolbox.selection.value = selected;
    toolbox.writing.value = null;
  };
  const writeSlice = () => {
    const deadline = performance.now() + SLICE_MS;
    do {
      if (next === batches.length) return;
      const [{ layer, plane, patch }, keys] = batches[next++];
      map.writeCells(layer, plane, { keys: () => keys, get: (key) => patch.get(key) });
      written += keys.length;
    } while (total <= CHUNKS_A_BATCH || performance.now() < deadline);
  };
  const carryOn = () => {
    if (next === batches.length) {
      const earlier = map.history.nextUndo;
      step.commit();
      const made = map.history.nextUndo;
      if (extras.selection && made && made !== earlier) {
        selections.set(made, { undo: selected, redo: extras.selection });
      }
      toolbox.seed = randomId();
      toolbox.writing.value = null;
      return;
    }
    toolbox.writing.value = { done: written / total, cancel };
    timer = setTimeout(() => {
      try {
        map.edit(writeSlice);
        carryOn();
      } catch (error) {
        cancel();
        toolbox.refusals.emit(messageOf(error));
      }
    });
  };

  try {
    map.edit(() => {
      extras.records?.();
      writeSlice();
    });
  } catch (error) {
    step.cancel();
    throw error;
  }
  if (extras.selection) toolbox.selection.value = extras.selection;
  carryOn();
}
