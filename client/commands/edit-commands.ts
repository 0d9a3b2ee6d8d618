import {
  ClipboardPaste,
  Copy,
  FlipHorizontal2,
  FlipVertical2,
  type LucideIcon,
  Redo2,
  RotateCcw,
  RotateCw,
  Scissors,
  Trash2,
  Undo2,
} from "lucide-preact";
import { turnClip } from "../../shared/map/edits/clip.ts";
import { turnObjects } from "../../shared/map/edits/object-geometry.ts";
import type { Turn } from "../../shared/map/edits/turn.ts";
import type { Editor } from "../editor.ts";
import { turnBrush } from "../tools/change-brush.ts";
import { pasteLastCopied } from "../tools/clipboard.ts";
import { cancelGesture, refreshHint } from "../tools/gestures.ts";
import { eraseAtCursor } from "../tools/keyboard-cursor.ts";
import { editableObjects, selectedObjects } from "../tools/objects/selected.ts";
import { hasSelection } from "../tools/selection/copy.ts";
import { eraseClip, liftSelection, moveClip } from "../tools/selection/selected.ts";
import { toolInHand } from "../tools/tools.ts";
import { stepThroughHistory, writeObjects } from "../tools/write.ts";
import type { Command } from "./command.ts";

/** Takes back the gesture or the large edit under way. Returns whether there was one. */
export function cancelWork(editor: Editor): boolean {
  const writing = editor.toolbox.writing.value;
  writing?.cancel();
  return cancelGesture(editor) || writing !== null;
}

export function isIdle({ toolbox }: Editor): boolean {
  return !toolbox.gesture.value && !toolbox.writing.value;
}

function retrace(editor: Editor, way: "undo" | "redo"): void {
  if (!cancelWork(editor)) stepThroughHistory(editor, way);
  refreshHint(editor);
}

/** Turns what is being pasted, else the brush of a tool that has one, else what is selected. */
function turnSomething(editor: Editor, turn: Turn): void {
  const { map, toolbox } = editor;
  if (!isIdle(editor)) toolbox.gesture.value?.turn?.(turn);
  else if (toolInHand(editor).usesBrush) turnBrush(editor, turn);
  else if (selectedObjects(editor).length > 0) {
    const objects = editableObjects(editor);
    writeObjects(editor, { before: objects, after: turnObjects(map.view, objects, turn) });
  } else {
    const clip = liftSelection(editor, true);
    moveClip(editor, clip, turnClip(map.view, clip, turn));
  }
  refreshHint(editor);
}

function turnCommand(
  turn: Turn,
  title: string,
  icon: LucideIcon,
  key: string,
): Omit<Command, "group"> {
  return {
    id: turn,
    title,
    icon,
    keys: [key],
    edits: true,
    enabled: (editor) =>
      !!(toolInHand(editor).usesBrush || editor.toolbox.gesture.value?.turn) ||
      hasSelection(editor),
    run: (editor) => turnSomething(editor, turn),
  };
}

function deleteSomething(editor: Editor): void {
  if (selectedObjects(editor).length > 0) writeObjects(editor, { before: editableObjects(editor) });
  else if (editor.toolbox.selection.value) eraseClip(editor, liftSelection(editor, true));
  else eraseAtCursor(editor);
}

const commands: Omit<Command, "group">[] = [
  {
    id: "undo",
    title: "Undo",
    icon: Undo2,
    keys: ["$mod+z"],
    edits: true,
    repeats: true,
    enabled: (editor) => !isIdle(editor) || editor.map.history.canUndo,
    run: (editor) => retrace(editor, "undo"),
  },
  {
    id: "redo",
    title: "Redo",
    icon: Redo2,
    keys: ["$mod+Shift+z", "$mod+y"],
    edits: true,
    repeats: true,
    enabled: ({ map }) => map.history.canRedo,
    run: (editor) => retrace(editor, "redo"),
  },
  {
    id: "cut",
    title: "Cut",
    icon: Scissors,
    keys: ["$mod+x"],
    edits: true,
    enabled: hasSelection,
    run: () => document.execCommand("cut"),
  },
  {
    id: "copy",
    title: "Copy",
    icon: Copy,
    keys: ["$mod+c"],
    enabled: hasSelection,
    run: () => document.execCommand("copy"),
  },
  {
    id: "paste",
    title: "Paste",
    icon: ClipboardPaste,
    keys: ["$mod+v"],
    edits: true,
    run: (editor) => pasteLastCopied(editor, false),
  },
  {
    id: "paste-in-place",
    title: "Paste in place",
    keys: ["$mod+Shift+v"],
    edits: true,
    run: (editor) => pasteLastCopied(editor, true),
  },
  {
    id: "delete",
    title: "Delete",
    icon: Trash2,
    keys: ["Delete", "Backspace"],
    edits: true,
    onMap: true,
    enabled: (editor) =>
      isIdle(editor) && (hasSelection(editor) || toolInHand(editor).layer === "tile"),
    run: deleteSomething,
  },
  turnCommand("mirror", "Mirror", FlipVertical2, "x"),
  turnCommand("flip", "Flip", FlipHorizontal2, "y"),
  turnCommand("rotate", "Rotate right", RotateCw, "z"),
  turnCommand("rotate-back", "Rotate left", RotateCcw, "Shift+z"),
];

export const editCommands: Command[] = commands.map((command) => ({ ...command, group: "Edit" }));
