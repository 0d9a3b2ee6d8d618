// Moving, turning and resizing objects. Each function returns the object as it would be.
import { objectBox, objectFrame } from "../../picture/object-shapes.ts";
import { rotation } from "../../picture/orientation.ts";
import { boxRound } from "../../picture/polygon.ts";
import { projectionOf } from "../../picture/projection.ts";
import type { Layer, MapObject } from "../records/schemas.ts";
import { type Point, type Rect, union } from "../rect.ts";
import type { Snapshot } from "../snapshot.ts";
import { applyMatrix, isRotation, matrixOf, placeRect, type Turn, turnWord } from "./turn.ts";

/** Drops the noise that projecting there and back leaves. */
function tidy(pixels: number): number {
  return Math.round(pixels * 1000) / 1000 + 0;
}

function tidyAngle(degrees: number): number {
  return tidy((degrees % 360 + 360) % 360) % 360;
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The object pixels from one cell to the next: a layer's cell, or without one the map's. */
export function cellStep(map: Snapshot, layer?: Layer): Point {
  // Two cells on, a staggered grid is back in step.
  const cells = projectionOf(map, layer), from = cells.fromCells(0, 0), to = cells.fromCells(2, 2);
  return projectionOf(map).toObjectPixels((to.x - from.x) / 2, (to.y - from.y) / 2);
}

export function hasPoints({ shape }: Pick<MapObject, "shape">): boolean {
  return shape === "polygon" || shape === "polyline";
}

/** The box round an object, in its local pixels. */
export function localBox(map: Snapshot, object: MapObject): Rect {
  if (object.shape === "point") return { x: 0, y: 0, width: 0, height: 0 };
  return hasPoints(object) && object.points[0]
    ? boxRound(object.points)
    : objectFrame(map, object).box;
}

/** Where an object counts as being, in object pixels: its middle, or an isometric tile's foot. */
export function spotOf(map: Snapshot, object: MapObject): Point {
  const box = localBox(map, object), middle = centreOf(box);
  if (object.shape === "tile" && map.settings.orientation === "isometric") {
    middle.y = box.y + box.height - Math.min(box.height, map.settings.tileHeight) / 2;
  }
  // On no layer, no offset applies.
  const { x, y } = objectFrame(map, { ...object, layer: 0 }).toPicture(middle);
  return projectionOf(map).toObjectPixels(x, y);
}

export function shifted(object: MapObject, by: Point): MapObject {
  return { ...object, x: tidy(object.x + by.x), y: tidy(object.y + by.y) };
}

export function withSpotAt(map: Snapshot, object: MapObject, spot: Point): MapObject {
  const { x, y } = spotOf(map, object);
  return shifted(object, { x: spot.x - x, y: spot.y - y });
}

/** Moves an object by what lies between two picture pixels. */
function carried(map: Snapshot, object: MapObject, from: Point, to: Point): MapObject {
  return shifted(object, projectionOf(map).toObjectPixels(to.x - from.x, to.y - from.y));
}

/** Turns it where it stands. A rectangle swaps its sides, as games like those upright. */
export function turnObject(map: Snapshot, object: MapObject, turn: Turn): MapObject {
  const turned = { ...object }, matrix = matrixOf(map, turn);
  if (!isRotation(turn)) turned.rotation = tidyAngle(-object.rotation);
  if (object.shape !== "tile") {
    const { width, height } = placeRect({ matrix, shift: { x: 0, y: 0 } }, {
      ...object,
      x: 0,
      y: 0,
    });
    Object.assign(turned, { width, height });
    turned.points = object.points.map((point) => applyMatrix(matrix, point));
  } else if (!isRotation(turn)) turned.data = turnWord(object.data, turn);
  else if (map.settings.orientation !== "isometric") {
    turned.rotation = tidyAngle(object.rotation + (turn === "rotate" ? 90 : -90));
  }
  return withSpotAt(map, turned, spotOf(map, object));
}

/** Turns several objects as one, about their middle. */
export function turnObjects(map: Snapshot, objects: readonly MapObject[], turn: Turn): MapObject[] {
  const spots = objects.map((object) => spotOf(map, object)), middle = centreOf(boxRound(spots));
  return objects.map((object, i) => {
    const arm = { x: spots[i].x - middle.x, y: spots[i].y - middle.y };
    const { x, y } = applyMatrix(matrixOf(map, turn), arm);
    return shifted(turnObject(map, object, turn), { x: x - arm.x, y: y - arm.y });
  });
}

/** Clockwise, about a picture pixel. */
export function rotated(
  map: Snapshot,
  object: MapObject,
  about: Point,
  degrees: number,
): MapObject {
  const from = objectFrame(map, object).toPicture({ x: 0, y: 0 });
  const arm = applyMatrix(rotation(degrees), { x: from.x - about.x, y: from.y - about.y });
  const moved = carried(map, object, from, { x: about.x + arm.x, y: about.y + arm.y });
  return { ...moved, rotation: tidyAngle(object.rotation + degrees) };
}

/** Makes it fill another box of its local pixels. */
export function resized(map: Snapshot, object: MapObject, box: Rect): MapObject {
  if (hasPoints(object)) {
    const old = localBox(map, object);
    const points = object.points.map(({ x, y }) => ({
      x: tidy(box.x + (x - old.x) * (old.width && box.width / old.width)),
      y: tidy(box.y + (y - old.y) * (old.height && box.height / old.height)),
    }));
    return { ...object, points };
  }
  const sized = { ...object, width: tidy(box.width), height: tidy(box.height) };
  const frame = objectFrame(map, sized);
  return carried(map, sized, frame.toPicture(frame.box), frame.toPicture(box));
}

/** The box round several objects, in picture pixels. */
export function boxRoundObjects(map: Snapshot, objects: readonly MapObject[]): Rect {
  return objects.map((object) => objectBox(map, object)).reduce(union);
}
