// What the pieces that draw on and round the map have in common.
import { contains, type Point, type Rect } from "../../shared/map/rect.ts";
import { scaled } from "../../shared/picture/compose.ts";
import { cornersOf } from "../../shared/picture/polygon.ts";
import type { Projection } from "../../shared/picture/projection.ts";
import type { Viewport } from "./pane-cache.ts";
import type { Surface, Theme } from "./surface.ts";

/** One frame of a canvas, drawn in device pixels. */
export interface Frame extends Viewport {
  context: CanvasRenderingContext2D;
  density: number;
  theme: Theme;
}

/** Puts the picture pixel `centre` in the middle of a canvas, at `zoom` CSS pixels each. */
export function frameOf(
  { context, size, theme }: Surface,
  { x, y, zoom }: Point & { zoom: number },
): Frame {
  const { width, height, density } = size.value, scale = zoom * density;
  const origin = {
    x: Math.round(width * density / 2 - x * scale),
    y: Math.round(height * density / 2 - y * scale),
  };
  const { canvas } = context;
  return {
    context,
    density,
    theme: theme.value,
    origin,
    scale,
    width: canvas.width,
    height: canvas.height,
  };
}

export function toDevice({ origin, scale }: Viewport, { x, y }: Point): Point {
  return { x: origin.x + x * scale, y: origin.y + y * scale };
}

/** The part of the picture that is in sight. */
export function boxInSight({ origin, scale, width, height }: Viewport): Rect {
  return scaled({ x: -origin.x, y: -origin.y, width, height }, 1 / scale);
}

/** Whether a part of the picture lies wholly in an area of cells. */
export function liesInCells(projection: Projection, box: Rect, cells: Rect): boolean {
  return cornersOf(box).every(({ x, y }) => {
    const cell = projection.cellAt(x, y);
    return contains(cells, cell.x, cell.y);
  });
}

/** Starts a path through picture points, each on a whole device pixel plus `nudge`. */
export function trace(frame: Frame, points: readonly Point[], closed: boolean, nudge = 0): void {
  const { context, origin, scale } = frame;
  context.beginPath();
  for (const { x, y } of points) {
    context.lineTo(
      origin.x + Math.round(x * scale) + nudge,
      origin.y + Math.round(y * scale) + nudge,
    );
  }
  if (closed) context.closePath();
}

/** Strokes through picture points, with a crisp line about `width` CSS pixels wide. */
export function strokeOutline(
  frame: Frame,
  points: readonly Point[],
  closed: boolean,
  colour: string,
  width: number,
): void {
  const { context } = frame;
  context.lineWidth = Math.max(1, Math.round(width * frame.density));
  context.strokeStyle = colour;
  trace(frame, points, closed, context.lineWidth % 2 / 2);
  context.stroke();
}

const LONGEST_LABEL = 32;

/** Text on a coloured tag. The point is on its top edge, `along` of the way from its left. */
export function drawLabel(frame: Frame, text: string, colour: string, at: Point, along = 0): void {
  const { context, density, theme } = frame, padding = 5 * density;
  const shown = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
  context.font = `600 ${11 * density}px ${theme.font}`;
  const width = Math.ceil(context.measureText(shown).width + 2 * padding);
  const x = Math.round(at.x - width * along), y = Math.round(at.y);
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x, y, width, LABEL_HEIGHT * density, 4 * density);
  context.fill();
  context.fillStyle = isLight(colour) ? "#15161a" : "#ffffff";
  context.fillText(shown, x + padding, y + 12.5 * density);
}

export const LABEL_HEIGHT = 17;

function isLight(colour: string): boolean {
  const rgb = parseInt(colour.slice(1, 7), 16);
  return 0.299 * (rgb >> 16) + 0.587 * (rgb >> 8 & 255) + 0.114 * (rgb & 255) > 145;
}
