import type { Rect } from "../map/rect.ts";

/** An image in memory: 8-bit RGBA, not premultiplied, row-major. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array<ArrayBuffer>;
}

export function blankPixels(width: number, height: number): Pixels {
  return { width, height, data: new Uint8Array(width * height * 4) };
}

export function isBlank({ width, data }: Pixels, area: Rect): boolean {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      if (data[(y * width + x) * 4 + 3] !== 0) return false;
    }
  }
  return true;
}

/** Copies an area, which lies inside both images, with no blending. */
export function copyPixels(from: Pixels, area: Rect, to: Pixels, x: number, y: number): void {
  for (let row = 0; row < area.height; row++) {
    const start = ((area.y + row) * from.width + area.x) * 4;
    to.data.set(from.data.subarray(start, start + area.width * 4), ((y + row) * to.width + x) * 4);
  }
}

/** Some whole rows of an image, in the same memory. They may run past its end. */
export function rowsOf({ width, height, data }: Pixels, top: number, count: number): Pixels {
  const bottom = Math.min(height, top + count);
  return { width, height: bottom - top, data: data.subarray(top * width * 4, bottom * width * 4) };
}

/** How many rows of an image can be copied or drawn in a few milliseconds. */
export function bandHeight({ width }: { width: number }): number {
  return Math.ceil(2 ** 20 / width);
}

/** The image with each pixel of the colour `#rrggbb` made transparent. */
export function withColourKey(pixels: Pixels, key: string | null): Pixels {
  if (key === null) return pixels;
  const colour = parseInt(key.slice(1, 7), 16), data = pixels.data.slice();
  for (let at = 0; at < data.length; at += 4) {
    if ((data[at] << 16 | data[at + 1] << 8 | data[at + 2]) === colour) data.fill(0, at, at + 4);
  }
  return { ...pixels, data };
}
