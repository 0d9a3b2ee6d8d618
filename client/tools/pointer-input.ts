// Mouse, pen and touch: which of them drives the tool, and which the camera.
import type { Point } from "../../shared/map/rect.ts";
import type { Editor } from "../editor.ts";
import { eraserTool } from "./cells/eraser.ts";
import { pickerTool } from "./cells/picker.ts";
import {
  beginGesture,
  cancelGesture,
  finishGesture,
  movePointer,
  pressPointer,
  releasePointer,
} from "./gestures.ts";
import { type InputState, modifiersOf } from "./key-input.ts";
import { openObjectMenu } from "./objects/menu.ts";
import { distance } from "./objects/selected.ts";
import { whyReadOnly } from "./surface.ts";
import type { Pointer } from "./tool.ts";

const MIDDLE_BUTTON = 1, RIGHT_BUTTON = 2, PEN_ERASER = 5;
/** A second finger this soon after the first means that a pinch was meant, and no stroke. */
const PINCH_GRACE_MS = 400;

export function screenPoint(element: HTMLElement, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

function middleOf(points: Point[]): Point {
  const [a, b = a] = points;
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

export function attachPointer(
  editor: Editor,
  element: HTMLElement,
  state: InputState,
  signal: AbortSignal,
): void {
  const { camera, toolbox } = editor;
  /** The pointer whose button drives the tool. */
  let drawing: { id: number; type: string; since: number; at: Point } | null = null;
  /** The pointers that drag the camera, and where each last was. */
  const panning = new Map<number, Point>();
  /** Where the mouse or pen hovers on the screen. */
  let hover: Point | null = null;

  const pointerOf = (event: MouseEvent): Pointer => ({
    ...camera.toPicture(screenPoint(element, event)),
    ...modifiersOf(event),
  });

  function down(event: PointerEvent): void {
    const at = screenPoint(element, event), { pointerId: id, pointerType: type, button } = event;
    const isTouch = type === "touch";
    // A hand that rests on the screen beside a pen does nothing.
    if (drawing && !(isTouch && drawing.type === "touch")) return;
    element.focus({ preventScroll: true });
    element.setPointerCapture(id);
    toolbox.cursor.value = null;
    if (drawing) {
      if (event.timeStamp - drawing.since < PINCH_GRACE_MS) cancelGesture(editor);
      else releasePointer(editor, camera.toPicture(drawing.at));
      movePointer(editor, null);
      panning.set(drawing.id, drawing.at);
      drawing = null;
    }
    if (panning.size > 0 || button === MIDDLE_BUTTON || state.space || whyReadOnly(editor)) {
      if (state.space) state.space.used = true;
      panning.set(id, at);
      element.dataset.panning = "now";
      return;
    }
    const pointer = pointerOf(event);
    if (button === RIGHT_BUTTON && toolbox.gesture.value) {
      if (toolbox.gesture.value.finish) finishGesture(editor);
      else cancelGesture(editor);
      return;
    }
    if (button === RIGHT_BUTTON && editor.activeLayer.value?.kind === "object") {
      // Or the press would take the focus from the menu.
      event.preventDefault();
      element.releasePointerCapture(id);
      return openObjectMenu(editor, pointer, event);
    }
    const borrowed = { [RIGHT_BUTTON]: pickerTool, [PEN_ERASER]: eraserTool }[button];
    if (button !== 0 && !(borrowed && editor.activeLayer.value?.kind === "tile")) return;
    drawing = { id, type, since: event.timeStamp, at };
    if (borrowed) beginGesture(editor, pointer, () => borrowed.press(editor, pointer));
    else pressPointer(editor, pointer);
  }

  function pan(id: number, at: Point): void {
    const before = [...panning.values()], after = [...panning.set(id, at).values()];
    const from = middleOf(before), to = middleOf(after);
    camera.panBy(to.x - from.x, to.y - from.y);
    const spread = before.length > 1 ? distance(before[0], before[1]) : 0;
    if (spread > 0) camera.zoomAbout(to, distance(after[0], after[1]) / spread);
  }

  function move(event: PointerEvent): void {
    const at = screenPoint(element, event), isTouch = event.pointerType === "touch";
    const hasMoved = !hover || distance(hover, at) > 0;
    if (!isTouch) hover = at;
    if (panning.has(event.pointerId)) return pan(event.pointerId, at);
    if (drawing ? drawing.id !== event.pointerId : isTouch || !hasMoved) return;
    // A list that was just chosen from would take the next letter as another choice.
    if (document.activeElement instanceof HTMLSelectElement) document.activeElement.blur();
    state.hovered = !isTouch;
    toolbox.cursor.value = null;
    const from = drawing?.at;
    if (drawing) drawing.at = at;
    if (from && state.space) {
      state.space.used = true;
      return camera.panBy(at.x - from.x, at.y - from.y);
    }
    // A fast curve arrives as one event that holds several.
    const passed = toolbox.gesture.value?.tracesPath ? event.getCoalescedEvents?.() ?? [] : [];
    for (const earlier of passed.slice(0, -1)) movePointer(editor, pointerOf(earlier));
    movePointer(editor, pointerOf(event));
  }

  function up(event: PointerEvent): void {
    if (panning.delete(event.pointerId) && panning.size === 0) {
      if (state.space) element.dataset.panning = "ready";
      else delete element.dataset.panning;
    }
    if (drawing?.id !== event.pointerId) return;
    drawing = null;
    if (event.type === "pointerup") releasePointer(editor, pointerOf(event));
    else cancelGesture(editor);
    if (event.pointerType === "touch") movePointer(editor, null);
  }

  function leave(): void {
    if (drawing) return;
    hover = null;
    state.hovered = false;
    if (!toolbox.cursor.value) movePointer(editor, null);
  }

  element.addEventListener("pointerdown", down, { signal });
  element.addEventListener("pointermove", move, { signal });
  element.addEventListener("pointerup", up, { signal });
  element.addEventListener("pointercancel", up, { signal });
  element.addEventListener("pointerleave", leave, { signal });
  // No menu, no scrolling by the middle button, and on Linux no pasting by it.
  element.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  for (const type of ["mousedown", "mouseup"] as const) {
    element.addEventListener(type, (event) => {
      if (event.button === MIDDLE_BUTTON) event.preventDefault();
    }, { signal });
  }
  // When the map moves under a mouse that is still, the mouse points at something else.
  signal.addEventListener(
    "abort",
    camera.view.subscribe(() => {
      if (!hover || panning.size > 0 || toolbox.cursor.peek()) return;
      movePointer(editor, { ...toolbox.lastPointer, ...camera.toPicture(hover) });
    }),
  );
}
