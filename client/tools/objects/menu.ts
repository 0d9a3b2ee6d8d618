import { commandEntries, commandWithId } from "../../panels/command-entries.ts";
import { type MenuEntry, openMenu } from "../../controls/menu.tsx";
import type { Editor } from "../../editor.ts";
import type { Pointer } from "../tool.ts";
import { objectsAt, selectedObjects, selectObjects } from "./selected.ts";

/** Command ids, in groups. */
const MENU = [
  ["cut", "copy", "paste", "duplicate", "delete"],
  ["bring-to-front", "send-to-back"],
];

/** The menu for the object under the pointer, or for the selection if that holds it. */
export function openObjectMenu(editor: Editor, pointer: Pointer, event: MouseEvent): void {
  const under = objectsAt(editor, pointer), selected = selectedObjects(editor);
  if (!under.some((object) => selected.includes(object))) selectObjects(editor, under.slice(0, 1));
  const groups = MENU.map((ids) => commandEntries(editor, ids.map(commandWithId)));
  openMenu(event, groups.flatMap((group): MenuEntry[] => [...group, "separator"]));
}
