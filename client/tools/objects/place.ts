import { Stamp } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { INDEX_BITS } from "../../../shared/map/cells/cell.ts";
import { hasPoints, withSpotAt } from "../../../shared/map/edits/object-geometry.ts";
import { findById, type InputOf } from "../../../shared/map/records/record.ts";
import { tilePicture } from "../../../shared/map/tile-geometry.ts";
import { cornersOf } from "../../../shared/picture/polygon.ts";
import type { Editor } from "../../editor.ts";
import { onlyCell } from "../brush.ts";
import { editableSurface } from "../surface.ts";
import type { Tool } from "../tool.ts";
import { draftObject, placingTool } from "./new-object.ts";
import { snapStep, snapTo } from "./snap.ts";

/** What the object type or the tile in hand gives a new object. */
function fieldsInHand({ map, toolbox }: Editor): Partial<InputOf<"objects">> {
  const brush = toolbox.brush.value, cell = onlyCell(brush);
  const type = brush?.kind === "object" && findById(map.view.objectTypes, brush.type);
  if (type) {
    const { name, shape, width, height, tileset, data } = type;
    const points = hasPoints(type) ? cornersOf({ x: 0, y: 0, width, height }) : [];
    const size = shape === "point" || hasPoints(type) ? {} : { width, height };
    return { type: name, shape, ...size, tileset, data, points };
  }
  const tileset = cell && findById(map.tilesets, cell.source);
  const picture = tileset && tilePicture(tileset, cell.data & INDEX_BITS);
  if (!picture) throw new GroutError("Choose an object type or a single tile to place.");
  const { width, height } = picture;
  return { shape: "tile", tileset: tileset.id, data: cell.data, width, height };
}

export const placeTool: Tool = {
  id: "place",
  title: "Place an object type or tile",
  icon: Stamp,
  keys: ["t"],
  help: "Choose an object type or a tile, then click. Ctrl: no snapping.",
  usesBrush: true,
  options: ["snap"],
  ...placingTool((editor, pointer) => {
    const surface = editableSurface(editor, "object");
    const draft = draftObject(editor, fieldsInHand(editor));
    const object = withSpotAt(editor.map.view, draft, surface.toObjectPixels(pointer));
    const step = snapStep(editor, surface, pointer);
    return { ...object, ...snapTo(step, object, object.shape === "point") };
  }),
};
