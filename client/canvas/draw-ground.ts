// The background and edge that lie under the map, and the grid that lies over it.
import { WORLD } from "../../shared/map/cells/chunk.ts";
import { inherited } from "../../shared/map/layer-tree.ts";
import type { Layer } from "../../shared/map/records/schemas.ts";
import { contains, intersect, type Point, type Rect } from "../../shared/map/rect.ts";
import { layerBounds, type Snapshot } from "../../shared/map/snapshot.ts";
import { cellArea } from "../../shared/picture/far-cells.ts";
import { cornersOf } from "../../shared/picture/polygon.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { boxInSight, type Frame, toDevice, trace } from "./marks.ts";

export function drawBackground(frame: Frame, map: Snapshot): void {
  const { context, theme, width, height } = frame, { bounds, background } = map.settings;
  const projection = projectionOf(map), sight = boxInSight(frame);
  const box = bounds ? intersect(sight, projection.areaBox(bounds)) : sight;
  // An isometric map is a diamond, but its colour fills the box round it, as in an export.
  const isDiamond = bounds && !background && map.settings.orientation === "isometric";
  const isInside = ({ x, y }: Point) => {
    const cell = projection.cellAt(x, y);
    return contains(bounds!, cell.x, cell.y);
  };
  const covers = !bounds || cornersOf(sight).every(isInside);
  context.fillStyle = covers ? theme.sheet : theme.stage;
  context.fillRect(0, 0, width, height);
  if (!box) return;
  for (const colour of [covers ? null : theme.sheet, background]) {
    if (!colour) continue;
    context.fillStyle = colour;
    trace(frame, isDiamond ? projection.areaOutline(bounds) : cornersOf(box), true);
    context.fill();
  }
}

/** Just outside the bounds, so that it hides none of the map. */
export function drawEdge(frame: Frame, map: Snapshot): void {
  const { context, theme } = frame, { bounds } = map.settings;
  if (!bounds) return;
  const corners = projectionOf(map).areaOutline(bounds).map((corner) => toDevice(frame, corner));
  const middleX = (corners[0].x + corners[2].x) / 2, middleY = (corners[0].y + corners[2].y) / 2;
  context.beginPath();
  for (const { x, y } of corners) {
    const outX = Math.sign(Math.round(x - middleX)), outY = Math.sign(Math.round(y - middleY));
    context.lineTo(Math.round(x) + outX / 2, Math.round(y) + outY / 2);
  }
  context.closePath();
  context.lineWidth = 1;
  context.strokeStyle = theme.line;
  context.stroke();
}

/** The grid fades in between these sizes of cell, in CSS pixels. */
const GRID_FROM = 7, GRID_FULL = 24;
const GRID_OPACITY = 0.4;
/** A grid that is drawn cell by cell waits until there are few enough. */
const MOST_OUTLINES = 8000;

/** The grid of a layer, or without one the map's. */
export function drawGrid(frame: Frame, map: Snapshot, layer: Layer | undefined): void {
  const { context, scale, density } = frame, projection = projectionOf(map, layer);
  const { offsetX = 0, offsetY = 0 } = layer ? inherited(map.layers, layer) : {};
  const side = Math.sqrt(cellArea(projection)) * scale / density, sight = boxInSight(frame);
  const inSight = projection.cellsIn({ ...sight, x: sight.x - offsetX, y: sight.y - offsetY });
  const cells = intersect(inSight, layer ? layerBounds(map, layer) : map.settings.bounds ?? WORLD);
  if (!cells || side <= GRID_FROM) return;
  const place = ({ x, y }: Point) => toDevice(frame, { x: x + offsetX, y: y + offsetY });
  const line = (points: Point[]) => {
    context.beginPath();
    for (const { x, y } of points.map(place)) {
      context.lineTo(Math.round(x) + 0.5, Math.round(y) + 0.5);
    }
    context.stroke();
  };
  context.globalAlpha = GRID_OPACITY * Math.min(1, (side - GRID_FROM) / (GRID_FULL - GRID_FROM));
  context.strokeStyle = frame.theme.line;
  context.lineWidth = 1;
  if (map.settings.orientation === "orthogonal" || map.settings.orientation === "isometric") {
    for (const ends of gridLines(cells)) line(ends.map(({ x, y }) => projection.fromCells(x, y)));
  } else if (cells.width * cells.height <= MOST_OUTLINES) {
    // Half of each cell's edges; its neighbours have the rest.
    projection.inDrawingOrder(cells, (x, y) => {
      const corners = projection.cellOutline(x, y);
      line(corners.slice(0, corners.length / 2 + 1));
    });
  }
  context.globalAlpha = 1;
}

function* gridLines({ x, y, width, height }: Rect): Generator<Point[]> {
  for (let at = x; at <= x + width; at++) yield [{ x: at, y }, { x: at, y: y + height }];
  for (let at = y; at <= y + height; at++) yield [{ x, y: at }, { x: x + width, y: at }];
}
