import { WORLD } from "../../shared/map/cells/chunk.ts";
import { inherited } from "../../shared/map/layer-tree.ts";
import type { Layer } from "../../shared/map/records/schemas.ts";
import { intersect, type Point, type Rect } from "../../shared/map/rect.ts";
import { layerBounds, type Snapshot } from "../../shared/map/snapshot.ts";
import { cellArea } from "../../shared/picture/far-cells.ts";
import { type Projection, projectionOf } from "../../shared/picture/projection.ts";
import { boxInSight, type Frame, liesInCells, strokeOutline, trace } from "./marks.ts";

/** The grid fades in between these sizes of cell, in CSS pixels. */
const GRID_FROM = 7, GRID_FULL = 20;
const GRID_OPACITY = 0.5;
/** In device pixels. */
const STAMP_SIDE = 192;

/** The grid of a layer, or without one the map's. */
export function drawGrid(canvas: Frame, map: Snapshot, layer: Layer | undefined): void {
  const { context, origin, scale, density } = canvas, projection = projectionOf(map, layer);
  const { offsetX = 0, offsetY = 0 } = layer ? inherited(map.layers, layer) : {};
  const shifted = {
    x: origin.x + Math.round(offsetX * scale),
    y: origin.y + Math.round(offsetY * scale),
  };
  const frame = { ...canvas, origin: shifted };
  const bounds = layer ? layerBounds(map, layer) : map.settings.bounds ?? WORLD;
  const cells = intersect(projection.cellsIn(boxInSight(frame)), bounds);
  const side = Math.sqrt(cellArea(projection)) * scale / density;
  if (!cells || side <= GRID_FROM) return;
  context.save();
  context.globalAlpha = GRID_OPACITY * Math.min(1, (side - GRID_FROM) / (GRID_FULL - GRID_FROM));
  const { orientation } = map.settings;
  const outline = orientation === "isometric" ? drawSlantedLines : outlineCells;
  if (orientation === "orthogonal") drawLines(frame, projection, cells);
  else if (side * density > STAMP_SIDE / 2) outline(frame, projection, cells);
  else stampCells(frame, projection, bounds, outline);
  context.restore();
}

function drawLines(
  { context, origin, scale, theme }: Frame,
  projection: Projection,
  cells: Rect,
): void {
  const { width, height } = projection.cellBox(0, 0);
  const left = (x: number) => origin.x + Math.round(x * width * scale);
  const top = (y: number) => origin.y + Math.round(y * height * scale);
  const right = cells.x + cells.width, bottom = cells.y + cells.height;
  context.fillStyle = theme.line;
  for (let x = cells.x; x < right; x++) {
    context.fillRect(left(x), top(cells.y), 1, top(bottom) - top(cells.y));
  }
  for (let y = cells.y; y < bottom; y++) {
    context.fillRect(left(cells.x), top(y), left(right) - left(cells.x), 1);
  }
}

function drawSlantedLines(frame: Frame, { fromCells }: Projection, cells: Rect): void {
  const right = cells.x + cells.width, bottom = cells.y + cells.height;
  const line = (...ends: Point[]) => strokeOutline(frame, ends, false, frame.theme.line, 0);
  for (let x = cells.x + 1; x <= right; x++) line(fromCells(x, cells.y), fromCells(x, bottom));
  for (let y = cells.y; y < bottom; y++) line(fromCells(cells.x, y), fromCells(right, y));
}

/** Half of each cell's edges; its neighbours have the rest. */
function outlineCells(frame: Frame, projection: Projection, cells: Rect): void {
  projection.inDrawingOrder(cells, (x, y) => {
    const corners = projection.cellOutline(x, y);
    strokeOutline(frame, corners.slice(0, corners.length / 2 + 1), false, frame.theme.line, 0);
  });
}

type Outline = typeof outlineCells;

let lastStamp: { key: string; canvas: HTMLCanvasElement } | undefined;

/** Slanted lines are slow to draw without a GPU, so a few cells' worth is drawn once and repeated. */
function stampCells(frame: Frame, projection: Projection, bounds: Rect, outline: Outline): void {
  const { context, origin, scale } = frame, first = projection.cellBox(0, 0);
  const repeated = (period: number) => period * Math.ceil(STAMP_SIDE / period / scale);
  const width = repeated(projection.cellBox(2, 0).x - first.x);
  const height = repeated(projection.cellBox(0, 2).y - first.y);
  const stamp = stampOf(frame, projection, { x: 0, y: 0, width, height }, outline),
    sight = boxInSight(frame);
  const inside: Rect[] = [], atEdge: Rect[] = [];
  for (let y = Math.floor(sight.y / height) * height; y < sight.y + sight.height; y += height) {
    for (let x = Math.floor(sight.x / width) * width; x < sight.x + sight.width; x += width) {
      const box = { x, y, width, height };
      (liesInCells(projection, box, bounds) ? inside : atEdge).push(box);
    }
  }
  const draw = ({ x, y }: Rect) => {
    const left = Math.round(x * scale), across = Math.round((x + width) * scale) - left;
    const top = Math.round(y * scale), down = Math.round((y + height) * scale) - top;
    context.drawImage(stamp, 0, 0, across, down, origin.x + left, origin.y + top, across, down);
  };
  context.globalAlpha = 1;
  inside.forEach(draw);
  if (atEdge.length === 0) return;
  trace(frame, projection.areaOutline(bounds), true);
  context.clip();
  atEdge.forEach(draw);
}

function stampOf(
  frame: Frame,
  projection: Projection,
  box: Rect,
  outline: Outline,
): HTMLCanvasElement {
  const { scale, theme, context: { globalAlpha } } = frame;
  const key = JSON.stringify([projection.cellOutline(1, 1), scale, theme.line, globalAlpha]);
  if (lastStamp?.key === key) return lastStamp.canvas;
  const canvas = lastStamp?.canvas ?? document.createElement("canvas");
  canvas.width = Math.ceil(box.width * scale), canvas.height = Math.ceil(box.height * scale);
  const context = Object.assign(canvas.getContext("2d")!, { globalAlpha });
  outline({ ...frame, context, origin: { x: 0, y: 0 } }, projection, projection.cellsIn(box));
  return (lastStamp = { key, canvas }).canvas;
}
