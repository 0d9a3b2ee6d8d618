import { Square } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { drawShape, spanTool } from "./span.ts";

export const rectangleTool: Tool = {
  id: "rectangle",
  title: "Rectangle",
  icon: Square,
  keys: ["p"],
  help: "Drag from corner to corner. Shift makes a square, and Alt starts from the middle.",
  layer: "tile",
  options: ["filled", "random", "turn"],
  ...spanTool(drawShape(false)),
};
