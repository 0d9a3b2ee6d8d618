// A whole map as one image.
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import type { ImageRef } from "../map/records/fields.ts";
import { inherited } from "../map/layer-tree.ts";
import { type Rect, union } from "../map/rect.ts";
import { contentBounds, type Snapshot, type WholeMap } from "../map/snapshot.ts";
import { intoPixels, over, parseColour } from "./bitmap.ts";
import { compose, quickSide } from "./compose.ts";
import { imageKey, imagePixels } from "./image-pixels.ts";
import { pacer } from "./pacing.ts";
import { blankPixels, copyPixels, type Pixels } from "./pixels.ts";
import { projectionOf } from "./projection.ts";
import { type Scene, sceneOf, type SceneOptions } from "./scene.ts";
import { type ImageSource, SpriteCache } from "./sprite-cache.ts";

export interface RasterOptions extends SceneOptions {
  /** The part of the picture; `pictureBox` unless given. */
  box?: Rect;
  /** Shrinks the image to fit, as for a thumbnail. That is quick however large the map is. */
  within?: { width: number; height: number };
  signal?: AbortSignal;
}

/** The part of the picture that an export covers: the map's bounds, moved by each layer's offset. */
export function pictureBox(map: Snapshot): Rect {
  const cells = map.settings.bounds ?? contentBounds(map) ?? { x: 0, y: 0, width: 1, height: 1 };
  const own = projectionOf(map).areaBox(cells);
  let box = own;
  for (const layer of map.layers) {
    if (layer.kind === "group" || layer.kind === "image") continue;
    const { offsetX, offsetY } = inherited(map.layers, layer);
    box = union(box, { ...own, x: own.x + offsetX, y: own.y + offsetY });
  }
  return box;
}

/** The visible layers on the map's background, with animated tiles at their first frame. */
export function rasterize(whole: WholeMap, options: RasterOptions = {}): Promise<Pixels> {
  return rasterizeWith(whole.snapshot, loaderOf(whole), options);
}

/** The same in strips, top first, for `encodeStrips`. Each takes the last one's memory. */
export function pictureStrips(whole: WholeMap): AsyncIterable<Pixels> {
  return strips(whole.snapshot, loaderOf(whole), {});
}

/** Gives an image's pixels, or null if it is missing. */
type Loader = (image: ImageRef) => Promise<Pixels | null>;

function loaderOf({ images }: WholeMap): Loader {
  const decoded = new Map<string, Promise<Pixels>>();
  return (image) => {
    const png = image.hash && images.get(image.hash), key = imageKey(image);
    if (png && !decoded.has(key)) decoded.set(key, imagePixels(image, png));
    return decoded.get(key) ?? Promise.resolve(null);
  };
}

export async function rasterizeWith(
  map: Snapshot,
  load: Loader,
  options: RasterOptions,
): Promise<Pixels> {
  let out!: Pixels;
  for await (const { width, data, y, total } of strips(map, load, options)) {
    out ??= blankPixels(width, total);
    out.data.set(data, y * width * 4);
  }
  return out;
}

const SQUARE = 256;

/** Each strip starts at row `y` of the `total`. */
async function* strips(
  map: Snapshot,
  load: Loader,
  options: RasterOptions,
): AsyncGenerator<Pixels & { y: number; total: number }> {
  const { box = pictureBox(map), within = box } = options, pause = pacer(options.signal);
  const scale = Math.min(1, within.width / box.width, within.height / box.height);
  const width = Math.max(1, Math.ceil(box.width * scale - 1e-6));
  const height = Math.max(1, Math.ceil(box.height * scale - 1e-6));
  if (width * height > LIMITS.imagePixels) {
    throw new GroutError(
      `The map's picture is ${width}x${height} pixels, and an image holds at most ` +
        `${LIMITS.imagePixels}.`,
    );
  }
  const scene = sceneOf(map, options), composeLoaded = loadingComposer(scene, scale, load);
  const side = quickSide(scene, scale, SQUARE), out = blankPixels(width, Math.min(side, height));
  const left = Math.round(box.x * scale), top = Math.round(box.y * scale);
  const background = map.settings.background && parseColour(map.settings.background);
  for (let y = 0; y < height; y += side) {
    const rows = Math.min(side, height - y);
    for (let x = 0; x < width; x += side) {
      const size = { width: Math.min(side, width - x), height: rows };
      const { bitmap } = await composeLoaded({ x: left + x, y: top + y, ...size });
      const { colours } = bitmap;
      for (let at = 0; background && at < colours.length; at++) {
        colours[at] = over(colours[at], background);
      }
      copyPixels(intoPixels(bitmap), { x: 0, y: 0, ...size }, out, x, 0);
      await pause();
    }
    yield { width, height: rows, data: out.data.subarray(0, width * rows * 4), y, total: height };
  }
}

/** Loads only the images that turn out to be in the picture. */
function loadingComposer(
  scene: Scene,
  scale: number,
  load: Loader,
): (area: Rect) => Promise<ReturnType<typeof compose>> {
  const loaded = new Map<ImageRef, Pixels | null>(), wanted = new Set<ImageRef>();
  const images: ImageSource = (image) => {
    if (!loaded.has(image)) wanted.add(image);
    return loaded.get(image);
  };
  const sprites = new SpriteCache(images), memory = new Int32Array(SQUARE ** 2);
  return async (area) => {
    for (;;) {
      const composed = compose(scene, sprites, area, { scale, memory });
      if (wanted.size === 0) return composed;
      for (const image of wanted) loaded.set(image, await load(image));
      wanted.clear();
      sprites.clear();
    }
  };
}
