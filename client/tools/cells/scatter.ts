import { SprayCan } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { strokeTool } from "./stroke.ts";

export const scatterTool: Tool = {
  id: "scatter",
  title: "Scatter",
  icon: SprayCan,
  keys: ["a"],
  help: "Choose several tiles to mix them.",
  layer: "tile",
  usesBrush: true,
  options: ["size", "density"],
  ...strokeTool("scatter"),
};
