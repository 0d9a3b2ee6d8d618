// The pixels that pictures are composed in.
import type { Point, Rect } from "../map/rect.ts";
import type { Pixels } from "./pixels.ts";

/** Red in the low byte and alpha in the high one, premultiplied. */
export type Colour = number;
export const WHITE: Colour = -1;

export interface Bitmap {
  width: number;
  height: number;
  colours: Int32Array<ArrayBuffer>;
}

export function blankBitmap(width: number, height: number): Bitmap {
  return { width, height, colours: new Int32Array(width * height) };
}

/** From `#rrggbb` or `#rrggbbaa`. */
export function parseColour(text: string): Colour {
  const byte = (at: number) => parseInt(text.slice(at, at + 2) || "ff", 16);
  return faded(0xff000000 | byte(5) << 16 | byte(3) << 8 | byte(1), byte(7));
}

/** Each channel times `amount` / 255, rounded, two channels at once. */
export function faded(colour: Colour, amount: number): Colour {
  const even = Math.imul(colour & 0xff00ff, amount) + 0x800080 | 0;
  const odd = Math.imul(colour >>> 8 & 0xff00ff, amount) + 0x800080 | 0;
  return (even + (even >>> 8 & 0xff00ff)) >>> 8 & 0xff00ff |
    (odd + (odd >>> 8 & 0xff00ff)) & 0xff00ff00;
}

export function multiplied(a: Colour, b: Colour): Colour {
  let product = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    product |= Math.round((a >>> shift & 255) * (b >>> shift & 255) / 255) << shift;
  }
  return product;
}

export function over(top: Colour, under: Colour): Colour {
  return top + faded(under, 255 - (top >>> 24)) | 0;
}

/** A bitmap made ready to be blended many times. */
export interface Cutout extends Bitmap {
  /** The first column of each row that is not blank, and the one after its last. */
  spans: Int32Array;
  /** Every pixel in the spans is opaque. */
  solid: boolean;
}

export function cutOut({ width, height, colours }: Bitmap): Cutout {
  const spans = new Int32Array(height * 2);
  let solid = true;
  for (let row = 0, start = 0; row < height; row++, start += width) {
    let left = 0, right = width;
    while (left < right && colours[start + left] === 0) left++;
    while (left < right && colours[start + right - 1] === 0) right--;
    spans[row * 2] = left, spans[row * 2 + 1] = right;
    for (let at = start + left; solid && at < start + right; at++) {
      solid = colours[at] >>> 24 === 255;
    }
  }
  return { width, height, colours, spans, solid };
}

/** Blends a cutout onto a bitmap, with its top-left corner at x, y. It may stick out. */
export function blend(from: Cutout, to: Bitmap, x: number, y: number): void {
  const { colours: source, spans, solid, width } = from, { colours: target, width: stride } = to;
  const bottom = Math.min(from.height, to.height - y);
  for (let row = y < 0 ? -y : 0; row < bottom; row++) {
    const start = Math.imul(row, width), shift = Math.imul(y + row, stride) + x - start | 0;
    const end = start + Math.min(spans[row * 2 + 1], stride - x) | 0;
    let at = start + Math.max(spans[row * 2], 0 - x | 0) | 0;
    for (; solid && at + 3 < end; at += 4) {
      const into = at + shift | 0;
      target[into] = source[at], target[into + 1 | 0] = source[at + 1];
      target[into + 2 | 0] = source[at + 2], target[into + 3 | 0] = source[at + 3];
    }
    for (; at < end; at++) {
      const colour = source[at], into = at + shift | 0;
      if (colour >>> 24 === 255) target[into] = colour;
      else if (colour !== 0) target[into] = over(colour, target[into]);
    }
  }
}

export function fillRect(bitmap: Bitmap, { x, y, width, height }: Rect, colour: Colour): void {
  const left = Math.max(0, x), right = Math.min(bitmap.width, x + width);
  for (let row = Math.max(0, y); left < right && row < Math.min(bitmap.height, y + height); row++) {
    bitmap.colours.fill(colour, row * bitmap.width + left, row * bitmap.width + right);
  }
}

/** A line one pixel wide between two pixels, which may lie far outside. */
export function drawLine(bitmap: Bitmap, from: Point, to: Point, colour: Colour): void {
  const { width, height, colours } = bitmap, dx = to.x - from.x, dy = to.y - from.y;
  const steep = Math.abs(dy) > Math.abs(dx), [start, run] = steep ? [from.y, dy] : [from.x, dx];
  const last = Math.min((steep ? height : width) - 1, Math.max(start, start + run));
  for (let at = Math.max(0, Math.min(start, start + run)); at <= last; at++) {
    const rise = Math.round((at - start) * (steep ? dx : dy) / (run || 1));
    const x = steep ? from.x + rise : at, y = steep ? at : from.y + rise;
    if (x >= 0 && y >= 0 && x < width && y < height) colours[y * width + x] = colour;
  }
}

/** Takes over the bitmap's memory. */
export function intoPixels({ width, height, colours }: Bitmap): Pixels {
  for (let at = 0; at < colours.length; at++) {
    const colour = colours[at], alpha = colour >>> 24;
    if (alpha === 255 || alpha === 0) continue;
    const gain = 255 / alpha;
    colours[at] = alpha << 24 | ((colour >> 16 & 255) * gain + 0.5) << 16 |
      ((colour >> 8 & 255) * gain + 0.5) << 8 | ((colour & 255) * gain + 0.5);
  }
  return { width, height, data: new Uint8Array(colours.buffer, 0, colours.byteLength) };
}
