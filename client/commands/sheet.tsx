import { Dialog, openDialog } from "../controls/dialog.tsx";
import { Shortcut, shortcutText } from "../controls/shortcut.tsx";
import type { Command } from "./command.ts";

const POINTER_HABITS = [
  ["Pan", "Space-drag, middle button"],
  ["Zoom", "Wheel, pinch"],
  ["Pick a tile, or several", "Right-click, right-drag"],
  ["Straight line", "Shift"],
  ["Erase with any tool", shortcutText("$mod")],
  ["Drag a copy of the selection", shortcutText("Alt")],
];

export function openShortcutSheet(commands: readonly Command[]): Promise<void> {
  const groups = Map.groupBy(commands.filter(({ keys }) => keys?.length), ({ group }) => group);
  return openDialog(() => (
    <Dialog title="Keyboard shortcuts" size="large">
      <div class="shortcut-sheet" tabIndex={0} role="group" aria-label="Shortcuts">
        <section>
          <h3>Mouse, pen and touch</h3>
          {POINTER_HABITS.map(([what, how]) => (
            <p key={what}>
              <span class="grow">{what}</span>
              <span class="muted">{how}</span>
            </p>
          ))}
        </section>
        {[...groups].map(([group, commands]) => (
          <section key={group}>
            <h3>{group}</h3>
            {commands.map(({ id, title, keys }) => (
              <p key={id}>
                <span class="grow">{title}</span>
                {keys!.map((key) => <Shortcut key={key} keys={key} />)}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  ));
}
