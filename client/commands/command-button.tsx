import type { JSX } from "preact";
import { IconButton } from "../controls/button.tsx";
import type { Editor } from "../editor.ts";
import { canRun, runCommand } from "./run.ts";
import { COMMANDS } from "./table.ts";

interface Props {
  editor: Editor;
  id: string;
  /** Changes when something that the command depends on, and that is no signal, has. */
  version?: number;
}

export function CommandButton({ editor, id }: Props): JSX.Element {
  const command = COMMANDS.find((command) => command.id === id)!;
  return (
    <IconButton
      icon={command.icon!}
      label={command.title}
      keys={command.keys?.[0]}
      pressed={command.active?.(editor)}
      disabled={!canRun(editor, command)}
      onClick={() => runCommand(editor, command)}
    />
  );
}
