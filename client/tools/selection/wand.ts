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
  help: "Joined cells that are alike.",
  ...selectingTool((editor, surface, _from, to) => ({
    cells: findAt(editor, floodFill, surface, to, null) ?? undefined,
  })),
};
