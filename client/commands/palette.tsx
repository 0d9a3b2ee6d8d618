import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog, openDialog } from "../controls/dialog.tsx";
import { Shortcut } from "../controls/shortcut.tsx";
import type { Editor } from "../editor.ts";
import type { Command } from "./command.ts";
import { canRun, runCommand } from "./run.ts";

/** Those that hold every word, and first those whose title starts with what was typed. */
function matching(commands: readonly Command[], query: string): Command[] {
  const typed = query.trim().toLowerCase(), words = typed.split(/\s+/);
  const rank = ({ title }: Command) =>
    title.toLowerCase().startsWith(typed) ? 0 : title.toLowerCase().includes(typed) ? 1 : 2;
  return commands
    .filter(({ title, group }) =>
      words.every((word) => `${title} ${group}`.toLowerCase().includes(word))
    )
    .sort((a, b) => rank(a) - rank(b));
}

function Palette(
  { commands, choose }: { commands: readonly Command[]; choose(command: Command): void },
): JSX.Element {
  const [query, setQuery] = useState(""), [at, setAt] = useState(0);
  const found = matching(commands, query), current = found.at(at);
  useEffect(() => {
    document.getElementById(`command-${current?.id}`)?.scrollIntoView({ block: "nearest" });
  }, [current]);

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || found.length === 0) return;
    event.preventDefault();
    setAt((at + by + found.length) % found.length);
  }

  return (
    <Dialog title="Find a command" class="palette" onSubmit={() => current && choose(current)}>
      <input
        type="text"
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="commands"
        aria-activedescendant={current && `command-${current.id}`}
        placeholder="Type what you want to do"
        autocomplete="off"
        onInput={(event) => (setQuery(event.currentTarget.value), setAt(0))}
        onKeyDown={onKeyDown}
      />
      {!current && <p class="empty">No command that can run now matches that.</p>}
      <ul id="commands" role="listbox" aria-label="Commands" hidden={!current}>
        {found.map((command, i) => (
          <li
            key={command.id}
            id={`command-${command.id}`}
            role="option"
            aria-selected={command === current}
            onPointerMove={() => setAt(i)}
            onClick={() => choose(command)}
          >
            <span class="command-icon">{command.icon && <command.icon />}</span>
            <span>{command.title}</span>
            <span class="muted grow">{command.group}</span>
            {command.keys?.[0] && <Shortcut keys={command.keys[0]} />}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export async function openPalette(editor: Editor, commands: readonly Command[]): Promise<void> {
  const offered = commands.filter((command) =>
    command.id !== "command-palette" && canRun(editor, command)
  );
  const chosen = await openDialog<Command>((close) => (
    <Palette
      commands={offered}
      choose={close}
    />
  ));
  if (chosen) await runCommand(editor, chosen);
}
