import { Circle } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { drawShape, spanTool } from "./span.ts";

export const ellipseTool: Tool = {
  id: "ellipse",
  title: "Ellipse",
  icon: Circle,
  keys: ["c"],
  help: "Shift: circle. Alt: from the middle. Ctrl: erase.",
  layer: "tile",
  options: ["filled", "random", "turn"],
  ...spanTool(drawShape(true)),
};
