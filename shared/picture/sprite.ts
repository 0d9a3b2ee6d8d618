// A sprite is a part of an image, turned and stretched. This is the one place that samples images.
import type { Rect } from "../map/rect.ts";
import {
  blankBitmap,
  type Colour,
  type Cutout,
  cutOut,
  faded,
  multiplied,
  WHITE,
} from "./bitmap.ts";
import { composed, type Matrix } from "./orientation.ts";
import type { Pixels } from "./pixels.ts";

export interface Art extends Rect {
  pixels: Pixels;
}

/** Its rectangle is the box that it covers, measured from the place where it is drawn. */
export interface Sprite extends Rect {
  art: Art;
  /** From the art's pixels to the box's, both measured from their centres. */
  matrix: Matrix;
  /** An animation: each frame with the time at which it ends, in milliseconds. */
  frames: { sprite: Sprite; end: number }[] | null;
  /** How it was last rendered. */
  bitmaps: (Cutout & Ink)[];
}

/** How a layer's sprites are rendered. */
export interface Ink {
  /** Multiplies every pixel, so it carries opacity too. */
  tint: Colour;
  /** Shrunk diamonds and hexagons have soft edges, which leave seams unless they are filled out. */
  fillsEdges: boolean;
}

export function wholeOf(pixels: Pixels): Art {
  return { x: 0, y: 0, width: pixels.width, height: pixels.height, pixels };
}

/** Art stretched over a box, and then turned about that box's centre. */
export function spriteOver(art: Art, box: Rect, turn: Matrix = [1, 0, 0, 1]): Sprite {
  const [a, b, c, d] = turn.map(Math.abs);
  const across = Math.abs(box.width), down = Math.abs(box.height);
  // A slanted sprite grows by whole pixels on each side, which keeps its centre where it was.
  const span = (needed: number, own: number) =>
    a * b === 0 ? needed : own + 2 * Math.ceil((needed - own) / 2);
  const width = span(a * across + c * down, across), height = span(b * across + d * down, down);
  const x = box.x + (box.width - width) / 2, y = box.y + (box.height - height) / 2;
  const matrix = composed([box.width / art.width, 0, 0, box.height / art.height], turn);
  return { x, y, width, height, art, matrix, frames: null, bitmaps: [] };
}

/** About as many samples as one rendering may take, and the most along a pixel's side. */
const SAMPLES = 1 << 20, MOST_A_SIDE = 16;

/** A part of a sprite whose whole box is `width` by `height` pixels. Shrinking averages. */
export function renderSprite(
  sprite: Sprite,
  width: number,
  height: number,
  { tint, fillsEdges }: Ink,
  part: Rect = { x: 0, y: 0, width, height },
): Cutout {
  const { art, matrix: [a, b, c, d] } = sprite, { data, width: stride } = art.pixels;
  // An image may be smaller than its record says.
  const artWidth = Math.min(art.width, stride - art.x);
  const artHeight = Math.min(art.height, art.pixels.height - art.y);
  const perX = sprite.width / width / (a * d - b * c),
    perY = sprite.height / height / (a * d - b * c);
  const ux = d * perX, vx = -b * perX, uy = -c * perY, vy = a * perY;
  const shrink = Math.max(Math.hypot(ux, vx), Math.hypot(uy, vy));
  const most = Math.max(2, Math.min(MOST_A_SIDE, Math.floor(Math.sqrt(SAMPLES / width / height))));
  const side = Math.max(1, Math.min(most, Math.ceil(shrink - 1e-6))), count = side * side;
  const out = blankBitmap(part.width, part.height);
  for (let y = 0, to = 0; y < part.height; y++) {
    for (let x = 0; x < part.width; x++, to++) {
      let red = 0, green = 0, blue = 0, alpha = 0, strongest = 0;
      for (let row = 0; row < side; row++) {
        const down = part.y + y + (row + 0.5) / side - height / 2;
        for (let column = 0; column < side; column++) {
          const across = part.x + x + (column + 0.5) / side - width / 2;
          const u = Math.floor(across * ux + down * uy + art.width / 2);
          const v = Math.floor(across * vx + down * vy + art.height / 2);
          if (!(u >= 0 && v >= 0 && u < artWidth && v < artHeight)) continue;
          const at = ((art.y + v) * stride + art.x + u) * 4, weight = data[at + 3];
          red += data[at] * weight, green += data[at + 1] * weight, blue += data[at + 2] * weight;
          alpha += weight;
          if (weight > strongest) strongest = weight;
        }
      }
      if (alpha === 0) continue;
      const cover = fillsEdges ? strongest : alpha / count;
      const solid = 0xff000000 | (blue / alpha + 0.5) << 16 | (green / alpha + 0.5) << 8 |
        (red / alpha + 0.5);
      const colour = faded(solid, Math.round(cover));
      out.colours[to] = tint === WHITE ? colour : multiplied(colour, tint);
    }
  }
  return cutOut(out);
}
