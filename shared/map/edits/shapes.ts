// The cells that lines, rectangles and ellipses cover.
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { Region } from "../cells/region.ts";
import { contains, intersect, type Point, type Rect } from "../rect.ts";
import { placeRegion } from "./place-cells.ts";
import { UNTURNED } from "./turn.ts";

/** The box that has two cells as opposite corners. */
export function boxBetween(a: Point, b: Point): Rect {
  const x = Math.min(a.x, b.x), y = Math.min(a.y, b.y);
  return { x, y, width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

/** Moves `to` so that the box between the two is square. */
export function squared(from: Point, to: Point): Point {
  const dx = to.x - from.x, dy = to.y - from.y, side = Math.max(Math.abs(dx), Math.abs(dy));
  return { x: from.x + (dx < 0 ? -side : side), y: from.y + (dy < 0 ? -side : side) };
}

/** Moves `to` onto the nearest row, column or diagonal through `from`. */
export function straightened(from: Point, to: Point): Point {
  const dx = Math.abs(to.x - from.x), dy = Math.abs(to.y - from.y);
  if (dx > 2 * dy) return { x: to.x, y: from.y };
  return dy > 2 * dx ? { x: from.x, y: to.y } : squared(from, to);
}

/** With `joined`, each cell shares an edge with the next, which edge terrains need to connect. */
export function lineCells(from: Point, to: Point, joined = false): Point[] {
  const dx = to.x - from.x, dy = to.y - from.y, steps = Math.max(Math.abs(dx), Math.abs(dy));
  const cells = [from];
  for (let step = 1; step <= steps; step++) {
    const x = from.x + Math.round(dx * step / steps), y = from.y + Math.round(dy * step / steps);
    const last = cells.at(-1)!;
    if (joined && x !== last.x && y !== last.y) cells.push({ x, y: last.y });
    cells.push({ x, y });
  }
  return cells;
}

/** The first column that a shape covers in a row of its box. It is as far in from the other side. */
type Inset = (row: number) => number;

function ellipseInset({ width, height }: Rect): Inset {
  // Otherwise a 3x3 ellipse would be a square, and not a cross.
  const shrink = Math.max(width, height) <= 3 ? 0.1 : 0;
  const radiusX = width / 2 - shrink, radiusY = height / 2 - shrink;
  return (row) => {
    const fromMiddle = Math.abs(row + 0.5 - height / 2);
    if (fromMiddle <= 0.5) return 0;
    const reach = radiusX * Math.sqrt(1 - (fromMiddle / radiusY) ** 2);
    return Math.min(Math.ceil(width / 2 - reach - 0.5), Math.floor((width - 1) / 2));
  };
}

export interface ShapeOptions {
  round: boolean;
  /** Otherwise just the outline, whose cells share edges. */
  filled: boolean;
}

/** A rectangle or an ellipse, as far as it lies within `bounds`. */
export function shapeRegion(box: Rect, { round, filled }: ShapeOptions, bounds: Rect): Region {
  const region = new Region(), seen = intersect(box, bounds);
  if (!seen) return region;
  assertWorkable(seen);
  if (filled && !round) return region.addRect(seen);
  const inset = round ? ellipseInset(box) : () => 0;
  const addRun = (from: number, to: number, y: number) => {
    const run = intersect({ x: box.x + from, y, width: to - from, height: 1 }, seen);
    if (run) region.addRect(run);
  };
  for (let y = seen.y; y < seen.y + seen.height; y++) {
    const row = y - box.y, start = inset(row), end = box.width - start;
    if (filled || row === 0 || row === box.height - 1) addRun(start, end, y);
    else {
      const hollow = Math.max(start, inset(row - 1), inset(row + 1)) + 1;
      addRun(start, hollow, y);
      addRun(box.width - hollow, end, y);
    }
  }
  return region;
}

/** What a square or round tip covers as its centre visits some cells, within `bounds`. */
export function sweep(path: readonly Point[], size: number, round: boolean, bounds: Rect): Region {
  const region = new Region(), back = Math.floor((size - 1) / 2);
  const inset = round ? ellipseInset({ x: 0, y: 0, width: size, height: size }) : () => 0;
  const insets = Array.from({ length: size }, (_, row) => inset(row));
  for (const { x, y } of path) {
    insets.forEach((start, row) => {
      const run = { x: x - back + start, y: y - back + row, width: size - 2 * start, height: 1 };
      const inside = intersect(run, bounds);
      if (inside) region.addRect(inside);
    });
  }
  return region;
}

/** The cells within `bounds` that touch a region, by an edge or a corner: where its walls go. */
export function borderOf(region: Region, bounds: Rect): Region {
  const spread = (cells: Region, x: number, y: number) =>
    cells.union(placeRegion(cells, { matrix: UNTURNED, shift: { x, y } }))
      .union(placeRegion(cells, { matrix: UNTURNED, shift: { x: -x, y: -y } }));
  const border = spread(spread(region, 1, 0), 0, 1).difference(region), inside = new Region();
  border.forEach((x, y) => contains(bounds, x, y) && inside.add(x, y));
  return inside;
}

/** On an infinite map, nothing else limits how much one gesture can ask for. */
export function assertWorkable({ width, height }: Pick<Rect, "width" | "height">): void {
  if (width * height <= LIMITS.mapCells) return;
  throw new GroutError(`That area is too large: one edit covers at most ${LIMITS.mapCells} cells.`);
}
