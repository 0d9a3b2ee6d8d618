// A small picture, and the few ways to draw on one.
import { CLEAR, type Colour } from "./palette.ts";

/** The colour of a pixel, or undefined to leave it as it is. */
export type Shader = (x: number, y: number) => Colour | undefined;

export class Sprite {
  readonly colours: Uint32Array;

  constructor(readonly width: number, readonly height: number = width) {
    this.colours = new Uint32Array(width * height);
  }

  /** Each character of `rows` is a key of `colours`; any other is clear. */
  static fromText(rows: string, colours: Record<string, Colour>): Sprite {
    const lines = rows.trim().split(/\s+/);
    return new Sprite(lines[0].length, lines.length).fill((x, y) => colours[lines[y][x]]);
  }

  at(x: number, y: number): Colour {
    return this.#holds(x, y) ? this.colours[y * this.width + x] : CLEAR;
  }

  dot(x: number, y: number, colour: Colour | undefined): this {
    if (colour !== undefined && this.#holds(x, y)) this.colours[y * this.width + x] = colour;
    return this;
  }

  /** A shader is given places measured from the box's own corner. */
  box(left: number, top: number, width: number, height: number, paint: Colour | Shader): this {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        this.dot(left + x, top + y, typeof paint === "number" ? paint : paint(x, y));
      }
    }
    return this;
  }

  fill(paint: Colour | Shader): this {
    return this.box(0, 0, this.width, this.height, paint);
  }

  /** A shader is given places from -1 to 1 across the ellipse. */
  ellipse(centreX: number, centreY: number, rx: number, ry: number, paint: Colour | Shader): this {
    return this.fill((x, y) => {
      const u = (x + 0.5 - centreX) / rx, v = (y + 0.5 - centreY) / ry;
      if (u * u + v * v > 1) return undefined;
      return typeof paint === "number" ? paint : paint(u, v);
    });
  }

  stamp(sprite: Sprite, left = 0, top = 0): this {
    return this.box(left, top, sprite.width, sprite.height, (x, y) => sprite.at(x, y) || undefined);
  }

  /** A copy with a line round everything drawn. */
  outlined(colour: Colour): Sprite {
    const touches = (x: number, y: number) =>
      this.at(x - 1, y) || this.at(x + 1, y) || this.at(x, y - 1) || this.at(x, y + 1);
    return new Sprite(this.width, this.height)
      .fill((x, y) => this.at(x, y) || (touches(x, y) ? colour : CLEAR));
  }

  #holds(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }
}

/** From 0 to 1, and always the same for the same whole numbers. */
export function noise(...numbers: number[]): number {
  let hash = 0x2545f491;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x9e3779b1);
    hash = Math.imul(hash ^ hash >>> 15, 0x85ebca6b);
  }
  return ((hash ^ hash >>> 13) >>> 0) / 2 ** 32;
}
