import { Dices } from "lucide-preact";
import type { Editor } from "../editor.ts";
import { stepBrush } from "../tools/change-brush.ts";
import { takeTerrain, takeTool } from "../tools/choices.ts";
import type { Tool } from "../tools/tool.ts";
import { MAX_BRUSH_SIZE } from "../tools/toolbox.ts";
import { firstToolFor, toolInHand, TOOLS } from "../tools/tools.ts";
import type { Command } from "./command.ts";

/** Tools for tiles and for objects share keys, so only those of the kind in hand are enabled. */
function toolCommand(tool: Tool): Command {
  const { id, title, icon, keys, layer } = tool;
  return {
    id: `tool-${id}`,
    title,
    icon,
    keys,
    group: layer === "object" ? "Object tools" : "Tile tools",
    edits: true,
    enabled: (editor) =>
      toolInHand(editor).layer === layer || (layer !== "image" && tool === firstToolFor(layer)),
    active: (editor) => toolInHand(editor) === tool,
    run: (editor) => takeTool(editor, tool),
  };
}

function resizeBrush({ toolbox: { size } }: Editor, by: number): void {
  size.value = Math.max(1, Math.min(MAX_BRUSH_SIZE, size.value + by));
}

/** Many keyboards need it for a bracket. */
const ALT_GR = "[Control]+[Alt]";

const brushCommands: Omit<Command, "group">[] = [
  {
    id: "terrain-brush",
    title: "Paint with the last terrain",
    keys: ["t"],
    enabled: ({ view }) => view.value.terrains.length > 0,
    run(editor): void {
      takeTerrain(editor);
      takeTool(editor, firstToolFor("tile"));
    },
  },
  {
    id: "random",
    title: "Paint the brush's tiles at random",
    icon: Dices,
    keys: ["d"],
    active: ({ toolbox }) => toolbox.random.value,
    run: ({ toolbox: { random } }) => random.value = !random.value,
  },
  {
    id: "larger-brush",
    title: "Larger brush",
    keys: [`${ALT_GR}+]`],
    repeats: true,
    run: (editor) => resizeBrush(editor, 1),
  },
  {
    id: "smaller-brush",
    title: "Smaller brush",
    keys: [`${ALT_GR}+[`],
    repeats: true,
    run: (editor) => resizeBrush(editor, -1),
  },
  {
    id: "next-tile",
    title: "Next tile or terrain",
    keys: ["[Shift]++", "[Shift]+="],
    repeats: true,
    run: (editor) => stepBrush(editor, 1),
  },
  {
    id: "previous-tile",
    title: "Previous tile or terrain",
    keys: ["-"],
    repeats: true,
    run: (editor) => stepBrush(editor, -1),
  },
];

export const toolCommands: Command[] = [
  ...TOOLS.map(toolCommand),
  ...brushCommands.map((command) => ({ ...command, group: "Brush", edits: true })),
];
