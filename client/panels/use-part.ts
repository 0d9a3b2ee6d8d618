import { useComputed } from "@preact/signals";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import type { Editor } from "../editor.ts";

/** One part of the map. The component is drawn again only when that part changes. */
export function usePart<Part extends keyof Snapshot>(editor: Editor, part: Part): Snapshot[Part] {
  return useComputed(() => editor.view.value[part]).value;
}
