import { Grid2x2Check } from "lucide-preact";
import { sameCells } from "../../../shared/map/edits/flood.ts";
import type { Tool } from "../tool.ts";
import { findingTool } from "./selecting.ts";

export const sameTool: Tool = {
  id: "same",
  title: "Select same",
  icon: Grid2x2Check,
  keys: ["s"],
  help: "All cells that are alike.",
  ...findingTool(sameCells),
};
