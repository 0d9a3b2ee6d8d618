import { Eraser } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { strokeTool } from "./stroke.ts";

export const eraserTool: Tool = {
  id: "eraser",
  title: "Eraser",
  icon: Eraser,
  keys: ["e"],
  help: "Erases tiles, or the user bits in hand.",
  layer: "tile",
  options: ["size"],
  ...strokeTool("erase"),
};
