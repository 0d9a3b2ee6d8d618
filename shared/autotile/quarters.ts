// Expands a block of quarter tiles to whole tiles, so that one resolver serves every layout.
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { ImageRef } from "../map/records/fields.ts";
import { intersect, type Rect } from "../map/rect.ts";
import { blankPixels, copyPixels, type Pixels } from "../picture/pixels.ts";
import { EXPANDED_LAYOUT, findQuarterLayout, type QuarterCases } from "./layouts.ts";
import { E, N, NE, NW, S, SE, SW, W } from "./masks.ts";

export type QuarterBlock = NonNullable<ImageRef["quarters"]>;

/** Each quarter of a tile: where it lies, in half tiles, and the neighbours that it depends on. */
export const QUARTERS = [
  { name: "NW", x: 0, y: 0, vertical: N, horizontal: W, diagonal: NW },
  { name: "NE", x: 1, y: 0, vertical: N, horizontal: E, diagonal: NE },
  { name: "SW", x: 0, y: 1, vertical: S, horizontal: W, diagonal: SW },
  { name: "SE", x: 1, y: 1, vertical: S, horizontal: E, diagonal: SE },
] as const;

export type Quarter = typeof QUARTERS[number];

/** What one quarter of the tile for a 47-tile mask shows. */
export function quarterCase(mask: number, quarter: Quarter): keyof QuarterCases {
  const vertical = mask & quarter.vertical, horizontal = mask & quarter.horizontal;
  if (!vertical) return horizontal ? "horizontalEdge" : "outerCorner";
  if (!horizontal) return "verticalEdge";
  return mask & quarter.diagonal ? "full" : "innerCorner";
}

/** Where a quarter lies in its tile. Of an odd side, the second half gets the extra pixel. */
export function quarterRect({ x, y }: Quarter, width: number, height: number): Rect {
  return {
    x: x * (width >> 1),
    y: y * (height >> 1),
    width: (width + x) >> 1,
    height: (height + y) >> 1,
  };
}

/** A sheet in `EXPANDED_LAYOUT`. What lies outside `pixels` comes out transparent. */
export function expandQuarters(pixels: Pixels, block: QuarterBlock): Pixels {
  const layout = findQuarterLayout(block.layout);
  if (!layout) throw new GroutError(`There is no quarter-tile layout "${block.layout}".`);
  const { tileWidth, tileHeight } = block, { columns, rows, frames } = EXPANDED_LAYOUT;
  if (columns * tileWidth * rows * tileHeight > LIMITS.imagePixels) {
    throw new GroutError(`Tiles of ${tileWidth}x${tileHeight} are too large to expand.`);
  }
  const sheet = blankPixels(columns * tileWidth, rows * tileHeight);
  const whole = { x: 0, y: 0, width: pixels.width, height: pixels.height };
  frames.forEach((mask, frame) => {
    if (mask === null) return;
    for (const quarter of QUARTERS) {
      const [halfX, halfY] = layout.quarters[quarter.name][quarterCase(mask, quarter)];
      const part = quarterRect(quarter, tileWidth, tileHeight);
      const piece = intersect(whole, {
        ...part,
        x: block.x + (halfX >> 1) * (tileWidth + block.spacingX) + part.x,
        y: block.y + (halfY >> 1) * (tileHeight + block.spacingY) + part.y,
      });
      const x = frame % columns * tileWidth, y = Math.floor(frame / columns) * tileHeight;
      if (piece) copyPixels(pixels, piece, sheet, x + part.x, y + part.y);
    }
  });
  return sheet;
}
