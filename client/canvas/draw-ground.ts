// The background and the edge, which lie under the map.
import { intersect } from "../../shared/map/rect.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import { cornersOf } from "../../shared/picture/polygon.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { boxInSight, type Frame, liesInCells, toDevice, trace } from "./marks.ts";

export function drawBackground(frame: Frame, map: Snapshot): void {
  const { context, theme, width, height } = frame, { bounds, background } = map.settings;
  const projection = projectionOf(map), sight = boxInSight(frame);
  const box = bounds ? intersect(sight, projection.areaBox(bounds)) : sight;
  // An isometric map is a diamond, but its colour fills the box round it, as in an export.
  const isDiamond = bounds && !background && map.settings.orientation === "isometric";
  const covers = !bounds || liesInCells(projection, sight, bounds);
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
