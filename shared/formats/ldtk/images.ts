// A project's images: PNG files as they are, and those that Grout has to draw first.
import { messageOf } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { imageHash } from "../../map/image-hash.ts";
import type { ImageRef } from "../../map/records/fields.ts";
import { blankPixels, type Pixels } from "../../picture/pixels.ts";
import { decodePng, encodePng } from "../../picture/png.ts";
import type { DeclaredImage, Input } from "../input.ts";
import { relativePath, resolvePath, safeName } from "../paths.ts";
import type { Level } from "./schemas.ts";

const ASEPRITE = /\.(ase|aseprite)$/i;

async function store(input: Input, pixels: Pixels, path: string): Promise<ImageRef> {
  const png = await encodePng(pixels), hash = imageHash(png), { width, height } = pixels;
  input.images.set(hash, png);
  return { hash, width, height, path, colourKey: null, quarters: null };
}

export async function loadImage(
  input: Input,
  named: string,
  declared: DeclaredImage = {},
): Promise<ImageRef> {
  const path = resolvePath(input.path, named);
  const bytes = ASEPRITE.test(path) && await input.find(path);
  if (bytes) {
    const { decodeAseprite } = await import("./aseprite.ts");
    try {
      const asPng = relativePath(input.path, path).replace(ASEPRITE, ".png");
      return await store(input, decodeAseprite(bytes), asPng);
    } catch (error) {
      const cause = error instanceof RangeError ? "it is cut short" : messageOf(error);
      input.note(`${named} cannot be drawn, as ${cause}.`);
    }
  }
  return await input.image(path, declared);
}

/** An image layer has no scale or crop, so a background that has them is drawn as the level shows it. */
export async function background(input: Input, level: Level): Promise<ImageRef> {
  const image = await loadImage(input, level.bgRelPath), { pxWid: width, pxHei: height } = level;
  const png = input.images.get(image.hash ?? ""), repeats = level.bgPos === "Repeat";
  if (!png || !level.__bgPos) return image;
  const { scale: [scaleX, scaleY], cropRect: [cropX, cropY, cropWidth, cropHeight] } =
    level.__bgPos;
  const isWhole = cropWidth === image.width && cropHeight === image.height;
  if (isWhole && scaleX === 1 && scaleY === 1 && !repeats) return image;
  const shownWidth = repeats ? width : Math.min(width, Math.round(cropWidth * scaleX));
  const shownHeight = repeats ? height : Math.min(height, Math.round(cropHeight * scaleY));
  if (!(shownWidth > 0 && shownHeight > 0 && shownWidth * shownHeight <= LIMITS.imagePixels / 4)) {
    input.note(`The background of ${level.identifier} is shown at its own size.`);
    return image;
  }
  const from = await decodePng(png), to = blankPixels(shownWidth, shownHeight);
  const source = (at: number, crop: number, scale: number, side: number, slack: number) =>
    repeats
      ? ((at - Math.round(slack)) % side + side) % side
      : Math.min(side - 1, Math.floor(crop + (at + 0.5) / scale));
  const slackX = (width - from.width) * level.bgPivotX,
    slackY = (height - from.height) * level.bgPivotY;
  const fromWords = new Uint32Array(from.data.slice().buffer),
    toWords = new Uint32Array(to.data.buffer);
  for (let y = 0; y < to.height; y++) {
    const row = source(y, cropY, scaleY, from.height, slackY) * from.width;
    for (let x = 0; x < to.width; x++) {
      toWords[y * to.width + x] = fromWords[row + source(x, cropX, scaleX, from.width, slackX)];
    }
  }
  input.note(`The background of ${level.identifier} is a copy, scaled and cropped to fit.`);
  return await store(input, to, `${safeName(level.identifier)}-background.png`);
}
