import { SquareDashed } from "lucide-preact";
import { boxBetween, shapeRegion } from "../../../shared/map/edits/shapes.ts";
import { sizeLabel } from "../cells/span.ts";
import type { Tool } from "../tool.ts";
import { selectingTool } from "./selecting.ts";

export const selectTool: Tool = {
  id: "select",
  title: "Select a rectangle",
  icon: SquareDashed,
  keys: ["r"],
  help: "Drag to move. Alt: copy.",
  spans: true,
  ...selectingTool((_editor, surface, from, to) => {
    const box = surface.inBounds(boxBetween(from, to));
    if (!box) return {};
    return { cells: shapeRegion(box, { round: false, filled: true }, box), label: sizeLabel(box) };
  }, { clickDeselects: true }),
};
