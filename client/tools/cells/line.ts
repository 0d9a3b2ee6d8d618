import { Slash } from "lucide-preact";
import { boxBetween, straightened } from "../../../shared/map/edits/shapes.ts";
import type { Tool } from "../tool.ts";
import { sizeLabel, spanTool } from "./span.ts";
import { pathHint } from "./stroke.ts";

export const lineTool: Tool = {
  id: "line",
  title: "Line",
  icon: Slash,
  keys: ["l"],
  help: "Shift: straight or diagonal.",
  layer: "tile",
  options: ["size", "random", "turn"],
  ...spanTool((editor, paint, from, pointed, { shift }) => {
    const to = shift ? straightened(from, pointed) : pointed;
    const path = paint.surface.line(from, to, paint.joinsLines);
    return { ...pathHint(editor, paint, path), label: sizeLabel(boxBetween(from, to)) };
  }),
};
