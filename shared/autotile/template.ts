// Sheets in any layout: the templates that artists draw over.
import { pacer } from "../picture/pacing.ts";
import { blankPixels, copyPixels, type Pixels } from "../picture/pixels.ts";
import type { Layout, LayoutKind, QuarterLayout } from "./layouts.ts";
import { masksOf } from "./masks.ts";
import { quarterCase, quarterRect, QUARTERS } from "./quarters.ts";
import { plainDepth } from "./shape.ts";

export interface TileShape {
  tileWidth: number;
  tileHeight: number;
  /** A diamond at the foot of the tile, twice as wide as high. */
  isIsometric?: boolean;
}

const RIM = [38, 84, 124, 255], FILL = [112, 184, 232, 255], GROUND = [240, 236, 224, 255];

/** A plain picture of what the tile for a mask shows: the terrain in blue, on pale ground. */
export function maskPicture(kind: LayoutKind, mask: number, shape: TileShape): Pixels {
  const { tileWidth: width, tileHeight: height, isIsometric } = shape;
  const tile = blankPixels(width, height);
  const size = Math.min(height, isIsometric ? width / 2 : width);
  const depthAt = plainDepth(kind, mask, size), line = Math.max(1, size / 16);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const across = (x + 0.5) / width,
        down = 1 - (height - y - 0.5) / (isIsometric ? size : height);
      const u = isIsometric ? down + across - 0.5 : across;
      const v = isIsometric ? down - across + 0.5 : down;
      if (u < 0 || v < 0 || u >= 1 || v >= 1) continue;
      const depth = depthAt(u * size - 0.5, v * size - 0.5);
      tile.data.set(depth < 0 ? GROUND : depth < line ? RIM : FILL, (y * width + x) * 4);
    }
  }
  return tile;
}

/** A layout's block, made of the tiles that `draw` gives for its masks. */
export function layoutSheet(
  layout: Layout | QuarterLayout,
  { tileWidth, tileHeight }: TileShape,
  draw: (kind: LayoutKind, mask: number) => Pixels,
): Pixels {
  const sheet = blankPixels(layout.columns * tileWidth, layout.rows * tileHeight);
  const whole = { x: 0, y: 0, width: tileWidth, height: tileHeight };
  const put = (tile: Pixels, column: number, row: number, part = whole) =>
    copyPixels(tile, part, sheet, column * tileWidth + part.x, row * tileHeight + part.y);
  if ("frames" in layout) {
    layout.frames.forEach((mask, frame) => {
      const row = Math.floor(frame / layout.columns);
      if (mask !== null) put(draw(layout.kind, mask), frame % layout.columns, row);
    });
    return sheet;
  }
  // A ground block's first tile is only its icon.
  put(draw("blob47", 0), 0, 0);
  for (const quarter of QUARTERS) {
    for (const [name, [x, y]] of Object.entries(layout.quarters[quarter.name])) {
      const mask = masksOf("blob47").findLast((mask) => quarterCase(mask, quarter) === name)!;
      put(draw("blob47", mask), x >> 1, y >> 1, quarterRect(quarter, tileWidth, tileHeight));
    }
  }
  return sheet;
}

/** Every second tile is a shade darker, so that the grid shows with no lines to paint out. */
export async function templateSheet(
  layout: Layout | QuarterLayout,
  shape: TileShape,
): Promise<Pixels> {
  const kind = "kind" in layout ? layout.kind : "blob47", pause = pacer();
  const tiles = new Map<number, Pixels>();
  for (const mask of masksOf(kind)) {
    tiles.set(mask, maskPicture(kind, mask, shape));
    await pause();
  }
  const sheet = layoutSheet(layout, shape, (_, mask) => tiles.get(mask)!);
  const { width, data } = sheet;
  for (let pixel = 0; pixel * 4 < data.length; pixel++) {
    const column = Math.floor(pixel % width / shape.tileWidth);
    const row = Math.floor(pixel / width / shape.tileHeight);
    if ((column + row) % 2 === 0) continue;
    for (let at = pixel * 4; at < pixel * 4 + 3; at++) data[at] *= 0.94;
  }
  return sheet;
}
