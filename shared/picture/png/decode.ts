// Rows are unpacked as they are inflated, so a small file cannot ask for more memory than its
// header admits to.
import { pacer } from "../pacing.ts";
import { blankPixels, type Pixels } from "../pixels.ts";
import {
  checkChunk,
  chunkData,
  chunksOf,
  damaged,
  GREY,
  GREY_ALPHA,
  type Header,
  INDEXED,
  readHeader,
  RGB,
  RGBA,
  typeChecksum,
} from "./chunks.ts";
import { crc32 } from "./crc32.ts";

/** Deflate packs at most this tightly. */
const BEST_RATIO = 1032;
const FEED_BYTES = 4096, ZLIB_CHECKSUM_BYTES = 4;
const WHOLE = [[0, 0, 1, 1]];
/** The first column and row of each interlaced pass, and its steps. */
// deno-fmt-ignore
const ADAM7 = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];

/**
 * Reads every kind of PNG. Colour profiles and gamma are not applied, as engines apply none.
 * With `topRows`, the result may stop after that many rows, which saves inflating the rest.
 */
export async function decodePng(bytes: Uint8Array, topRows = Infinity): Promise<Pixels> {
  const header = readHeader(bytes), { width, height, depth, channels } = header;
  if (width * height * channels * depth / 8 > bytes.length * BEST_RATIO) {
    throw damaged(`it is too short to hold ${width}x${height} pixels`);
  }
  const wanted = header.interlaced ? height : Math.max(1, Math.min(height, topRows));
  const rows = new RowReader({ ...header, height: wanted }), pause = pacer();
  const packed: Uint8Array[] = [];
  for (const chunk of chunksOf(bytes)) {
    if (chunk.type === "PLTE") rows.palette = chunkData(chunk);
    if (chunk.type === "tRNS") rows.transparency = chunkData(chunk);
    await pause();
    if (chunk.type !== "IDAT") continue;
    let checksum = typeChecksum(chunk.type);
    for (const piece of piecesOf(chunk.data)) checksum = crc32(piece, checksum), await pause();
    checkChunk(chunk, checksum);
    if (chunk.data.length > 0) packed.push(chunk.data);
  }
  const inflated = inflating(packed).getReader();
  while (!rows.done) {
    const { value } = await inflated.read().catch(() => {
      throw damaged("its pixels cannot be decompressed");
    });
    if (!value) throw damaged("some of its pixels are missing");
    rows.take(value);
    await pause();
  }
  return rows.pixels;
}

/** zlib's checksum comes apart from the pixels, so it is never read: chunks have their own. */
function* piecesOf(data: Uint8Array): Generator<Uint8Array> {
  const body = data.subarray(0, -ZLIB_CHECKSUM_BYTES);
  for (let at = 0; at < body.length; at += FEED_BYTES) yield body.subarray(at, at + FEED_BYTES);
  yield data.subarray(body.length);
}

/** Inflates a piece at a time, and only as it is read. */
function inflating(packed: Uint8Array[]): ReadableStream<Uint8Array> {
  const pieces = packed.values().flatMap(piecesOf);
  return new ReadableStream({
    pull(stream) {
      const { value } = pieces.next();
      value ? stream.enqueue(value) : stream.close();
    },
  }).pipeThrough(new DecompressionStream("deflate"));
}

class RowReader {
  readonly pixels: Pixels;
  palette: Uint8Array = new Uint8Array();
  transparency: Uint8Array = new Uint8Array();
  readonly #header: Header;
  readonly #passes: number[][];
  #y = 0;
  #columns = 0;
  /** Each starts with its filter's number. */
  #row = new Uint8Array();
  #above = new Uint8Array();
  #filled = 0;

  constructor(header: Header) {
    const { width, height, interlaced } = this.#header = header;
    this.pixels = blankPixels(width, height);
    this.#passes = (interlaced ? ADAM7 : WHOLE).filter(([x, y]) => x < width && y < height);
    this.#startPass();
  }

