import { Eraser } from "lucide-preact";
import type { Tool } from "../tool.ts";
import { strokeTool } from "./stroke.ts";

export const eraserTool: Tool = {
  id: "eraser",
  title: "Eraser",
  icon: Eraser,
  keys: ["e"],
  help: "Erases tiles, or with user bits in hand turns those off. Shift erases in straight lines.",
  layer: "tile",
  options: ["size"],
  ...strokeTool("erase"),
};
