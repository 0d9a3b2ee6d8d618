import { ReplaceAll } from "lucide-preact";
import { sameCells } from "../../../shared/map/edits/flood.ts";
import type { Tool } from "../tool.ts";
import { fillTool } from "./fill-tool.ts";

export const replaceTool: Tool = {
  id: "replace",
  title: "Replace all",
  icon: ReplaceAll,
  keys: ["Shift+f"],
  help: "Replaces every cell of the layer that is like the one you click.",
  layer: "tile",
  options: ["random", "turn"],
  ...fillTool(sameCells),
};
