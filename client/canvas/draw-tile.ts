// Single tiles on a canvas of one's own, as in a palette. Draw them in a signals effect: it runs again
// when an image arrives.
import { INDEX_BITS } from "../../shared/map/cells/cell.ts";
import type { ImageStore } from "../../shared/map/image-store.ts";
import type { Tileset } from "../../shared/map/records/schemas.ts";
import type { Rect } from "../../shared/map/rect.ts";
import { orientationOf } from "../../shared/picture/orientation.ts";
import { bandHeight, type Pixels, rowsOf } from "../../shared/picture/pixels.ts";
import type { Art } from "../../shared/picture/sprite.ts";
import { tileArt } from "../../shared/picture/sprite-cache.ts";
import { ImageCache, imageData } from "./image-cache.ts";

const canvases = new WeakMap<Pixels, Record<string, OffscreenCanvas>>();

/** The bands of a sheet that hold some art. A large sheet as a whole takes too long to put on one. */
function canvasWith({ pixels, y, height }: Art): { canvas: OffscreenCanvas; top: number } {
  const rows = bandHeight(pixels), top = Math.floor(Math.min(y, pixels.height - 1) / rows) * rows;
  const band = rowsOf(pixels, top, Math.ceil((y + height - top) / rows) * rows);
  if (!canvases.has(pixels)) canvases.set(pixels, {});
  const known = canvases.get(pixels)!, key = `${top} ${band.height}`;
  if (!known[key]) {
    known[key] = new OffscreenCanvas(band.width, band.height);
    known[key].getContext("2d")!.putImageData(imageData(band), 0, 0);
  }
  return { canvas: known[key], top };
}

/** Draws a word's tile as large as fits in a box. A tile with no picture shows its number. */
export function drawTile(
  context: CanvasRenderingContext2D,
  images: ImageStore,
  tileset: Tileset,
  word: number,
  box: Rect,
): void {
  const tile = tileArt(ImageCache.watched(images).pixels, tileset, word & INDEX_BITS);
  if (!tile) return;
  const { art, width, height } = tile, { matrix, diagonal } = orientationOf(word);
  const [across, down] = diagonal ? [height, width] : [width, height];
  const fit = Math.min(box.width / across, box.height / down);
  const [a, b, c, d] = matrix.map((entry) => entry * fit);
  context.save();
  context.transform(a, b, c, d, box.x + box.width / 2, box.y + box.height / 2);
  context.imageSmoothingEnabled = fit < 1;
  const { canvas, top } = canvasWith(art);
  context.drawImage(
    canvas,
    art.x,
    art.y - top,
    art.width,
    art.height,
    -width / 2,
    -height / 2,
    width,
    height,
  );
  context.restore();
}
