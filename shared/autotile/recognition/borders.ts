// The colours along the sides of a sheet's tiles, read once each and only when asked for.
import type { Cut } from "../../map/tile-geometry.ts";
import type { Pixels } from "../../picture/pixels.ts";

/** The outermost pixels of a side, those a little further in, and the mean of its outer quarter. */
export const RIM = 0, NEXT = 1, BAND = 2;

const SAMPLES = 12, LINE = SAMPLES * 4, SIDE = 3 * LINE, PIECE = 4 * SIDE;
const UNREAD = 0, BLANK = 1, DRAWN = 2;

/** The rows of a tile that an isometric diamond spans. */
export interface Diamond {
  top: number;
  height: number;
}

/** For each line of each side, where its pixels lie from a piece's corner: `each` for a sample. */
type Probes = { offsets: Int32Array; each: number }[];

function probesFor(cut: Cut, split: number, stride: number, diamond?: Diamond): Probes {
  const width = Math.floor(cut.tileWidth / split), height = Math.floor(cut.tileHeight / split);
  const place = (u: number, v: number) =>
    diamond
      ? Math.floor(diamond.top + (u + v) / 2 * diamond.height) * stride +
        Math.floor((u - v + 1) / 2 * width)
      : Math.floor(v * height) * stride + Math.floor(u * width);
  return [0, 1, 2, 3].flatMap((side) => {
    const [length, depth] = side % 2 ? [height, width] : [width, height];
    const pixel = diamond ? 1.5 / diamond.height : 1 / depth;
    const run = Math.min(4, Math.ceil(length / SAMPLES)), count = SAMPLES * run;
    return [[pixel / 2], [Math.max(pixel * 1.5, 0.08 * split)], [0.06, 0.15, 0.24]].map(
      (depths) => {
        const offsets = new Int32Array(count * depths.length);
        for (let nth = 0; nth < offsets.length; nth++) {
          const along = (Math.floor(nth / depths.length) + 0.5) / count;
          const inward = depths[nth % depths.length];
          const across = side === 0 || side === 3 ? inward : 1 - inward;
          offsets[nth] = 4 * (side % 2 ? place(across, along) : place(along, across));
        }
        return { offsets, each: run * depths.length };
      },
    );
  });
}

/** The pieces of one way to cut a sheet, numbered row-major. */
export class Borders {
  /** In pieces. */
  readonly columns: number;
  readonly #pixels: Pixels;
  readonly #cut: Cut;
  readonly #split: number;
  readonly #probes: Probes;
  readonly #states: Uint8Array;
  /** Premultiplied RGBA. */
  readonly #lines: Uint8Array;

  /** A `split` of 2 makes four pieces of each tile. */
  constructor(
    pixels: Pixels,
    cut: Cut,
    grid: { columns: number; rows: number },
    split: number,
    diamond?: Diamond,
  ) {
    this.columns = grid.columns * split;
    this.#pixels = pixels;
    this.#cut = cut;
    this.#split = split;
    this.#probes = probesFor(cut, split, pixels.width, diamond);
    this.#states = new Uint8Array(this.columns * grid.rows * split);
    this.#lines = new Uint8Array(this.#states.length * PIECE);
  }

  isBlank(piece: number): boolean {
    return (this.#states[piece] || this.#read(piece)) === BLANK;
  }

  /** Where a line is kept, for `difference`. */
  line(piece: number, side: number, line: number): number {
    if (this.#states[piece] === UNREAD) this.#read(piece);
    return piece * PIECE + side * SIDE + line * LINE;
  }

  /** The mean over the samples and channels, from 0 to 255. */
  difference(a: number, b: number): number {
    const lines = this.#lines;
    let sum = 0;
    for (let i = 0; i < LINE; i++) {
      const step = lines[a + i] - lines[b + i], sign = step >> 31;
      sum += (step ^ sign) - sign;
    }
    return sum / LINE;
  }

  isClear(line: number): boolean {
    for (let at = line + 3; at < line + LINE; at += 4) if (this.#lines[at] > 0) return false;
    return true;
  }

  #read(piece: number): number {
    const cut = this.#cut, split = this.#split, lines = this.#lines, { data, width } = this.#pixels;
    const start = (nth: number, origin: number, tile: number, spacing: number) =>
      origin + Math.floor(nth / split) * (tile + spacing) + nth % split * Math.ceil(tile / 2);
    const x = start(piece % this.columns, cut.originX, cut.tileWidth, cut.spacingX);
    const y = start(Math.floor(piece / this.columns), cut.originY, cut.tileHeight, cut.spacingY);
    const corner = (y * width + x) * 4;
    let to = piece * PIECE, seen = 0;
    for (const { offsets, each } of this.#probes) {
      const share = 1 / each, weight = share / 255;
      for (let probe = 0; probe < offsets.length; to += 4) {
        let red = 0, green = 0, blue = 0, alpha = 0;
        for (const end = probe + each; probe < end; probe++) {
          const at = corner + offsets[probe], opacity = data[at + 3];
          red += data[at] * opacity;
          green += data[at + 1] * opacity;
          blue += data[at + 2] * opacity;
          alpha += opacity;
        }
        lines[to] = red * weight;
        lines[to + 1] = green * weight;
        lines[to + 2] = blue * weight;
        lines[to + 3] = alpha * share;
        seen |= alpha;
      }
    }
    return this.#states[piece] = seen ? DRAWN : BLANK;
  }
}
