// A map's picture is tiles that repeat exactly. Looking for repeats of whole pixels, in rows left
// unfiltered, is several times quicker than a general compressor. Unlike the platform's zlib, it
// also gives the same bytes everywhere.
import { pacer } from "../pacing.ts";
import type { Pixels } from "../pixels.ts";
import { checkImageSize, RGBA, SIGNATURE, writeChunk, writeHeader } from "./chunks.ts";
import { addCopy, BlockWriter } from "./deflate-blocks.ts";

const BLOCK_TOKENS = 1 << 16;
const WINDOW_BYTES = 32_768;
const HASH_BITS = 15;
const ZLIB_HEADER = [0x78, 0x01], NO_FILTER = 0, UP_FILTER = 2;

export function encodePng(pixels: Pixels): Promise<Uint8Array<ArrayBuffer>> {
  return encodeStrips([pixels]);
}

/** Takes an image as strips of one width, top first. Each is done with before the next is taken. */
export async function encodeStrips(
  strips: Iterable<Pixels> | AsyncIterable<Pixels>,
): Promise<Uint8Array<ArrayBuffer>> {
  const parts = [writeChunk("IDAT", ZLIB_HEADER)], blocks = new BlockWriter(), pause = pacer();
  let rows!: RowPacker, height = 0;
  for await (const strip of strips) {
    checkImageSize(strip.width, height += strip.height);
    rows ??= new RowPacker(strip.width);
    rows.start(strip.data);
    for (let y = 0; y < strip.height; y++) {
      if (rows.count >= BLOCK_TOKENS) parts.push(writeChunk("IDAT", blocks.write(rows.take())));
      rows.pack(y);
      if (y % 64 === 63) await pause();
    }
  }
  parts.unshift(SIGNATURE, writeHeader(rows.width, height, RGBA));
  parts.push(writeChunk("IDAT", blocks.write(rows.take(), true)));
  parts.push(writeChunk("IDAT", rows.checksum), writeChunk("IEND", []));
  const file = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (file.set(part, at), at + part.length), 0);
  return file;
}

const ADLER_BASE = 65_521;
/** Pixels that can be summed before the sums pass 31 bits. */
const ADLER_RUN = 900;

/** For how many pixels, up to `most`, two places agree. */
function sameFor(pixels: Int32Array, first: number, second: number, most: number): number {
  let length = 0;
  while (length < most && pixels[first + length | 0] === pixels[second + length | 0]) length++;
  return length;
}

/** Turns rows into tokens, and keeps zlib's checksum of them. */
class RowPacker {
  count = 0;
  readonly width: number;
  #pixels: Int32Array = new Int32Array();
  readonly #tokens: Int32Array;
  /** Where four pixels in a row, and where one alone, were last seen, by hash. */
  readonly #runs = new Int32Array(1 << HASH_BITS);
  readonly #colours = new Int32Array(1 << HASH_BITS);
  #sum = 1;
  #sumOfSums = 0;

  constructor(width: number) {
    this.width = width;
    this.#tokens = new Int32Array(BLOCK_TOKENS + width * 4 + 1);
  }

  get checksum(): number[] {
    return [this.#sumOfSums >> 8, this.#sumOfSums & 255, this.#sum >> 8, this.#sum & 255];
  }

  take(): Int32Array {
    const tokens = this.#tokens.subarray(0, this.count);
    this.count = 0;
    return tokens;
  }

  /** Nothing is copied from the strips before this one. */
  start(data: Uint8Array): void {
    const { buffer, byteOffset, length } = data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
    this.#pixels = new Int32Array(buffer, byteOffset, length / 4);
    this.#runs.fill(-WINDOW_BYTES);
    this.#colours.fill(-WINDOW_BYTES);
  }

  pack(y: number): void {
    const { width } = this, start = y * width;
    if (y > 0 && sameFor(this.#pixels, start - width, start, width) === width) this.#packRepeat();
    else this.#packPixels(y), this.#addToChecksum(start, start + width);
  }

  /** A row like the one above it is filtered to zeros, which take next to no room. */
  #packRepeat(): void {
    const bytes = this.width * 4;
    this.#tokens.set([UP_FILTER, 0], this.count);
    this.count = addCopy(this.#tokens, this.count + 2, bytes - 1, 1);
    this.#sum = (this.#sum + UP_FILTER) % ADLER_BASE;
    this.#sumOfSums = (this.#sumOfSums + this.#sum * (bytes + 1)) % ADLER_BASE | 0;
  }

  #packPixels(y: number): void {
    const pixels = this.#pixels, width = this.width, tokens = this.#tokens;
    const runs = this.#runs, colours = this.#colours, start = y * width, end = start + width;
    let count = this.count;
    tokens[count++] = NO_FILTER;
    for (let at = start; at < end;) {
      const pixel = pixels[at], colour = Math.imul(pixel, 0x9e3779b1);
      let from = colours[colour >>> (32 - HASH_BITS)];
      colours[colour >>> (32 - HASH_BITS)] = at;
      if (at + 3 < end) {
        const mixed = Math.imul(colour + pixels[at + 1], 0x85ebca6b) + pixels[at + 2];
        const run = Math.imul(Math.imul(mixed, 0xc2b2ae35) + pixels[at + 3], 0x9e3779b1) >>>
          (32 - HASH_BITS);
        const seen = runs[run];
        runs[run] = at;
        if ((at - seen) * 5 < WINDOW_BYTES && pixels[seen] === pixel) from = seen;
      }
      // Each row between the two starts with a filter byte, and a copy must not run into one.
      const back = from >= start ? 0 : y - (from / width | 0);
      const distance = (at - from) * 4 + back;
      if (from < 0 || distance > WINDOW_BYTES || pixels[from] !== pixel) {
        for (let shift = 0; shift < 32; shift += 8) tokens[count++] = pixel >>> shift & 255;
        at++;
        continue;
      }
      const length = sameFor(pixels, from, at, Math.min(end - at, end - back * width - from));
      count = addCopy(tokens, count, length * 4, distance);
      at += length;
    }
    this.count = count;
  }

  /** Adler-32, a pixel at a time: each product gathers two bytes' shares in its top half. */
  #addToChecksum(start: number, end: number): void {
    const pixels = this.#pixels;
    let sum = this.#sum, sumOfSums = this.#sumOfSums + sum;
    for (let at = start; at < end;) {
      for (const stop = Math.min(end, at + ADLER_RUN); at < stop; at++) {
        const even = pixels[at] & 0xff00ff, odd = pixels[at] >>> 8 & 0xff00ff;
        const weighted = (Math.imul(even, 0x40002) + Math.imul(odd, 0x30001)) >>> 16;
        sumOfSums = sumOfSums + (sum << 2) + weighted | 0;
        sum = sum + (Math.imul(even + odd, 0x10001) >>> 16) | 0;
      }
      sum %= ADLER_BASE, sumOfSums %= ADLER_BASE;
    }
    this.#sum = sum, this.#sumOfSums = sumOfSums;
  }
}
