// The outlines of objects and of tiles' collision shapes, in both directions.
import { dequal } from "dequal";
import type { MapObject, TileInfo } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import { cornerPoints } from "../tile-properties.ts";
import { asFields, type Fields, keeping, kept, type TiledObject, without } from "./document.ts";

export type Collision = TileInfo["collision"][number];
type Outline = Omit<Collision, "extra">;

export const SHAPE_KEYS = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];
/** Text and capsules are rectangles to Grout, so their keys are not among these. */
export const OUTLINE_KEYS = [
  ...["x", "y", "width", "height", "rotation"],
  ...["point", "ellipse", "polygon", "polyline"],
];

export function readOutline(object: TiledObject): Outline {
  const { x = 0, y = 0, width = 0, height = 0, rotation = 0, polygon, polyline } = object;
  const shape = (["polygon", "polyline", "ellipse", "point"] as const).find((key) => object[key]);
  const points = polygon ?? polyline ?? [];
  return { shape: shape ?? "rectangle", x, y, width, height, rotation, points };
}

export function writeOutline(outline: Outline | MapObject): Fields {
  const { shape, x, y, width, height, rotation, points } = outline, box = { x, y, width, height };
  if (shape === "polygon" || shape === "polyline") return { ...box, rotation, [shape]: points };
  return { ...box, rotation, ...(shape === "point" || shape === "ellipse") && { [shape]: true } };
}

/** Where a tileset's grid is isometric, its collision shapes lie on that grid. */
export interface CollisionGrid {
  width: number;
  height: number;
  tileHeight: number;
}

export function collisionGrid(grid: unknown, tileHeight: number): CollisionGrid | null {
  const { orientation, width, height } = asFields(grid);
  return orientation === "isometric" && Number(width) > 0 && Number(height) > 0
    ? { width: Number(width), height: Number(height), tileHeight }
    : null;
}

export function readCollision(object: TiledObject, grid: CollisionGrid | null): Collision {
  const outline = readOutline(object), rest = without(object, ...OUTLINE_KEYS);
  if (!grid) return { ...outline, extra: keeping(rest) };
  const upright = projected(outline, grid);
  return { ...upright, extra: keeping({ ...rest, onGrid: { outline, upright } }) };
}

export function writeCollision(shape: Collision, grid: CollisionGrid | null): Fields {
  const { onGrid, ...rest } = kept(shape), { extra: _, ...outline } = shape;
  const imported = asFields(onGrid);
  const written = !grid
    ? outline
    : dequal(imported.upright, outline)
    ? asFields(imported.outline) as Outline
    : unprojected(outline, grid);
  return { name: "", type: "", visible: true, ...rest, ...writeOutline(written) };
}

function projected(outline: Outline, { width, height, tileHeight }: CollisionGrid): Outline {
  const project = ({ x, y }: Point) => ({ x: (x - y) * width / height / 2, y: (x + y) / 2 });
  const { x, y } = project(outline), points = cornerPoints(outline).map(project);
  return withPoints(outline, { x: x + width / 2, y: y + tileHeight - height }, points);
}

function unprojected(outline: Outline, { width, height, tileHeight }: CollisionGrid): Outline {
  const back = ({ x, y }: Point) => ({ x: y + x * height / width, y: y - x * height / width });
  const place = back({ x: outline.x - width / 2, y: outline.y - tileHeight + height });
  return withPoints(outline, place, cornerPoints(outline).map(back));
}

function withPoints({ shape, rotation }: Outline, place: Point, points: Point[]): Outline {
  const open = shape === "point" || shape === "polyline";
  return { shape: open ? shape : "polygon", ...place, width: 0, height: 0, rotation, points };
}
