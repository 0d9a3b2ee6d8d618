import { type LucideIcon, Pentagon, Waypoints } from "lucide-preact";
import { GroutError } from "../../../shared/error.ts";
import { straightened } from "../../../shared/map/edits/shapes.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import { editableSurface } from "../surface.ts";
import type { Gesture, Pointer, Tool } from "../tool.ts";
import { addDraft, draftObject, ghostOf } from "./new-object.ts";
import { fewestPoints } from "./points.ts";
import { distance, reachOf } from "./selected.ts";
import { snappedPointer } from "./snap.ts";

type Shape = "polygon" | "polyline";

function draftThrough(editor: Editor, shape: Shape, places: Point[]): MapObject {
  const [first] = places, points = places.map(({ x, y }) => ({ x: x - first.x, y: y - first.y }));
  return draftObject(editor, { shape, ...first, points });
}

/** Each click adds a point. One on the last point, or on a polygon's first, ends it. */
function drawPath(editor: Editor, shape: Shape, pressed: Pointer): Gesture {
  const surface = editableSurface(editor, "object");
  const places = [snappedPointer(editor, surface, pressed)];
  const next = (pointer: Pointer) => {
    const place = snappedPointer(editor, surface, pointer);
    return pointer.shift ? straightened(places.at(-1)!, place) : place;
  };
  const isOn = (place: Point, pointer: Pointer) =>
    distance(place, next(pointer)) === 0 ||
    distance(surface.fromObjectPixels(place), pointer) < reachOf(editor);
  const finish = () => {
    if (places.length < fewestPoints(shape)) {
      throw new GroutError(`A ${shape} needs at least ${fewestPoints(shape)} points.`);
    }
    addDraft(editor, draftThrough(editor, shape, places));
  };
  return {
    move: (pointer) => ghostOf(draftThrough(editor, shape, [...places, next(pointer)])),
    release(pointer): "continue" | void {
      const ends = isOn(places.at(-1)!, pointer) ||
        (shape === "polygon" && isOn(places[0], pointer));
      if (ends && places.length >= fewestPoints(shape)) return finish();
      if (!ends) places.push(next(pointer));
      return "continue";
    },
    finish,
  };
}

function pathTool(shape: Shape, title: string, icon: LucideIcon, key: string): Tool {
  return {
    id: `${shape}-object`,
    title,
    icon,
    keys: [key],
    help: "Click each point. Click the last one again, or press Enter, to finish.",
    layer: "object",
    options: ["snap"],
    hover(editor, pointer) {
      const place = snappedPointer(editor, editableSurface(editor, "object"), pointer);
      return ghostOf(draftThrough(editor, shape, [place]));
    },
    press: (editor, pointer) => drawPath(editor, shape, pointer),
  };
}

export const polygonTool: Tool = pathTool("polygon", "Polygon object", Pentagon, "p");
export const polylineTool: Tool = pathTool("polyline", "Polyline object", Waypoints, "l");
