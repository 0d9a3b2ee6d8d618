import { effect } from "@preact/signals";
import { toast } from "../controls/toast.tsx";
import type { Editor } from "../editor.ts";
import { startTools } from "./choices.ts";
import { attachClipboard } from "./clipboard.ts";
import { attachKeys, type InputState } from "./key-input.ts";
import { addOverlays } from "./overlays/overlays.ts";
import { attachPointer } from "./pointer-input.ts";
import { attachWheel } from "./wheel-input.ts";

/** Lets the user work on the map in `element`, with every shortcut. Returns what detaches it. */
export function attachTools(editor: Editor, element: HTMLElement): () => void {
  const listening = new AbortController(), { signal } = listening;
  const state: InputState = { space: null, hovered: false };
  const stops = [
    startTools(editor),
    addOverlays(editor),
    editor.toolbox.refusals.on((message) => toast(message)),
    effect(() => void (element.style.cursor = editor.toolbox.hint.value.cursor ?? "crosshair")),
  ];
  attachPointer(editor, element, state, signal);
  attachWheel(editor.camera, element, signal);
  attachKeys(editor, element, state, signal);
  attachClipboard(editor, element, signal);
  return () => {
    listening.abort();
    stops.forEach((stop) => stop());
  };
}
