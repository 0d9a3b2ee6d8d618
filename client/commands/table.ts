import { Keyboard, Search } from "lucide-preact";
import { viewCommands } from "../canvas/commands.ts";
import { fileCommands } from "../files/commands.ts";
import { mapCommands } from "../panels/commands.ts";
import { teamCommands } from "../team/commands.ts";
import type { Command } from "./command.ts";
import { editCommands } from "./edit-commands.ts";
import { keyboardCommands } from "./keyboard-commands.ts";
import { selectionCommands } from "./selection-commands.ts";
import { toolCommands } from "./tool-commands.ts";

const helpCommands: Command[] = [
  {
    id: "command-palette",
    title: "Find a command",
    group: "Help",
    icon: Search,
    keys: ["$mod+k", "$mod+Shift+p"],
    run: async (editor) => (await import("../later.ts")).openPalette(editor, COMMANDS),
  },
  {
    id: "shortcut-sheet",
    title: "Keyboard shortcuts",
    group: "Help",
    icon: Keyboard,
    keys: ["[Shift]+?"],
    run: async () => (await import("../later.ts")).openShortcutSheet(COMMANDS),
  },
];

/** Every command. Where several have one key, it runs the first that is enabled. */
export const COMMANDS: readonly Command[] = [
  ...toolCommands,
  ...editCommands,
  ...selectionCommands,
  ...keyboardCommands,
  ...fileCommands,
  ...mapCommands,
  ...teamCommands,
  ...viewCommands,
  ...helpCommands,
];
