import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { Settings } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import { exportBounds, type Snapshot, toLayerCells } from "../map/snapshot.ts";
import { type Projection, projectionOf } from "../picture/projection.ts";

/** What follows from moving a map's first cell to 0, 0, as every export does. */
export interface Origin {
  /** The cells exported, in the map's own coordinates. */
  bounds: Rect;
  /** Subtract it from each object's x, y. */
  object: Point;
  /** Subtract it from a place in the picture, such as an image layer's. */
  picture: Point;
  /** Moving by an odd number of rows changes which rows are staggered. */
  staggerIndex: Settings["staggerIndex"];
}

const origins = new WeakMap<Snapshot, Origin>();

export function originOf(map: Snapshot): Origin {
  let origin = origins.get(map);
  if (origin) return origin;
  const bounds = exportBounds(map), projection = projectionOf(map);
  checkCellCount(map, bounds);
  const picture = gridCorner(map, projection, bounds);
  const { x, y } = projection.toObjectPixels(picture.x, picture.y);
  const { staggerAxis, staggerIndex } = map.settings;
  const other = staggerIndex === "odd" ? "even" : "odd";
  origins.set(
    map,
    origin = {
      bounds,
      picture,
      // The origin lies on whole pixels: this only drops the projection's rounding error.
      object: { x: Math.round(x * 2) / 2 + 0, y: Math.round(y * 2) / 2 + 0 },
      staggerIndex: bounds[staggerAxis] & 1 ? other : staggerIndex,
    },
  );
  return origin;
}

/** Empty cells cost nothing in a map, but an export writes each one. */
function checkCellCount(map: Snapshot, bounds: Rect): void {
  const cells = map.layers.filter(({ kind }) => kind === "tile")
    .map((layer) => toLayerCells(map, layer, bounds))
    .reduce((sum, { width, height }) => sum + width * height, 0);
  if (cells <= LIMITS.fileCells) return;
  throw new GroutError(
    `The map's layers span ${cells} cells in all, and an export holds at most ` +
      `${LIMITS.fileCells}. Make the map smaller, or delete a layer.`,
  );
}

/** Where a grid that starts at a cell has its origin in the picture. */
export function gridCorner(map: Snapshot, projection: Projection, { x, y }: Point): Point {
  if (map.settings.orientation === "isometric") return projection.fromCells(x, y);
  const first = projection.cellBox(x, y);
  const below = projection.cellBox(x, y + 1), beside = projection.cellBox(x + 1, y);
  return { x: Math.min(first.x, below.x), y: Math.min(first.y, beside.y) };
}
