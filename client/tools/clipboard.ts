// The browser's clipboard events, which unlike `navigator.clipboard` work on plain http.
import { GroutError } from "../../shared/error.ts";
import { parcelToText, PREFIX } from "../../shared/map/edits/parcel-text.ts";
import { attempt } from "../controls/toast.tsx";
import type { Editor } from "../editor.ts";
import { isForAnotherControl } from "./focus.ts";
import { copySelection, hasSelection } from "./selection/copy.ts";

/** A page may read the clipboard only in a paste event, so a menu pastes what was copied here. */
let lastCopied = "";

async function pasteCopied(editor: Editor, text: string, inPlace: boolean): Promise<void> {
  const { parcelFromText, paste } = await import("../later.ts");
  await paste(editor, parcelFromText(text)!, inPlace);
}

export function pasteLastCopied(editor: Editor, inPlace: boolean): Promise<void> {
  if (lastCopied) return pasteCopied(editor, lastCopied, inPlace);
  throw new GroutError(
    "Nothing has been copied here. To paste from another tab, use the keyboard.",
  );
}

export function attachClipboard(editor: Editor, element: HTMLElement, signal: AbortSignal): void {
  let shiftIsDown = false;
  const copy = (event: ClipboardEvent) => {
    if (isForAnotherControl(event) || !hasSelection(editor)) return;
    if (document.activeElement !== element && getSelection()?.toString()) return;
    event.preventDefault();
    attempt(() =>
      copySelection(editor, event.type === "cut", (parcel) => {
        event.clipboardData!.setData("text/plain", lastCopied = parcelToText(parcel));
      })
    );
  };
  const pasteText = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.startsWith(PREFIX)) return;
    event.preventDefault();
    element.focus();
    return pasteCopied(editor, text, shiftIsDown);
  };
  const noteShift = (event: KeyboardEvent) => {
    shiftIsDown = event.shiftKey && (event.ctrlKey || event.metaKey);
  };
  addEventListener("keydown", noteShift, { signal, capture: true });
  addEventListener("keyup", noteShift, { signal, capture: true });
  document.addEventListener("copy", copy, { signal });
  document.addEventListener("cut", copy, { signal });
  document.addEventListener("paste", (event) => {
    if (!isForAnotherControl(event)) attempt(() => pasteText(event));
  }, { signal });
}
