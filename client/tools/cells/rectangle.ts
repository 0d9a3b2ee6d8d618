import { Square } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { drawShape, spanTool } from "./span.ts";

export const rectangleTool: Tool = {
  id: "rectangle",
  title: "Rectangle",
  icon: Square,
  keys: ["p"],
  help: "Shift: square. Alt: from the middle. Ctrl: erase.",
  layer: "tile",
  options: ["filled", "random", "turn"],
  ...spanTool(drawShape(false)),
};
