import { Brush } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { strokeTool } from "./stroke.ts";

export const brushTool: Tool = {
  id: "brush",
  title: "Brush",
  icon: Brush,
  keys: ["b"],
  help: "Shift: straight line. Right button: pick.",
  layer: "tile",
  usesBrush: true,
  options: ["size", "random", "turn"],
  ...strokeTool("paint"),
};
