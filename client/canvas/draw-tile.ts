// Single tiles and whole images on a canvas of one's own, as in a palette. Call these in a signals
// effect: it runs again when an image arrives.
import { INDEX_BITS } from "../../shared/map/cells/cell.ts";
import type { ImageStore } from "../../shared/map/image-store.ts";
import type { ImageRef } from "../../shared/map/records/fields.ts";
import type { Tileset } from "../../shared/map/records/schemas.ts";
import type { Rect } from "../../shared/map/rect.ts";
import { orientationOf } from "../../shared/picture/orientation.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import { tileArt } from "../../shared/picture/sprite-cache.ts";
import { ImageCache, imageData } from "./image-cache.ts";

const canvases = new WeakMap<Pixels, OffscreenCanvas>();

function canvasOf(pixels: Pixels): OffscreenCanvas {
  if (!canvases.has(pixels)) {
    const canvas = new OffscreenCanvas(pixels.width, pixels.height);
    canvas.getContext("2d")!.putImageData(imageData(pixels), 0, 0);
    canvases.set(pixels, canvas);
  }
  return canvases.get(pixels)!;
}

/** An image to give to `drawImage`: null if it is missing, and undefined while it is on its way. */
export function imageCanvas(
  images: ImageStore,
  image: ImageRef,
): OffscreenCanvas | null | undefined {
  const pixels = ImageCache.watched(images).pixels(image);
  return pixels && canvasOf(pixels);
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
  const source = canvasOf(art.pixels);
  context.drawImage(
    source,
    art.x,
    art.y,
    art.width,
    art.height,
    -width / 2,
    -height / 2,
    width,
    height,
  );
  context.restore();
}
