import type { Editor } from "../editor.ts";
import { brushTool } from "./cells/brush.ts";
import { ellipseTool } from "./cells/ellipse.ts";
import { eraserTool } from "./cells/eraser.ts";
import { floodTool } from "./cells/fill.ts";
import { lineTool } from "./cells/line.ts";
import { pickerTool } from "./cells/picker.ts";
import { pinTool } from "./cells/pin.ts";
import { rectangleTool } from "./cells/rectangle.ts";
import { replaceTool } from "./cells/replace.ts";
import { scatterTool } from "./cells/scatter.ts";
import { moveImageTool } from "./move-image.ts";
import { ellipseObjectTool, rectangleObjectTool } from "./objects/box.ts";
import { polygonTool, polylineTool } from "./objects/path.ts";
import { placeTool } from "./objects/place.ts";
import { pointTool } from "./objects/point.ts";
import { pointsTool } from "./objects/points.ts";
import { selectObjectsTool } from "./objects/select.ts";
import { selectTool } from "./selection/rectangle.ts";
import { sameTool } from "./selection/same.ts";
import { wandTool } from "./selection/wand.ts";
import type { Tool } from "./tool.ts";

/** As the toolbar groups them. The first for each kind of layer is the one that it starts with. */
export const TOOL_GROUPS: readonly (readonly Tool[])[] = [
  [brushTool, eraserTool, scatterTool],
  [lineTool, rectangleTool, ellipseTool],
  [floodTool, replaceTool],
  [selectTool, wandTool, sameTool],
  [pickerTool, pinTool],
  [selectObjectsTool, pointsTool],
  [placeTool, pointTool, rectangleObjectTool, ellipseObjectTool, polygonTool, polylineTool],
  [moveImageTool],
];

export const TOOLS: readonly Tool[] = TOOL_GROUPS.flat();

export function firstToolFor(kind: Tool["layer"]): Tool {
  return TOOLS.find(({ layer }) => layer === kind)!;
}

export function toolInHand({ toolbox }: Editor): Tool {
  return TOOLS.find(({ id }) => id === toolbox.tool.value) ?? brushTool;
}
