import type { TileInfo } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";

export type Shape = TileInfo["collision"][number];

const BLANK = { width: 0, height: 0, rotation: 0, points: [], extra: {} };

function boxBetween(a: Point, b: Point): Pick<Shape, "x" | "y" | "width" | "height"> {
  const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
  return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

export function rectangle(corner: Point, opposite: Point): Shape {
  return { ...BLANK, shape: "rectangle", ...boxBetween(corner, opposite) };
}

export function polygon(points: Point[]): Shape {
  return { ...BLANK, shape: "polygon", x: 0, y: 0, points };
}

/** False for what a stray click leaves behind. */
export function hasArea({ shape, width, height, points }: Shape): boolean {
  if (shape === "polygon") return points.length >= 3;
  return shape !== "rectangle" || width * height > 0;
}

/** The corners that can be dragged, in the tile's pixels. An imported, turned shape has none. */
export function handlesOf({ shape, x, y, width, height, rotation, points }: Shape): Point[] {
  if (rotation !== 0 || shape === "point") return [];
  if (points.length > 0) return points.map((point) => ({ x: x + point.x, y: y + point.y }));
  return [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
}

export function withHandleAt(shape: Shape, handle: number, to: Point): Shape {
  if (shape.points.length === 0) {
    return { ...shape, ...boxBetween(handlesOf(shape)[(handle + 2) % 4], to) };
  }
  return { ...shape, points: shape.points.with(handle, { x: to.x - shape.x, y: to.y - shape.y }) };
}
