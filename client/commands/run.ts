import { attempt } from "../controls/toast.tsx";
import type { Editor } from "../editor.ts";
import { whyReadOnly } from "../tools/surface.ts";
import type { Command } from "./command.ts";

export function canRun(editor: Editor, command: Command): boolean {
  return !(command.edits && whyReadOnly(editor)) && (command.enabled?.(editor) ?? true);
}

/** Does nothing if it cannot run now. If it fails, the user sees why. */
export async function runCommand(editor: Editor, command: Command): Promise<void> {
  if (canRun(editor, command)) await attempt(() => command.run(editor));
}
