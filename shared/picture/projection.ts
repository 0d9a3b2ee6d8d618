import type { Layer, Settings } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import { cellSize, type Snapshot } from "../map/snapshot.ts";
import { boxRound, cornersOf } from "./polygon.ts";
import { staggered } from "./staggered-projection.ts";

export type CellVisitor = (x: number, y: number, left: number, top: number) => void;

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
  /** The line round an area of cells; a box where their edge is jagged. */
  areaOutline(cells: Rect): Point[];
  /**
   * Visits an area's cells back to front, each with the top-left corner of its box. Those that do not
   * touch `box` may be left out.
   */
  inDrawingOrder(cells: Rect, visit: CellVisitor, box?: Rect): void;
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
  if (orientation === "orthogonal") return orthogonal(width, height, map.settings.renderOrder);
  if (orientation === "isometric") return isometric(width, height);
  return staggered(width, height, map.settings);
}

/** A projection that keeps lines straight. `reach` is how many cells a box spreads past its own. */
function linear(
  fromCells: (x: number, y: number) => Point,
  toCells: (x: number, y: number) => Point,
  objectUnit: Point,
  reach: number,
  inDrawingOrder: Projection["inDrawingOrder"],
): Projection {
  const outline = (cells: Rect) => cornersOf(cells).map(({ x, y }) => fromCells(x, y));
  const areaBox = (cells: Rect) => boxRound(outline(cells));
  return {
    fromCells,
    toCells,
    areaBox,
    areaOutline: outline,
    inDrawingOrder,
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

function orthogonal(width: number, height: number, order: Settings["renderOrder"]): Projection {
  const leftward = order.startsWith("left"), upward = order.endsWith("up");
  return linear(
    (x, y) => ({ x: x * width, y: y * height }),
    (x, y) => ({ x: x / width, y: y / height }),
    { x: width, y: height },
    0,
    (cells, visit) => {
      for (let row = 0; row < cells.height; row++) {
        const y = cells.y + (upward ? cells.height - 1 - row : row);
        for (let column = 0; column < cells.width; column++) {
          const x = cells.x + (leftward ? cells.width - 1 - column : column);
          visit(x, y, x * width, y * height);
        }
      }
    },
  );
}

/** Further than any cell. */
const FAR = 1 << 28;

function isometric(width: number, height: number): Projection {
  return linear(
    (x, y) => ({ x: (x - y) * width / 2, y: (x + y) * height / 2 }),
    (x, y) => ({ x: y / height + x / width, y: y / height - x / width }),
    { x: height, y: height },
    1,
    (cells, visit, box) => {
      const firstX = cells.x | 0, lastX = firstX + cells.width - 1 | 0;
      const firstY = cells.y | 0, lastY = firstY + cells.height - 1 | 0;
      // In half cells, where the top-left corners of the boxes that touch it lie.
      const left = box ? Math.floor(box.x / width * 2) - 2 : -FAR;
      const right = box ? Math.ceil((box.x + box.width) / width * 2) : FAR;
      const top = box ? Math.floor(box.y / height * 2) - 2 : -FAR;
      const bottom = Math.min(
        lastX + lastY,
        box ? Math.ceil((box.y + box.height) / height * 2) : FAR,
      );
      for (let depth = Math.max(firstX + firstY, top) | 0; depth <= bottom; depth++) {
        const end = Math.min(lastX, depth - firstY, (right + depth + 1) >> 1);
        for (let x = Math.max(firstX, depth - lastY, (left + depth + 1) >> 1); x <= end; x++) {
          visit(x, depth - x, (2 * x - depth - 1) * width / 2, depth * height / 2);
        }
      }
    },
  );
}
