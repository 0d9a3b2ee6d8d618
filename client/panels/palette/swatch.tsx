import type { ComponentChildren, JSX } from "preact";
import { type MenuEntry, openMenu } from "../../controls/menu.tsx";

/** A named picture in a palette, which a click takes in hand. */
export function Swatch(
  { name, chosen, onChoose, menu, children }: {
    name: string;
    chosen: boolean;
    onChoose(): void;
    menu(): MenuEntry[];
    children: ComponentChildren;
  },
): JSX.Element {
  return (
    <button
      type="button"
      class="swatch"
      aria-pressed={chosen}
      data-tip={name}
      onClick={onChoose}
      onContextMenu={(event) => {
        event.preventDefault();
        openMenu(event, menu());
      }}
    >
      {children}
      <span class="clipped">{name || "Unnamed"}</span>
    </button>
  );
}

export const SWATCH_SIZE = 32;
