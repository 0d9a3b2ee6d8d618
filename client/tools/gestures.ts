// Runs the tool in hand: pointers come in, and hints and edits come out.
import { batch } from "@preact/signals";
import { GroutError } from "../../shared/error.ts";
import type { Point } from "../../shared/map/rect.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import type { Editor } from "../editor.ts";
import { Surface, whyReadOnly } from "./surface.ts";
import type { Gesture, Hint, Pointer } from "./tool.ts";
import { toolInHand } from "./tools.ts";

const NO_PATCHES = Object.freeze([]), NO_RECORDS = Object.freeze({});

function show(editor: Editor, hint: Hint): void {
  const { toolbox, display } = editor;
  clearTimeout(toolbox.hintTimer);
  if (hint.isUnfinished) toolbox.hintTimer = setTimeout(() => refreshHint(editor));
  batch(() => {
    toolbox.hint.value = hint;
    display.preview.value = hint.patches ?? NO_PATCHES;
    display.previewRecords.value = hint.records ?? NO_RECORDS;
  });
}

/** A failure ends the gesture, and the user is told why. */
function guarded(editor: Editor, work: () => void): void {
  try {
    work();
  } catch (error) {
    cancelGesture(editor);
    if (!(error instanceof GroutError)) throw error;
    editor.toolbox.refusals.emit(error.message);
  }
}

function samePoint(a: Point | null, b: Point | null): boolean {
  return a?.x === b?.x && a?.y === b?.y;
}

function point(editor: Editor, pointer: Pointer | null): void {
  const { toolbox, map } = editor, layer = editor.activeLayer.peek();
  const cell = pointer && layer ? new Surface(editor, layer).cellAt(pointer) : null;
  const place = pointer && projectionOf(map.view).toCells(pointer.x, pointer.y);
  toolbox.lastPointer = pointer;
  if (!samePoint(place, toolbox.pointer.peek())) toolbox.pointer.value = place;
  if (!samePoint(cell, toolbox.pointedCell.peek())) toolbox.pointedCell.value = cell;
}

function hoverHint(editor: Editor, pointer: Pointer | null): Hint {
  if (whyReadOnly(editor)) return { cursor: "grab" };
  if (!pointer || editor.toolbox.writing.peek()) return {};
  try {
    return toolInHand(editor).hover?.(editor, pointer) ?? {};
  } catch (error) {
    // The reason is given on a press; on every move it would nag.
    if (error instanceof GroutError) return { cursor: "not-allowed" };
    throw error;
  }
}

/** Null when the pointer has left the map. */
export function movePointer(editor: Editor, pointer: Pointer | null): void {
  point(editor, pointer);
  const gesture = editor.toolbox.gesture.peek();
  if (!gesture) show(editor, hoverHint(editor, pointer));
  else if (pointer) guarded(editor, () => show(editor, gesture.move(pointer)));
}

/** Shows the hint anew, after something that it depends on has changed. */
export function refreshHint(editor: Editor): void {
  movePointer(editor, editor.toolbox.lastPointer);
}

export function beginGesture(editor: Editor, pointer: Pointer, begin: () => Gesture): void {
  cancelGesture(editor);
  if (editor.toolbox.writing.peek()) return;
  guarded(editor, () => editor.toolbox.gesture.value = begin());
  movePointer(editor, pointer);
}

/** During a gesture of several clicks, a press is only a move. */
export function pressPointer(editor: Editor, pointer: Pointer): void {
  if (editor.toolbox.gesture.peek()) movePointer(editor, pointer);
  else beginGesture(editor, pointer, () => toolInHand(editor).press(editor, pointer));
}

function end(editor: Editor, ending: (gesture: Gesture) => "continue" | void): void {
  const { toolbox } = editor, gesture = toolbox.gesture.peek();
  if (!gesture) return;
  // In one batch, so that a gesture that changes the tool is over before that would cancel it.
  batch(() =>
    guarded(editor, () => {
      if (ending(gesture) !== "continue") toolbox.gesture.value = null;
    })
  );
  refreshHint(editor);
}

export function releasePointer(editor: Editor, pointer: Pointer): void {
  if (editor.toolbox.gesture.peek()) movePointer(editor, pointer);
  end(editor, (gesture) => gesture.release(pointer));
}

export function finishGesture(editor: Editor): void {
  const pointer = editor.toolbox.lastPointer;
  end(editor, (gesture) => {
    if (gesture.finish) return gesture.finish();
    return pointer ? gesture.release(pointer) : "continue";
  });
}

/** Returns whether there was anything to cancel. */
export function cancelGesture(editor: Editor): boolean {
  const { toolbox } = editor, gesture = toolbox.gesture.peek();
  if (!gesture) return false;
  toolbox.gesture.value = null;
  gesture.cancel?.();
  show(editor, {});
  return true;
}
