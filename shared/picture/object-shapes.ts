// Where objects lie in the picture, with their layers' offsets applied.
import { INDEX_BITS } from "../map/cells/cell.ts";
import type { Id } from "../map/id.ts";
import { inherited } from "../map/layer-tree.ts";
import { findById } from "../map/records/record.ts";
import { ALIGNMENTS, type MapObject } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import type { Snapshot } from "../map/snapshot.ts";
import { tilePicture } from "../map/tile-geometry.ts";
import { rotation } from "./orientation.ts";
import { boxRound, cornersOf, distanceToSegment, encloses, touches } from "./polygon.ts";
import { type Projection, projectionOf } from "./projection.ts";

const ELLIPSE_CORNERS = 48;
/** In a box of 1 by 1. */
const ELLIPSE = Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
  const angle = corner / ELLIPSE_CORNERS * 2 * Math.PI;
  return { x: (1 + Math.cos(angle)) / 2, y: (1 + Math.sin(angle)) / 2 };
});

/** What decides where the objects of a layer lie. */
interface Ground extends Point, Pick<Snapshot, "settings" | "tilesets"> {
  projection: Projection;
}

const grounds = new WeakMap<Snapshot, Map<Id, Ground>>();

function groundOf(map: Snapshot, id: Id): Ground {
  if (!grounds.has(map)) grounds.set(map, new Map());
  const byLayer = grounds.get(map)!;
  if (!byLayer.has(id)) {
    const { settings, tilesets, layers } = map, layer = findById(layers, id);
    const { offsetX: x = 0, offsetY: y = 0 } = layer ? inherited(layers, layer) : {};
    byLayer.set(id, { x, y, settings, tilesets, projection: projectionOf(map) });
  }
  return byLayer.get(id)!;
}

/** An object's *local* pixels start at its x, y and turn with it. Its `points` are in them. */
export interface ObjectFrame {
  /** What its width and height cover, in local pixels. */
  box: Rect;
  toPicture(local: Point): Point;
  toLocal(picture: Point): Point;
}

/** As in Tiled, a shape is projected and then turned, and a tile object stands upright. */
export function objectFrame(map: Snapshot, object: MapObject): ObjectFrame {
  const { projection, x: offsetX, y: offsetY } = groundOf(map, object.layer);
  const place = projection.fromObjectPixels(object.x, object.y);
  const x = place.x + offsetX, y = place.y + offsetY, [a, b, c, d] = rotation(object.rotation);
  const upright = object.shape === "tile", { width, height } = object;
  return {
    box: upright ? tileBox(map, object) : { x: 0, y: 0, width, height },
    toPicture(local) {
      const flat = upright ? local : projection.fromObjectPixels(local.x, local.y);
      return { x: x + a * flat.x + c * flat.y, y: y + b * flat.x + d * flat.y };
    },
    toLocal(picture) {
      const dx = picture.x - x, dy = picture.y - y;
      const flat = { x: a * dx + b * dy, y: c * dx + d * dy };
      return upright ? flat : projection.toObjectPixels(flat.x, flat.y);
    },
  };
}

function tileBox(map: Snapshot, object: MapObject): Rect {
  const tileset = findById(map.tilesets, object.tileset);
  const tile = tileset && tilePicture(tileset, object.data & INDEX_BITS);
  const ownWidth = tile?.width || (tileset ?? map.settings).tileWidth;
  const ownHeight = tile?.height || (tileset ?? map.settings).tileHeight;
  const width = object.width || ownWidth, height = object.height || ownHeight;
  const usual = map.settings.orientation === "isometric" ? "bottom" : "bottomleft";
  const alignment = ALIGNMENTS.indexOf(tileset?.objectAlignment ?? usual);
  return {
    x: (tileset?.offsetX ?? 0) * width / ownWidth - width * (alignment % 3) / 2,
    y: (tileset?.offsetY ?? 0) * height / ownHeight - height * Math.floor(alignment / 3) / 2,
    width,
    height,
  };
}

function localOutline({ shape, points }: MapObject, box: Rect): Point[] {
  if (shape === "polygon" || shape === "polyline") return points[0] ? points : [{ x: 0, y: 0 }];
  if (shape === "point" || (box.width === 0 && box.height === 0)) return [{ x: 0, y: 0 }];
  if (shape !== "ellipse") return cornersOf(box);
  return ELLIPSE.map(({ x, y }) => ({ x: x * box.width, y: y * box.height }));
}

function outlineIn(frame: ObjectFrame, object: MapObject): Point[] {
  return localOutline(object, frame.box).map(frame.toPicture);
}

function ellipseBox({ box, toPicture }: ObjectFrame): Rect {
  const { x, y } = toPicture({ x: box.width / 2, y: box.height / 2 });
  const side = toPicture({ x: 0, y: box.height / 2 }), top = toPicture({ x: box.width / 2, y: 0 });
  const across = Math.hypot(side.x - x, top.x - x), down = Math.hypot(side.y - y, top.y - y);
  return { x: x - across, y: y - down, width: 2 * across, height: 2 * down };
}

interface Shape {
  /** Worked out when first asked for, as most objects are out of sight. */
  outline: Point[] | undefined;
  box: Rect;
  ground: Ground;
}

const shapes = new WeakMap<MapObject, Shape>();

function isSameGround(a: Ground, b: Ground): boolean {
  return a.x === b.x && a.y === b.y && a.settings === b.settings && a.tilesets === b.tilesets;
}

function shapeOf(map: Snapshot, object: MapObject): Shape {
  const ground = groundOf(map, object.layer);
  let shape = shapes.get(object);
  if (!shape || !isSameGround(shape.ground, ground)) {
    const frame = objectFrame(map, object);
    const box = object.shape === "ellipse" ? ellipseBox(frame) : boxRound(outlineIn(frame, object));
    shapes.set(object, shape = { outline: undefined, box, ground });
  }
  return shape;
}

/** Closed, unless the object is a polyline. A point, or a shape with no size, has one corner. */
export function objectOutline(map: Snapshot, object: MapObject): readonly Point[] {
  return shapeOf(map, object).outline ??= outlineIn(objectFrame(map, object), object);
}

export function objectBox(map: Snapshot, object: MapObject): Rect {
  return shapeOf(map, object).box;
}

/** Whether a point lies in the object, or within `tolerance` picture pixels of its outline. */
export function objectHit(
  map: Snapshot,
  object: MapObject,
  point: Point,
  tolerance: number,
): boolean {
  const { x, y } = point,
    reach = { x: x - tolerance, y: y - tolerance, width: 2 * tolerance, height: 2 * tolerance };
  if (!touches(objectBox(map, object), reach)) return false;
  const outline = objectOutline(map, object), closed = object.shape !== "polyline";
  return (closed && encloses(outline, x, y)) || outline.some((from, corner) => {
    const to = outline[corner + 1] ?? (closed ? outline[0] : from);
    return distanceToSegment(point, from, to) <= tolerance;
  });
}
