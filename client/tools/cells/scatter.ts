import { SprayCan } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { strokeTool } from "./stroke.ts";

export const scatterTool: Tool = {
  id: "scatter",
  title: "Scatter",
  icon: SprayCan,
  keys: ["a"],
  help:
    "Sprinkles the brush's tiles at random. Drag over several tiles in the palette to mix them.",
  layer: "tile",
  usesBrush: true,
  options: ["size", "density"],
  ...strokeTool("scatter"),
};
