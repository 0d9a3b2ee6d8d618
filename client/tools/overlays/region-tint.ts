import type { Region } from "../../../shared/map/cells/region.ts";
import type { Rect } from "../../../shared/map/rect.ts";

const MOST_PIXELS_A_SIDE = 2048;
/** The accent colour, half transparent, as a little-endian pixel. */
const TINT = 0x90ff786d;

export interface Tint {
  image: OffscreenCanvas;
  /** The cells that it covers. */
  box: Rect;
}

const known = new WeakMap<Region, Tint>();

/** A picture of a region that is not empty, with a pixel for each cell or for each few. */
export function tintOf(region: Region): Tint {
  if (known.has(region)) return known.get(region)!;
  const bounds = region.bounds()!;
  const step = Math.ceil(Math.max(bounds.width, bounds.height) / MOST_PIXELS_A_SIDE);
  const width = Math.ceil(bounds.width / step), height = Math.ceil(bounds.height / step);
  const data = new ImageData(width, height), pixels = new Uint32Array(data.data.buffer);
  region.forEach((x, y) => {
    pixels[((y - bounds.y) / step | 0) * width + ((x - bounds.x) / step | 0)] = TINT;
  });
  const image = new OffscreenCanvas(width, height);
  image.getContext("2d")!.putImageData(data, 0, 0);
  const tint = { image, box: { ...bounds, width: width * step, height: height * step } };
  known.set(region, tint);
  return tint;
}
