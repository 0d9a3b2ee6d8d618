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

/** Blends one bitmap onto another, with its top-left corner at x, y. It may stick out. */
export function blend(from: Bitmap, to: Bitmap, x: number, y: number): void {
  const left = x < 0 ? -x : 0, right = Math.min(from.width, to.width - x);
  const bottom = Math.min(from.height, to.height - y), source = from.colours, target = to.colours;
  for (let row = y < 0 ? -y : 0; row < bottom; row++) {
    const start = row * from.width, shift = (y + row) * to.width + x - start;
    for (let at = start + left; at < start + right; at++) {
      const colour = source[at];
      if (colour >>> 24 === 255) target[at + shift] = colour;
      else if (colour !== 0) target[at + shift] = over(colour, target[at + shift]);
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
