import { Check, Ellipsis, type LucideIcon } from "lucide-preact";
import { type JSX, render } from "preact";
import { IconButton } from "./button.tsx";
import { placeNear } from "./place.ts";
import { Shortcut } from "./shortcut.tsx";
import { attempt } from "./toast.tsx";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  keys?: string;
  checked?: boolean;
  disabled?: boolean;
  danger?: boolean;
  run(): unknown;
}

/** False is left out, so that an entry can be written `condition && { … }`. */
export type MenuEntry = MenuItem | "separator" | false;

/** Opens a menu under a button, or at the pointer for a context menu. */
export function openMenu(at: HTMLElement | MouseEvent, entries: readonly MenuEntry[]): void {
  const opener = at instanceof HTMLElement ? at : at.target as HTMLElement;
  const focused = document.activeElement as HTMLElement | null;
  const menu = document.createElement("div");
  Object.assign(menu, { className: "menu", popover: "manual", role: "menu" });
  (opener.closest("dialog") ?? document.body).append(menu);

  // Not the popover's own light dismissal: that closes a context menu as its button is released.
  const listening = new AbortController(), { signal } = listening;
  function close(): void {
    listening.abort();
    render(null, menu);
    menu.remove();
    focused?.focus();
  }
  addEventListener("pointerdown", ({ target }) => menu.contains(target as Node) || close(), {
    capture: true,
    signal,
  });
  addEventListener("resize", close, { signal });
  // On Windows this comes as the right button is released, by when the menu is under it.
  menu.addEventListener("contextmenu", (event) => event.preventDefault());
  menu.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const items = [...menu.querySelectorAll<HTMLElement>("button:enabled")];
    const now = items.indexOf(document.activeElement as HTMLElement);
    const next = { ArrowDown: (now + 1) % items.length, ArrowUp: now - 1, Home: 0, End: -1 };
    if (event.key in next) items.at(next[event.key as keyof typeof next])?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });

  render(
    entries.map((entry, at) =>
      entry === "separator"
        ? <hr key={at} />
        : entry && <Item key={at} item={entry} close={close} />
    ),
    menu,
  );
  menu.showPopover();
  const box = at instanceof HTMLElement
    ? at.getBoundingClientRect()
    : new DOMRect(at.clientX, at.clientY);
  placeNear(menu, box, "start");
  menu.querySelector<HTMLElement>("button:enabled")?.focus();
}

function Item({ item, close }: { item: MenuItem; close(): void }): JSX.Element {
  const Icon = item.checked ? Check : item.icon;
  return (
    <button
      type="button"
      role={item.checked === undefined ? "menuitem" : "menuitemcheckbox"}
      aria-checked={item.checked}
      class={item.danger ? "danger" : ""}
      disabled={item.disabled}
      onPointerMove={(event) => event.currentTarget.focus()}
      onClick={() => (close(), attempt(item.run))}
    >
      {Icon ? <Icon /> : <i />}
      <span>{item.label}</span>
      {item.keys && <Shortcut keys={item.keys} />}
    </button>
  );
}

export function MenuButton(
  { icon = Ellipsis, label, entries }: {
    icon?: LucideIcon;
    label: string;
    entries(): readonly MenuEntry[];
  },
): JSX.Element {
  return (
    <IconButton
      icon={icon}
      label={label}
      onClick={(event) => openMenu(event.currentTarget, entries())}
    />
  );
}
