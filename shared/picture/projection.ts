import type { Layer } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import { cellSize, type Snapshot } from "../map/snapshot.ts";

/**
 * Between cells and *picture* pixels: the map as drawn at zoom 1, before layer offsets. Where a cell
 * lies does not depend on the map's bounds, so a resize moves nothing. Orthogonal cell 0, 0 has its
 * top-left corner at the origin, and isometric cell 0, 0 its top point.
 */
export interface Projection {
  /** The box round a cell. Tiles stand on its bottom-left corner. */
  cellBox(x: number, y: number): Rect;
  /** A cell's corners, clockwise. */
  cellOutline(x: number, y: number): Point[];
  /** The cell that holds a point. */
  cellAt(x: number, y: number): Point;
  /** The box round an area of cells. */
  areaBox(cells: Rect): Rect;
  /** An area that holds every cell whose box touches this one. */
  cellsIn(box: Rect): Rect;
  /** From a place in fractional cells, such as a cursor's; a cell's centre is x + 0.5, y + 0.5. */
  fromCells(x: number, y: number): Point;
  toCells(x: number, y: number): Point;
  /** From the unprojected pixels in which objects are placed. */
  fromObjectPixels(x: number, y: number): Point;
  toObjectPixels(x: number, y: number): Point;
}

/** For a layer's own cell size, or without one for the map's. */
export function projectionOf(map: Snapshot, layer?: Layer): Projection {
  const { orientation, tileWidth, tileHeight } = map.settings;
  const { width, height } = layer ? cellSize(map, layer) : { width: tileWidth, height: tileHeight };
  return orientation === "isometric" ? isometric(width, height) : orthogonal(width, height);
}

function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
}

function boxRound(points: Point[]): Rect {
  const xs = points.map(({ x }) => x), ys = points.map(({ y }) => y);
  const x = Math.min(...xs), y = Math.min(...ys);
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** A projection that keeps lines straight. `reach` is how many cells a box spreads past its own. */
function linear(
  fromCells: (x: number, y: number) => Point,
  toCells: (x: number, y: number) => Point,
  objectUnit: Point,
  reach: number,
): Projection {
  const outline = (cells: Rect) => cornersOf(cells).map(({ x, y }) => fromCells(x, y));
  const areaBox = (cells: Rect) => boxRound(outline(cells));
  return {
    fromCells,
    toCells,
    areaBox,
    cellBox: (x, y) => areaBox({ x, y, width: 1, height: 1 }),
    cellOutline: (x, y) => outline({ x, y, width: 1, height: 1 }),
    cellAt(x, y) {
      const place = toCells(x, y);
      return { x: Math.floor(place.x), y: Math.floor(place.y) };
    },
    cellsIn(box) {
      const cells = boxRound(cornersOf(box).map(({ x, y }) => toCells(x, y)));
      const x = Math.floor(cells.x) - reach, y = Math.floor(cells.y) - reach;
      const width = Math.ceil(cells.x + cells.width) + reach - x;
      return { x, y, width, height: Math.ceil(cells.y + cells.height) + reach - y };
    },
    fromObjectPixels: (x, y) => fromCells(x / objectUnit.x, y / objectUnit.y),
    toObjectPixels(x, y) {
      const place = toCells(x, y);
      return { x: place.x * objectUnit.x, y: place.y * objectUnit.y };
    },
  };
}

function orthogonal(width: number, height: number): Projection {
  return linear(
    (x, y) => ({ x: x * width, y: y * height }),
    (x, y) => ({ x: x / width, y: y / height }),
    { x: width, y: height },
    0,
  );
}

function isometric(width: number, height: number): Projection {
  return linear(
    (x, y) => ({ x: (x - y) * width / 2, y: (x + y) * height / 2 }),
    (x, y) => ({ x: y / height + x / width, y: y / height - x / width }),
    { x: height, y: height },
    1,
  );
}
