import { Circle } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { drawShape, spanTool } from "./span.ts";

export const ellipseTool: Tool = {
  id: "ellipse",
  title: "Ellipse",
  icon: Circle,
  keys: ["c"],
  help: "Drag from corner to corner. Shift makes a circle, and Alt starts from the middle.",
  layer: "tile",
  options: ["filled", "random", "turn"],
  ...spanTool(drawShape(true)),
};
