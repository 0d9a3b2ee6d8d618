import { WandSparkles } from "lucide-preact";
import { floodFill } from "../../../shared/map/edits/flood.ts";
import { findAt } from "../cells/search.ts";
import type { Tool } from "../tool.ts";
import { selectingTool } from "./selecting.ts";

export const wandTool: Tool = {
  id: "wand",
  title: "Magic wand",
  icon: WandSparkles,
  keys: ["w"],
  help: "Selects the joined cells that are like the one you click. Shift adds and Ctrl subtracts.",
  ...selectingTool((editor, surface, _from, to) => ({
    cells: findAt(editor, floodFill, surface, to, null) ?? undefined,
  })),
};
