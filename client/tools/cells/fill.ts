import { PaintBucket } from "lucide-preact";
import { floodFill } from "../../../shared/map/edits/flood.ts";
import type { Tool } from "../tool.ts";
import { fillTool } from "./fill-tool.ts";

export const floodTool: Tool = {
  id: "fill",
  title: "Fill",
  icon: PaintBucket,
  keys: ["f"],
  help: "Fills the joined cells that are like the one you click.",
  layer: "tile",
  options: ["random", "turn"],
  ...fillTool(floodFill),
};
