// An image summed up line by line, which is where gaps and grid lines show.
import type { Rect } from "../../map/rect.ts";
import type { Pixels } from "../../picture/pixels.ts";

export interface Profile {
  length: number;
  /** 1 for a line of one colour. */
  isPlain: Uint8Array;
  /** How much each line differs from the one before. */
  change: Float64Array;
}

/** A long line is judged by this many of its pixels. */
const SAMPLES = 384;

export function profileOf({ data, width }: Pixels, area: Rect, of: "columns" | "rows"): Profile {
  const [length, breadth] = of === "columns"
    ? [area.width, area.height]
    : [area.height, area.width];
  const [next, along] = of === "columns" ? [4, width * 4] : [width * 4, 4];
  const isPlain = new Uint8Array(length).fill(1), change = new Float64Array(length);
  const differ = (a: number, b: number) =>
    data[a + 3] === 0 || data[b + 3] === 0
      ? data[a + 3] + data[b + 3]
      : Math.abs(data[a] - data[b]) + Math.abs(data[a + 1] - data[b + 1]) +
        Math.abs(data[a + 2] - data[b + 2]) + Math.abs(data[a + 3] - data[b + 3]);
  const corner = (area.y * width + area.x) * 4, count = Math.min(breadth, SAMPLES);
  // The golden ratio spreads the samples so that they fall in step with no grid.
  const places = Int32Array.from(
    { length: count },
    (_, nth) => along * (count === breadth ? nth : Math.floor(nth * 0.6180339887 % 1 * breadth)),
  ).sort();
  for (let line = 0; line < length; line++) {
    const start = corner + line * next;
    for (let nth = 0; nth < count; nth++) {
      const at = start + places[nth];
      if (isPlain[line] && differ(at, start) > 0) isPlain[line] = 0;
      if (line > 0) change[line] += differ(at, at - next);
    }
  }
  return { length, isPlain, change };
}
