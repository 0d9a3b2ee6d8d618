import { matchKeybindingPress, parseKeybinding } from "tinykeys";
import type { Command } from "../commands/command.ts";
import { canRun, runCommand } from "../commands/run.ts";
import { COMMANDS } from "../commands/table.ts";
import type { Editor } from "../editor.ts";
import { isForAnotherControl } from "./focus.ts";
import { movePointer } from "./gestures.ts";
import { hideCursor } from "./keyboard-cursor.ts";
import { whyReadOnly } from "./surface.ts";
import type { Pointer } from "./tool.ts";

/** Their keys are left to the browser, which answers with a clipboard event. */
const CLIPBOARD_COMMANDS = ["cut", "copy", "paste", "paste-in-place"];
const MODIFIERS = ["Shift", "Control", "Meta", "Alt"];
/** Under the mouse, Space held for longer than this was meant to pan. */
const LONGEST_TAP_MS = 300;

/** What the keyboard and the pointer tell each other. */
export interface InputState {
  /** When Space went down, and whether it has since been used to pan. */
  space: { since: number; used: boolean } | null;
  /** The mouse has moved over the map since the focus last moved, which lends the map the keys. */
  hovered: boolean;
}

export function modifiersOf(event: MouseEvent | KeyboardEvent): Omit<Pointer, "x" | "y"> {
  return { shift: event.shiftKey, mod: event.ctrlKey || event.metaKey, alt: event.altKey };
}

/** On a keyboard with another alphabet, a letter key counts as the Latin letter in its place. */
function inLatin(event: KeyboardEvent): KeyboardEvent {
  const letter = /^Key(.)$/.exec(event.code)?.[1];
  if (!letter || !/^(?!\p{Script=Latin})\p{Letter}$/u.test(event.key)) return event;
  const { code, shiftKey, ctrlKey, metaKey, altKey } = event;
  return new KeyboardEvent(event.type, { key: letter, code, shiftKey, ctrlKey, metaKey, altKey });
}

function matches({ keys = [] }: Command, event: KeyboardEvent): boolean {
  return keys.some((key) => matchKeybindingPress(event, parseKeybinding(key)[0]));
}

export function attachKeys(
  editor: Editor,
  element: HTMLElement,
  state: InputState,
  signal: AbortSignal,
): void {
  const { toolbox } = editor, tap = COMMANDS.find(({ id }) => id === "tap")!;

  const followModifiers = (event: KeyboardEvent) => {
    const pointer = toolbox.lastPointer;
    if (!pointer || !MODIFIERS.includes(event.key) || toolbox.cursor.value) return;
    movePointer(editor, { ...pointer, ...modifiersOf(event) });
  };
  const endTap = (event: KeyboardEvent) => {
    const { space } = state;
    if (!space || space.used) return;
    space.used = true;
    const underMouse = !toolbox.cursor.value && toolbox.lastPointer;
    if (!underMouse || event.timeStamp - space.since < LONGEST_TAP_MS) runCommand(editor, tap);
  };

  addEventListener("keydown", (event) => {
    followModifiers(event);
    if (!event.key || event.isComposing || isForAnotherControl(event)) return;
    const onMap = document.activeElement === element || state.hovered, press = inLatin(event);
    const found = COMMANDS.filter((command) =>
      (onMap || !command.onMap) && matches(command, press)
    );
    const command = found.find((command) => canRun(editor, command));
    if (found.length === 0 || CLIPBOARD_COMMANDS.includes(found[0].id)) return;
    if (!command && found[0].onMap && document.activeElement !== element && found[0] !== tap) {
      return;
    }
    event.preventDefault();
    if (found[0].onMap) element.focus({ preventScroll: true });
    if (found[0] === tap) {
      if (!event.repeat) state.space = { since: event.timeStamp, used: false };
      element.dataset.panning = "ready";
      return;
    }
    // A quick typist presses the next arrow before Space has come up.
    if (toolbox.cursor.value) endTap(event);
    if (command && (command.repeats || !event.repeat)) runCommand(editor, command);
    const why = !command && found[0].edits && whyReadOnly(editor);
    if (why) toolbox.refusals.emit(why);
  }, { signal });

  const forgetSpace = () => {
    state.space = null;
    if (element.dataset.panning === "ready") delete element.dataset.panning;
  };
  addEventListener("keyup", (event) => {
    followModifiers(event);
    if (event.code !== "Space") return;
    endTap(event);
    forgetSpace();
  }, { signal });
  addEventListener("blur", forgetSpace, { signal });
  addEventListener("focusin", () => state.hovered = false, { signal });
  element.addEventListener("blur", () => {
    state.hovered = false;
    hideCursor(editor);
  }, { signal });
}
