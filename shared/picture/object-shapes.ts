// Where objects lie in the picture, with their layers' offsets applied.
import { INDEX_BITS } from "../map/cells/cell.ts";
import { inherited } from "../map/layer-tree.ts";
import { findById } from "../map/records/record.ts";
import { ALIGNMENTS, type MapObject } from "../map/records/schemas.ts";
import { grow, type Point, type Rect } from "../map/rect.ts";
import type { Snapshot } from "../map/snapshot.ts";
import { tilePicture } from "../map/tile-geometry.ts";
import { rotation } from "./orientation.ts";
import { boxRound, cornersOf, distanceToSegment, encloses, touches } from "./polygon.ts";
import { projectionOf } from "./projection.ts";

const ELLIPSE_CORNERS = 48;

/** An object's *local* pixels start at its x, y and turn with it. Its `points` are in them. */
export interface ObjectFrame {
  /** What its width and height cover, in local pixels. */
  box: Rect;
  toPicture(local: Point): Point;
  toLocal(picture: Point): Point;
}

/** As in Tiled, a shape is projected and then turned, and a tile object stands upright. */
export function objectFrame(map: Snapshot, object: MapObject): ObjectFrame {
  const projection = projectionOf(map), layer = findById(map.layers, object.layer);
  const { offsetX = 0, offsetY = 0 } = layer ? inherited(map.layers, layer) : {};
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
  return Array.from({ length: ELLIPSE_CORNERS }, (_, corner) => {
    const angle = corner / ELLIPSE_CORNERS * 2 * Math.PI;
    return { x: box.width / 2 * (1 + Math.cos(angle)), y: box.height / 2 * (1 + Math.sin(angle)) };
  });
}

interface Shape {
  outline: Point[];
  box: Rect;
}

const shapes = new WeakMap<MapObject, Shape & Pick<Snapshot, "settings" | "layers" | "tilesets">>();

function shapeOf(map: Snapshot, object: MapObject): Shape {
  const { settings, layers, tilesets } = map;
  let shape = shapes.get(object);
  if (shape?.settings !== settings || shape.layers !== layers || shape.tilesets !== tilesets) {
    const frame = objectFrame(map, object);
    const outline = localOutline(object, frame.box).map(frame.toPicture);
    shapes.set(object, shape = { outline, box: boxRound(outline), settings, layers, tilesets });
  }
  return shape;
}

/** Closed, unless the object is a polyline. A point, or a shape with no size, has one corner. */
export function objectOutline(map: Snapshot, object: MapObject): readonly Point[] {
  return shapeOf(map, object).outline;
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
  const { outline, box } = shapeOf(map, object), closed = object.shape !== "polyline";
  if (!touches(grow(box, tolerance), { ...point, width: 0, height: 0 })) return false;
  return (closed && encloses(outline, point.x, point.y)) || outline.some((from, corner) => {
    const to = outline[corner + 1] ?? (closed ? outline[0] : from);
    return distanceToSegment(point, from, to) <= tolerance;
  });
}
