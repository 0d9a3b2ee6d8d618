import { WandSparkles } from "lucide-preact";
import { floodFill } from "../../../shared/map/edits/flood.ts";
import type { Tool } from "../tool.ts";
import { findingTool } from "./selecting.ts";

export const wandTool: Tool = {
  id: "wand",
  title: "Magic wand",
  icon: WandSparkles,
  keys: ["w"],
  help: "Joined cells that are alike.",
  ...findingTool(floodFill),
};
