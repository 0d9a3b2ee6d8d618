import type { ImageRef } from "../map/records/fields.ts";
import { expandQuarters } from "../autotile/quarters.ts";
import { type Pixels, withColourKey } from "./pixels.ts";
import { decodePng } from "./png/decode.ts";

/** The picture that an image reference stands for: its file, keyed and expanded. */
export async function imagePixels(ref: ImageRef, png: Uint8Array): Promise<Pixels> {
  const pixels = withColourKey(await decodePng(png), ref.colourKey);
  return ref.quarters ? expandQuarters(pixels, ref.quarters) : pixels;
}

/** References with the same key stand for the same picture. */
export function imageKey({ hash, colourKey, quarters }: ImageRef): string {
  return JSON.stringify([hash, colourKey, quarters]);
}