  get done(): boolean {
    return this.#passes.length === 0;
  }

  take(data: Uint8Array): void {
    for (let at = 0; at < data.length && !this.done;) {
      const piece = data.subarray(at, at + this.#row.length - this.#filled);
      this.#row.set(piece, this.#filled);
      at += piece.length;
      this.#filled += piece.length;
      if (this.#filled === this.#row.length) this.#finishRow();
    }
  }

  #startPass(): void {
    const [x, y, stepX] = this.#passes[0], { width, channels, depth } = this.#header;
    this.#y = y;
    this.#columns = Math.ceil((width - x) / stepX);
    this.#row = new Uint8Array(1 + Math.ceil(this.#columns * channels * depth / 8));
    this.#above = new Uint8Array(this.#row.length);
  }

  #finishRow(): void {
    const [x, , stepX, stepY] = this.#passes[0], { width, height, channels, depth } = this.#header;
    const row = this.#row.subarray(1);
    unfilter(this.#row[0], row, this.#above.subarray(1), Math.ceil(channels * depth / 8));
    this.#unpack(row, (this.#y * width + x) * 4, stepX * 4);
    [this.#row, this.#above] = [this.#above, this.#row];
    this.#filled = 0;
    if ((this.#y += stepY) < height) return;
    this.#passes.shift();
    if (!this.done) this.#startPass();
  }

  #unpack(row: Uint8Array, to: number, step: number): void {
    const { colourType, channels, depth, interlaced } = this.#header, out = this.pixels.data;
    if (colourType === RGBA && depth === 8 && !interlaced) return out.set(row, to);
    const { palette, transparency } = this, scale = 255 / (2 ** depth - 1);
    const hasAlpha = colourType === RGBA || colourType === GREY_ALPHA;
    const isGrey = colourType === GREY || colourType === GREY_ALPHA;
    const hasKey = transparency.length >= (colourType === RGB ? 6 : 2);
    const key = (channel: number) => sampleAt(transparency, isGrey ? 0 : channel, 16);
    for (let i = 0; i < this.#columns * channels; i += channels, to += step) {
      const first = sampleAt(row, i, depth);
      if (colourType === INDEXED) {
        if (first * 3 + 2 >= palette.length) throw damaged("a colour is missing from its palette");
        out[to] = palette[first * 3];
        out[to + 1] = palette[first * 3 + 1];
        out[to + 2] = palette[first * 3 + 2];
        out[to + 3] = first < transparency.length ? transparency[first] : 255;
        continue;
      }
      const green = isGrey ? first : sampleAt(row, i + 1, depth);
      const blue = isGrey ? first : sampleAt(row, i + 2, depth);
      out[to] = first * scale + 0.5;
      out[to + 1] = green * scale + 0.5;
      out[to + 2] = blue * scale + 0.5;
      if (hasAlpha) out[to + 3] = sampleAt(row, i + channels - 1, depth) * scale + 0.5;
      else if (!hasKey || first !== key(0) || green !== key(1) || blue !== key(2)) {
        out[to + 3] = 255;
      }
    }
  }
}

function sampleAt(row: Uint8Array, index: number, depth: number): number {
  if (depth === 8) return row[index];
  if (depth === 16) return row[index * 2] << 8 | row[index * 2 + 1];
  const bit = index * depth;
  return row[bit >>> 3] >> (8 - depth - (bit & 7)) & ((1 << depth) - 1);
}

/** `back` is how many bytes lie between a pixel and the one on its left. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, back: number): void {
  if (filter > 4) throw damaged("a row has an unknown filter");
  for (let i = 0; filter !== 0 && i < row.length; i++) {
    const left = i < back ? 0 : row[i - back], up = above[i];
    if (filter === 1) row[i] += left;
    else if (filter === 2) row[i] += up;
    else if (filter === 3) row[i] += (left + up) >> 1;
    else row[i] += paeth(left, up, i < back ? 0 : above[i - back]);
  }
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner), toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}
