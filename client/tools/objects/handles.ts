// The handles that resize and rotate the selected objects.
import {
  boxRoundObjects,
  centreOf,
  localBox,
  resized,
  rotated,
} from "../../../shared/map/edits/object-geometry.ts";
import type { MapObject } from "../../../shared/map/records/schemas.ts";
import type { Point, Rect } from "../../../shared/map/rect.ts";
import { objectFrame } from "../../../shared/picture/object-shapes.ts";
import { findById } from "../../../shared/map/records/record.ts";
import type { Editor } from "../../editor.ts";
import { sizeLabel } from "../cells/span.ts";
import { Surface } from "../surface.ts";
import type { Pointer } from "../tool.ts";
import type { Reshape } from "./reshape.ts";
import { distance, reachOf, selectedObjects } from "./selected.ts";
import { snappedPointer } from "./snap.ts";

/** At a picture pixel. */
export interface Handle extends Point {
  look: "square" | "round" | "faint";
  cursor: string;
  reshape: Reshape;
}

export function handleAt<Found extends Point>(
  editor: Editor,
  handles: readonly Found[],
  pointer: Point,
): Found | undefined {
  return handles.filter((handle) => distance(handle, pointer) <= reachOf(editor))
    .sort((a, b) => distance(a, pointer) - distance(b, pointer))[0];
}

/** The pointer in an object's local pixels: on the snapping grid, if the object lies along it. */
export function localPointer(editor: Editor, object: MapObject, pointer: Pointer): Point {
  const map = editor.map.view, frame = objectFrame(map, object);
  const layer = findById(map.layers, object.layer);
  const standsUp = object.shape === "tile" && map.settings.orientation === "isometric";
  if (!layer || standsUp || object.rotation % 90 !== 0) {
    const { x, y } = frame.toLocal(pointer);
    return { x: Math.round(x), y: Math.round(y) };
  }
  const surface = new Surface(editor, layer);
  const { x, y } = frame.toLocal(
    surface.fromObjectPixels(snappedPointer(editor, surface, pointer)),
  );
  return { x: Math.round(x * 1000) / 1000, y: Math.round(y * 1000) / 1000 };
}

/** Moves the sides that a handle lies on (0 is left or top, 1 the other, 0.5 neither). */
function stretched(box: Rect, side: Point, to: Point, keepsShape: boolean): Rect {
  const length = (side: number, start: number, old: number, to: number) =>
    side === 0.5 ? old : Math.max(1, side === 1 ? to - start : start + old - to);
  let width = length(side.x, box.x, box.width, to.x);
  let height = length(side.y, box.y, box.height, to.y);
  if (keepsShape && box.width > 0 && box.height > 0) {
    const scale = Math.max(
      side.x === 0.5 ? 0 : width / box.width,
      side.y === 0.5 ? 0 : height / box.height,
    );
    width = box.width * scale, height = box.height * scale;
  }
  const x = box.x + (box.width - width) * (1 - side.x);
  return { x, y: box.y + (box.height - height) * (1 - side.y), width, height };
}

const SIDES = [0, 0.5, 1].flatMap((y) => [0, 0.5, 1].map((x) => ({ x, y })))
  .filter(({ x, y }) => x !== 0.5 || y !== 0.5);
const RESIZE_CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];

function resizeHandles(editor: Editor, object: MapObject): Handle[] {
  const map = editor.map.view, box = localBox(map, object), frame = objectFrame(map, object);
  const middle = frame.toPicture(centreOf(box)), reach = reachOf(editor);
  // On a small object, handles would leave nothing to drag it by.
  const room = Math.min(box.width, box.height) / reach;
  return SIDES.filter(({ x, y }) => (x !== 0.5 && y !== 0.5) || room >= 6).filter(({ x, y }) =>
    Math.max(box.width, box.height) / reach >= 3 || x + y === 2
  ).map((side) => {
    const at = frame.toPicture({ x: box.x + box.width * side.x, y: box.y + box.height * side.y });
    const heading = Math.round(Math.atan2(at.y - middle.y, at.x - middle.x) / (Math.PI / 4));
    const reshape: Reshape = ([object], pointer) => {
      const to = stretched(box, side, localPointer(editor, object, pointer), !!pointer.shift);
      const label = sizeLabel({ width: Math.round(to.width), height: Math.round(to.height) });
      return { objects: [resized(map, object, to)], label };
    };
    return { ...at, look: "square", cursor: RESIZE_CURSORS[heading & 3], reshape };
  });
}

function rotateHandle(editor: Editor, objects: MapObject[]): Handle {
  const map = editor.map.view, box = boxRoundObjects(map, objects), [first] = objects;
  const about = objects.length > 1
    ? centreOf(box)
    : objectFrame(map, first).toPicture(centreOf(localBox(map, first)));
  const at = { x: about.x, y: box.y - 3.5 * reachOf(editor) };
  const reshape: Reshape = (objects, { x, y, shift }) => {
    const swept = Math.atan2(x - about.x, about.y - y) * 180 / Math.PI, step = shift ? 15 : 1;
    const by = Math.round((first.rotation + swept) / step) * step - first.rotation;
    const turned = objects.map((object) => rotated(map, object, about, by));
    return { objects: turned, label: `${turned[0].rotation}°` };
  };
  return { ...at, look: "round", cursor: "grab", reshape };
}

export function boxHandles(editor: Editor): Handle[] {
  const objects = selectedObjects(editor), [first] = objects;
  if (!first || (objects.length === 1 && first.shape === "point")) return [];
  return [
    ...objects.length === 1 ? resizeHandles(editor, first) : [],
    rotateHandle(editor, objects),
  ];
}
