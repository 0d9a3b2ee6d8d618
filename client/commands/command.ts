import type { LucideIcon } from "lucide-preact";
import type { Editor } from "../editor.ts";

/** Something that the user can ask for. Shortcuts, buttons, the palette and the sheet all use these. */
export interface Command {
  id: string;
  title: string;
  /** The heading under which it is listed. */
  group: string;
  icon?: LucideIcon;
  /** In tinykeys's notation, such as `$mod+Shift+z`. Tooltips show the first. */
  keys?: string[];
  /** Its keys work only while the map has the keyboard, as other controls need them too. */
  onMap?: boolean;
  /** Holding its key runs it again and again. */
  repeats?: boolean;
  /** It changes the map, so a view link does not offer it. */
  edits?: boolean;
  enabled?(editor: Editor): boolean;
  /** For a tool or a toggle: whether it is on. */
  active?(editor: Editor): boolean;
  /** If it throws or rejects, the user sees the message. */
  run(editor: Editor): unknown;
}
