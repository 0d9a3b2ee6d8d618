const TAKES_KEYS = "textarea, select, [contenteditable], dialog, [role=menu], " +
  "input:not([type=checkbox], [type=radio], [type=range], [type=color])";

/** Whether a key or the clipboard is meant for a text field, a menu or a dialog. */
export function isForAnotherControl(event: Event): boolean {
  return event.defaultPrevented || !!document.activeElement?.closest(TAKES_KEYS) ||
    !!document.querySelector("dialog[open]");
}
