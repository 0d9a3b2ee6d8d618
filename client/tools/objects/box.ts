import { Circle, type LucideIcon, Square } from "lucide-preact";
import { cellStep } from "../../../shared/map/edits/object-geometry.ts";
import { boxBetween, squared } from "../../../shared/map/edits/shapes.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { sizeLabel } from "../cells/span.ts";
import { editableSurface } from "../surface.ts";
import type { Pointer, Tool } from "../tool.ts";
import { addDraft, draftObject, ghostOf } from "./new-object.ts";
import { distance, reachOf } from "./selected.ts";
import { snapStep } from "./snap.ts";

type Shape = "rectangle" | "ellipse";

/** It covers the squares of the snapping grid from one pointer to the other; a click, one cell. */
function draftBetween(editor: Editor, shape: Shape, from: Pointer, to: Pointer): MapObject {
  const surface = editableSurface(editor, "object"), step = snapStep(editor, surface, to);
  const squareAt = (pointer: Pointer): Point => {
    const { x, y } = surface.toObjectPixels(pointer);
    return { x: Math.floor(x / step.x), y: Math.floor(y / step.y) };
  };
  const first = squareAt(from);
  const box = boxBetween(first, to.shift ? squared(first, squareAt(to)) : squareAt(to));
  const size = distance(from, to) < reachOf(editor) / 2
    ? cellStep(editor.map.view, surface.layer)
    : { x: box.width * step.x, y: box.height * step.y };
  const corner = { x: box.x * step.x, y: box.y * step.y };
  return draftObject(editor, { shape, ...corner, width: size.x, height: size.y });
}

function boxTool(shape: Shape, title: string, icon: LucideIcon, key: string): Tool {
  return {
    id: `${shape}-object`,
    title,
    icon,
    keys: [key],
    help: "Shift: equal sides. Ctrl: no snapping.",
    layer: "object",
    spans: true,
    options: ["snap"],
    hover: (editor, pointer) => ghostOf(draftBetween(editor, shape, pointer, pointer)),
    press: (editor, from) => ({
      move(pointer) {
        const object = draftBetween(editor, shape, from, pointer);
        return { ...ghostOf(object), label: sizeLabel(object) };
      },
      release: (pointer) => addDraft(editor, draftBetween(editor, shape, from, pointer)),
    }),
  };
}

export const rectangleObjectTool: Tool = boxTool("rectangle", "Rectangle object", Square, "r");
export const ellipseObjectTool: Tool = boxTool("ellipse", "Ellipse object", Circle, "c");
