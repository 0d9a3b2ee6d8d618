import { shiftClip } from "../../shared/map/edits/clip.ts";
import { shifted } from "../../shared/map/edits/object-geometry.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Editor } from "../editor.ts";
import { finishGesture, refreshHint } from "../tools/gestures.ts";
import { hideCursor, moveCursor, tapAtCursor } from "../tools/keyboard-cursor.ts";
import { editableObjects, selectedObjects } from "../tools/objects/selected.ts";
import { snapStep } from "../tools/objects/snap.ts";
import { hasSelection } from "../tools/selection/copy.ts";
import { liftSelection, moveClip } from "../tools/selection/selected.ts";
import { activeSurface } from "../tools/surface.ts";
import { writeObjects } from "../tools/write.ts";
import type { Command } from "./command.ts";
import { cancelWork, isIdle } from "./edit-commands.ts";
import { deselect } from "./selection-commands.ts";

const DIRECTIONS: [string, Point][] = [
  ["Left", { x: -1, y: 0 }],
  ["Right", { x: 1, y: 0 }],
  ["Up", { x: 0, y: -1 }],
  ["Down", { x: 0, y: 1 }],
];

/** Objects go by one step of the snapping grid, and cells by one cell. */
function nudge(editor: Editor, by: Point): void {
  const surface = activeSurface(editor), objects = editableObjects(editor);
  if (objects.length > 0) {
    const { x, y } = snapStep(editor, surface, by);
    const moved = objects.map((object) => shifted(object, { x: by.x * x, y: by.y * y }));
    return writeObjects(editor, { before: objects, after: moved });
  }
  const clip = liftSelection(editor, true);
  moveClip(editor, clip, shiftClip(clip, surface.shiftBetween({ x: 0, y: 0 }, by)));
}

/** Goes back one thing at a time: the gesture, the selection, and last the map's hold on the keys. */
function escape(editor: Editor): void {
  if (cancelWork(editor)) return refreshHint(editor);
  if (hasSelection(editor)) return deselect(editor);
  hideCursor(editor);
  (globalThis.document?.activeElement as HTMLElement | undefined)?.blur();
}

const commands: Omit<Command, "group">[] = [
  ...DIRECTIONS.map(([name, by]) => ({
    id: `cursor-${name.toLowerCase()}`,
    title: `Move the cursor ${name.toLowerCase()}`,
    keys: [`Arrow${name}`],
    repeats: true,
    // With objects selected by the mouse, the arrows are expected to move those.
    run: (editor: Editor) =>
      selectedObjects(editor).length > 0 && isIdle(editor) && !editor.toolbox.cursor.value
        ? nudge(editor, by)
        : moveCursor(editor, by),
  })),
  {
    id: "tap",
    title: "Use the tool at the cursor",
    keys: ["Space"],
    edits: true,
    run: tapAtCursor,
  },
  ...DIRECTIONS.map(([name, by]) => ({
    id: `nudge-${name.toLowerCase()}`,
    title: `Move the selection ${name.toLowerCase()}`,
    keys: [`Shift+Arrow${name}`],
    edits: true,
    repeats: true,
    enabled: (editor: Editor) => isIdle(editor) && hasSelection(editor),
    run: (editor: Editor) => nudge(editor, by),
  })),
  {
    id: "finish",
    title: "Finish the shape or paste",
    keys: ["Enter"],
    enabled: ({ toolbox }) => toolbox.gesture.value !== null,
    run: finishGesture,
  },
  { id: "cancel", title: "Cancel, deselect, or leave the map", keys: ["Escape"], run: escape },
];

export const keyboardCommands: Command[] = commands.map((command) => ({
  ...command,
  group: "Keyboard editing",
  onMap: true,
}));
