import type { JSX } from "preact";

const ON_APPLE = /Mac|iPhone|iPad/.test(globalThis.navigator?.platform ?? "");

const KEY_NAMES: Record<string, string> = {
  $mod: ON_APPLE ? "⌘" : "Ctrl",
  Shift: ON_APPLE ? "⇧" : "Shift",
  Alt: ON_APPLE ? "⌥" : "Alt",
  Control: "Ctrl",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Equal: "=",
  Minus: "-",
  BracketLeft: "[",
  BracketRight: "]",
};

/** A binding in tinykeys's notation, as it is written on this keyboard: `Ctrl+Shift+Z`. */
export function shortcutText(keys: string): string {
  return keys.split(/(?<=\w|\])\+/)
    .filter((key) => !/^\[.+\]$/.test(key))
    .map((key) => KEY_NAMES[key] ?? key.replace(/^(Key|Digit)(?=.$)/, ""))
    .map((key) => key.length === 1 ? key.toUpperCase() : key)
    .join(ON_APPLE ? "" : "+");
}

export function Shortcut({ keys }: { keys: string }): JSX.Element {
  return <kbd>{shortcutText(keys)}</kbd>;
}
