import { computed, effect } from "@preact/signals";
import type { LiveMap } from "../../../shared/sync/live-map.ts";
import type { Presence } from "../../../shared/sync/presence.ts";
import type { Editor } from "../../editor.ts";
import { me, standOutFrom } from "../../me.ts";

/** The server passes cursors on about this often, so sending more is waste. */
const GAP_MS = 50;

/** Tells teammates where I am and what I do, and keeps `editor.teammates` up to date. */
export function sharePresence(editor: Editor, map: LiveMap): () => void {
  const { toolbox, camera } = editor;
  const bounds = computed(() => toolbox.selection.value?.bounds() ?? null);
  // Teammates see where a selection is being dragged to.
  const selection = computed(() => {
    const box = bounds.value, shift = toolbox.hint.value.selectionShift;
    return box && shift ? { ...box, x: box.x + shift.x, y: box.y + shift.y } : box;
  });
  let waiting: Partial<Presence> | null = null, timer: ReturnType<typeof setTimeout> | undefined;

  function send(): void {
    timer = waiting ? setTimeout(send, GAP_MS) : undefined;
    if (waiting) map.setPresence(waiting);
    waiting = null;
  }

  const stopSending = effect(() => {
    waiting = {
      ...me.value,
      cursor: toolbox.pointer.value,
      tool: map.readOnly ? null : toolbox.tool.value,
      layer: editor.activeLayer.value?.id ?? null,
      selection: selection.value,
      view: camera.view.value,
    };
    if (timer === undefined) send();
  });
  editor.teammates.value = map.teammates;
  standOutFrom(map.teammates);
  const stopListening = map.presenceChanges.on(() => editor.teammates.value = map.teammates);
  return () => {
    stopSending();
    stopListening();
    clearTimeout(timer);
  };
}
