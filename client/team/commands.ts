import { BookmarkPlus, History, MessageCircle, MessageCirclePlus, Radio } from "lucide-preact";
import type { Point } from "../../shared/map/rect.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import type { Command } from "../commands/command.ts";
import type { Editor } from "../editor.ts";
import { ping } from "./presence/pointing.ts";
import { teamOf } from "./team-state.ts";

/** Acts where the pointer or the keyboard cursor is. With neither on the map, asks for a click. */
function atPointer(editor: Editor, prompt: string, pick: (at: Point) => void): void {
  const pointer = editor.toolbox.lastPointer;
  teamOf(editor).picking.value = pointer ? null : { prompt, pick };
  if (pointer) pick(pointer);
}

const commands: Omit<Command, "group">[] = [
  {
    id: "comment",
    title: "Add a comment",
    icon: MessageCirclePlus,
    keys: ["m"],
    edits: true,
    run: (editor) =>
      atPointer(editor, "Click the cell to comment on", ({ x, y }) => {
        teamOf(editor).openThread.value = projectionOf(editor.map.view).cellAt(x, y);
      }),
  },
  {
    id: "comment-pins",
    title: "Show comments on the map",
    icon: MessageCircle,
    keys: ["Shift+m"],
    active: (editor) => teamOf(editor).showsPins.value,
    run(editor): void {
      const { showsPins } = teamOf(editor);
      showsPins.value = !showsPins.value;
    },
  },
  {
    id: "ping",
    title: "Ping a spot",
    icon: Radio,
    keys: ["q"],
    run: (editor) => atPointer(editor, "Click the spot to ping", (at) => ping(editor, at)),
  },
  {
    id: "history",
    title: "Show the history",
    icon: History,
    run: ({ panels }) => panels.showSide("history"),
  },
  {
    id: "save-version",
    title: "Save a named version…",
    icon: BookmarkPlus,
    edits: true,
    run: async (editor) => (await import("../later.ts")).saveVersion(editor),
  },
];

export const teamCommands: Command[] = commands.map((command) => ({ ...command, group: "Team" }));
