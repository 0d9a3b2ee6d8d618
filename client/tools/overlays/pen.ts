// The marks that tools leave above the map. Each is light on dark, so it shows on any art.
import { chunkRect } from "../../../shared/map/cells/chunk.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { intersect, type Point, type Rect } from "../../../shared/map/rect.ts";
import type { Camera } from "../../canvas/camera.ts";
import type { Surface } from "../surface.ts";
import { edgesIn } from "./region-edges.ts";
import { tintOf } from "./region-tint.ts";

export const ACCENT = "#6d78ff";
/** Of the ring round an outline that has one corner. */
export const POINT_RADIUS = 9;
const LIGHT = "#ffffff", DARK = "#14162499";
/** An outline with more lines than this would slow each frame, so its cells are tinted instead. */
const MOST_LINES = 2000;

export interface LineStyle {
  colour?: string;
  width?: number;
  dashed?: boolean;
}

/** Takes picture pixels, and draws in screen pixels. */
export class Pen {
  readonly #context: CanvasRenderingContext2D;
  readonly #camera: Camera;

  constructor(context: CanvasRenderingContext2D, camera: Camera) {
    this.#context = context;
    this.#camera = camera;
  }

  outlines(outlines: readonly (readonly Point[])[], style: LineStyle = {}, closed = true): void {
    const path = new Path2D();
    for (const outline of outlines) {
      const corners = outline.map((point) => this.#camera.toScreen(point)), [first] = corners;
      if (corners.length === 1) {
        path.moveTo(first.x + POINT_RADIUS, first.y);
        path.arc(first.x, first.y, POINT_RADIUS, 0, 2 * Math.PI);
        continue;
      }
      path.moveTo(first.x, first.y);
      for (const { x, y } of corners) path.lineTo(x, y);
      if (closed) path.lineTo(first.x, first.y);
    }
    this.#stroke(path, style);
  }

  /** Quick enough for thousands. */
  boxes(boxes: readonly Rect[]): void {
    const context = this.#context, origin = this.#camera.toScreen({ x: 0, y: 0 });
    const { zoom } = this.#camera.view.value;
    context.strokeStyle = ACCENT;
    context.lineWidth = 1;
    for (const { x, y, width, height } of boxes) {
      context.strokeRect(
        Math.round(origin.x + x * zoom) - 1.5,
        Math.round(origin.y + y * zoom) - 1.5,
        Math.round(width * zoom) + 3,
        Math.round(height * zoom) + 3,
      );
    }
  }

  /** Outlines the part of a region that is on screen, `shift` cells from where it is. */
  region(surface: Surface, region: Region, style: LineStyle, shift: Point = { x: 0, y: 0 }): void {
    const screen = surface.cellsOnScreen();
    const seen = { ...screen, x: screen.x - shift.x, y: screen.y - shift.y };
    const corner = (x: number, y: number) => surface.fromCells(x + shift.x, y + shift.y);
    const lines: Point[][] = [];
    for (const [key, members] of region.chunks) {
      if (lines.length > MOST_LINES || !intersect(chunkRect(key), seen)) continue;
      if (surface.isStaggered) {
        const part = new Region();
        part.chunks.set(key, members);
        part.forEach((x, y) => {
          const isInside = [-1, 1].every((by) => region.has(x + by, y) && region.has(x, y + by));
          if (!isInside) lines.push(surface.outlineOf({ x: x + shift.x, y: y + shift.y }));
        });
        continue;
      }
      const edges = edgesIn(region, key);
      for (let i = 0; i < edges.length; i += 4) {
        lines.push([corner(edges[i], edges[i + 1]), corner(edges[i + 2], edges[i + 3])]);
      }
    }
    if (lines.length <= MOST_LINES) this.outlines(lines, style, surface.isStaggered);
    else this.#tint(region, corner);
  }

  #tint(region: Region, corner: (x: number, y: number) => Point): void {
    const context = this.#context, { image, box: { x, y, width, height } } = tintOf(region);
    const [from, right, down] = [corner(x, y), corner(x + width, y), corner(x, y + height)]
      .map((point) => this.#camera.toScreen(point));
    context.save();
    context.transform(
      right.x - from.x,
      right.y - from.y,
      down.x - from.x,
      down.y - from.y,
      from.x,
      from.y,
    );
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, 1, 1);
    context.restore();
  }

  handle(at: Point, look: "square" | "round" | "faint"): void {
    const context = this.#context, { x, y } = this.#camera.toScreen(at);
    context.beginPath();
    if (look === "square") context.rect(Math.round(x) - 3.5, Math.round(y) - 3.5, 7, 7);
    else context.arc(x, y, look === "round" ? 4.5 : 3, 0, 2 * Math.PI);
    context.fillStyle = look === "faint" ? ACCENT : LIGHT;
    context.strokeStyle = look === "faint" ? LIGHT : ACCENT;
    context.lineWidth = 1.5;
    context.fill();
    context.stroke();
  }

  label(text: string, beside: Point): void {
    const context = this.#context,
      at = this.#camera.toScreen(beside),
      size = this.#camera.size.peek();
    context.font = "500 11px system-ui, sans-serif";
    const width = context.measureText(text).width + 12;
    const x = Math.min(at.x + 14, size.width - width - 2),
      y = Math.min(at.y + 16, size.height - 22);
    context.beginPath();
    context.roundRect(x, y, width, 20, 5);
    context.fillStyle = "#141624e0";
    context.fill();
    context.fillStyle = LIGHT;
    context.textAlign = "left";
    context.textBaseline = "middle";
    context.fillText(text, x + 6, y + 10.5);
  }

  #stroke(path: Path2D, { colour = LIGHT, width = 1, dashed }: LineStyle): void {
    const context = this.#context;
    context.strokeStyle = DARK;
    context.lineWidth = width + 2;
    context.stroke(path);
    context.setLineDash(dashed ? [5, 4] : []);
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke(path);
    context.setLineDash([]);
  }
}
