import type { Command } from "../commands/command.ts";
import { canRun, runCommand } from "../commands/run.ts";
import { COMMANDS } from "../commands/table.ts";

import type { MenuItem } from "../controls/menu.tsx";
import type { Editor } from "../editor.ts";

export function commandWithId(id: string): Command {
  return COMMANDS.find((command) => command.id === id)!;
}

/** A view link is not offered the commands that edit. */
export function commandEntries(editor: Editor, commands: readonly Command[]): MenuItem[] {
  return commands.filter(({ edits }) => !(edits && editor.map.readOnly)).map((command) => ({
    label: command.title,
    icon: command.icon,
    keys: command.keys?.[0],
    checked: command.active?.(editor),
    disabled: !canRun(editor, command),
    run: () => runCommand(editor, command),
  }));
}
