import type { Editor } from "../../editor.ts";
import type { Subject } from "../panel-state.ts";

/** Puts something in the inspector. "reveal" also brings the inspector to the front. */
export function inspect(editor: Editor, subject: Subject, how?: "reveal"): void {
  editor.toolbox.selectedObjects.value = [];
  editor.panels.subject.value = subject;
  if (how) editor.panels.showSide("inspect");
}
