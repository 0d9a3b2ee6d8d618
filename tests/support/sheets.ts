// Sheets made to order, in any layout and wrapping.
import { findLayout, findQuarterLayout } from "../../shared/autotile/layouts.ts";
import { blobOfEdges, plainDepth } from "../../shared/autotile/shape.ts";
import { layoutSheet } from "../../shared/autotile/template.ts";
import { blankPixels, copyPixels, type Pixels } from "../../shared/picture/pixels.ts";
import { noise } from "../../static/starter/art/sprite.ts";
import { SQUARE_ART } from "../../static/starter/art/terrains.ts";

export function painted(width: number, height: number, colour: (x: number, y: number) => number[]) {
  const pixels = blankPixels(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.data.set(colour(x, y), (y * width + x) * 4);
  }
  return pixels;
}

/** Speckled rock with a dark rim, on clear or on speckled sand. No two tiles have the same specks. */
export function speckled(width: number, height = width, isOpaque = false) {
  return (kind, mask: number) => {
    const depthAt = plainDepth(kind, mask, width);
    return painted(width, height, (x, y) => {
      const depth = depthAt(x, (y + 0.5) * width / height - 0.5), speck = noise(x, y, mask) * 40;
      if (depth < 0) return isOpaque ? [200 + speck, 180 + speck, 120, 255] : [0, 0, 0, 0];
      return depth < width / 12 ? [40, 30, 50, 255] : [100 + speck, 100 + speck, 130, 255];
    });
  };
}

/** A starter terrain's tiles. It has none for corners. */
export function starterArt(name: string) {
  return (kind, mask: number) => {
    const sprite = SQUARE_ART[name](kind === "edge16" ? blobOfEdges(mask) : mask, 0);
    return painted(
      16,
      16,
      (x, y) => [24, 16, 8, 0].map((shift) => sprite.at(x, y) >>> shift & 255),
    );
  };
}

export function sheetIn(
  layoutId: string,
  draw: (kind, mask: number) => Pixels,
  { columns = 0, margin = 0, spacing = 0, skip = 0 } = {},
) {
  const layout = findLayout(layoutId) ?? findQuarterLayout(layoutId)!;
  const { width: tileWidth, height: tileHeight } = draw("blob47", 0);
  const tight = layoutSheet(layout, { tileWidth, tileHeight }, draw);
  const count = columns && "frames" in layout
    ? layout.frames.findLastIndex((mask) => mask !== null) + 1
    : layout.columns * layout.rows;
  const across = columns || layout.columns, rows = Math.ceil((count + skip) / across);
  const sheet = blankPixels(
    2 * margin + across * (tileWidth + spacing) - spacing,
    2 * margin + rows * (tileHeight + spacing) - spacing,
  );
  for (let frame = 0; frame < count; frame++) {
    const x = frame % layout.columns * tileWidth;
    const y = Math.floor(frame / layout.columns) * tileHeight;
    copyPixels(
      tight,
      { x, y, width: tileWidth, height: tileHeight },
      sheet,
      margin + (frame + skip) % across * (tileWidth + spacing),
      margin + Math.floor((frame + skip) / across) * (tileHeight + spacing),
    );
  }
  return sheet;
}

export function pasted(onto: Pixels, part: Pixels, x: number, y: number) {
  copyPixels(part, { x: 0, y: 0, width: part.width, height: part.height }, onto, x, y);
  return onto;
}

/** Tiles that have nothing to do with each other. */
export function jumble(columns: number, rows: number, size = 16) {
  return painted(columns * size, rows * size, (x, y) => {
    const tile = [Math.floor(x / size), Math.floor(y / size)];
    const isMotif =
      Math.hypot(x % size - size / 2, y % size - size / 2) < noise(...tile) * size / 2;
    return [0, 1, 2].map((channel) => noise(...tile, channel, +isMotif) * 230 + noise(x, y) * 20)
      .concat(255);
  });
}
