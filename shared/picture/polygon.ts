import type { Point, Rect } from "../map/rect.ts";

/** Clockwise from the top left. */
export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
}

export function boxRound(points: readonly Point[]): Rect {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const { x, y } of points) {
    left = Math.min(left, x), right = Math.max(right, x);
    top = Math.min(top, y), bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Whether two boxes overlap or meet. Either may have no area. */
export function touches(a: Rect, b: Rect): boolean {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
    b.y <= a.y + a.height;
}

export function encloses(polygon: readonly Point[], x: number, y: number): boolean {
  let inside = false;
  for (let i = 0, from = polygon.at(-1)!; i < polygon.length; from = polygon[i++]) {
    const to = polygon[i];
    if (from.y > y === to.y > y) continue;
    if (x < from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x)) inside = !inside;
  }
  return inside;
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const dx = to.x - from.x, dy = to.y - from.y;
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const nearest = Math.max(0, Math.min(1, along));
  return Math.hypot(point.x - from.x - nearest * dx, point.y - from.y - nearest * dy);
}
