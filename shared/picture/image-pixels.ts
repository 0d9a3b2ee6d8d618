import type { ImageRef } from "../map/records/fields.ts";
import { expandQuarters } from "../autotile/quarters.ts";
import { pacer } from "./pacing.ts";
import { bandHeight, blankPixels, type Pixels, rowsOf, withColourKey } from "./pixels.ts";
import { decodePng } from "./png/decode.ts";

/** `withColourKey`, in slices, and always in memory of its own. */
export async function keyedCopy(pixels: Pixels, key: string | null): Promise<Pixels> {
  const { width, height } = pixels, copy = blankPixels(width, height);
  const rows = bandHeight(pixels), pause = pacer();
  for (let top = 0; top < height; top += rows) {
    copy.data.set(withColourKey(rowsOf(pixels, top, rows), key).data, top * width * 4);
    await pause();
  }
  return copy;
}

/** The picture that an image reference stands for: its file, keyed and expanded. */
export async function imagePixels(ref: ImageRef, png: Uint8Array): Promise<Pixels> {
  const decoded = await decodePng(png);
  const pixels = ref.colourKey ? await keyedCopy(decoded, ref.colourKey) : decoded;
  return ref.quarters ? expandQuarters(pixels, ref.quarters) : pixels;
}

/** References with the same key stand for the same picture. */
export function imageKey({ hash, colourKey, quarters }: ImageRef): string {
  return JSON.stringify([hash, colourKey, quarters]);
}
