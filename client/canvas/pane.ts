import { grow, type Rect, union } from "../../shared/map/rect.ts";
import { intoPixels } from "../../shared/picture/bitmap.ts";
import { type Composed, SPILL } from "../../shared/picture/compose.ts";
import { imageData } from "./image-cache.ts";

export const PANE_SIDE = 256;
const BLOCK_SIDE = 16, BLOCKS = PANE_SIDE / BLOCK_SIDE, WHOLE_ROW = 0xffff;

/** A square of the picture at one scale, with all its layers, and which blocks of it are stale. */
export class Pane {
  readonly scale: number;
  /** In scaled pixels. */
  readonly area: Rect;
  /** Null while it is blank. */
  canvas: OffscreenCanvas | null = null;
  /** Every block has been drawn at least once. */
  filled = false;
  stale = true;
  /** The frame in which it was last on screen. */
  used = 0;
  /** When an animated tile in it next moves on. */
  until = Infinity;
  /** Some pixel of it has not been opaque. */
  #showsThrough = false;
  #hasAlpha = true;
  #animated: Rect | null = null;
  /** A bit for each stale block, a row to a number. */
  readonly #rows = new Uint16Array(BLOCKS).fill(WHOLE_ROW);

  constructor(scale: number, column: number, row: number) {
    this.scale = scale;
    this.area = { x: column * PANE_SIDE, y: row * PANE_SIDE, width: PANE_SIDE, height: PANE_SIDE };
  }

  /** Takes a box in scaled pixels, which need not touch this pane. */
  invalidate({ x, y, width, height }: Rect = this.area): void {
    const left = Math.max(0, Math.floor((x - this.area.x) / BLOCK_SIDE));
    const right = Math.min(BLOCKS, Math.ceil((x + width - this.area.x) / BLOCK_SIDE));
    const top = Math.max(0, Math.floor((y - this.area.y) / BLOCK_SIDE));
    const bottom = Math.min(BLOCKS, Math.ceil((y + height - this.area.y) / BLOCK_SIDE));
    if (left >= right || top >= bottom) return;
    for (let row = top; row < bottom; row++) this.#rows[row] |= (1 << right) - (1 << left);
    this.stale = true;
  }

  invalidateAnimated(): void {
    if (this.#animated) this.invalidate(grow(this.#animated, SPILL));
    this.#animated = null;
    this.until = Infinity;
  }

  /** Draws one stale rectangle again, of at most `side` pixels each way. */
  refresh(side: number, compose: (area: Rect) => Composed): void {
    const rows = this.#rows, most = side / BLOCK_SIDE, top = rows.findIndex((bits) => bits !== 0);
    const left = 31 - Math.clz32(rows[top] & -rows[top]);
    let right = left, bottom = top;
    while (right - left < most && rows[top] >> right & 1) right++;
    const run = (1 << right) - (1 << left);
    while (bottom - top < most && (rows[bottom] & run) === run) rows[bottom++] &= ~run;
    this.stale = rows.some((bits) => bits !== 0);
    this.filled ||= !this.stale;

    const x = left * BLOCK_SIDE, y = top * BLOCK_SIDE;
    const { bitmap, animated, until } = compose({
      x: this.area.x + x,
      y: this.area.y + y,
      width: (right - left) * BLOCK_SIDE,
      height: (bottom - top) * BLOCK_SIDE,
    });
    if (animated) this.#animated = union(this.#animated, animated);
    this.until = Math.min(this.until, until);
    this.#showsThrough ||= !isOpaque(bitmap.colours);
    if (!this.canvas && isBlank(bitmap.colours)) return;
    this.#context(this.#showsThrough || !this.filled)
      .putImageData(imageData(intoPixels(bitmap)), x, y);
  }

  /** A canvas without alpha is a third quicker to draw at another scale. */
  #context(alpha: boolean): OffscreenCanvasRenderingContext2D {
    if (this.canvas && alpha === this.#hasAlpha) return this.canvas.getContext("2d")!;
    const context = new OffscreenCanvas(PANE_SIDE, PANE_SIDE).getContext("2d", { alpha })!;
    if (this.canvas) context.drawImage(this.canvas, 0, 0);
    this.release();
    this.canvas = context.canvas;
    this.#hasAlpha = alpha;
    return context;
  }

  /** Gives the canvas's memory back now, not when it is collected. */
  release(): void {
    if (this.canvas) this.canvas.width = 0;
  }
}

function isOpaque(colours: Int32Array): boolean {
  for (let at = 0; at < colours.length; at++) if (colours[at] >>> 24 !== 255) return false;
  return true;
}

function isBlank(colours: Int32Array): boolean {
  for (let at = 0; at < colours.length; at++) if (colours[at] !== 0) return false;
  return true;
}
