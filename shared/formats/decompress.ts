import { Gunzip, Inflate, Unzlib } from "fflate";
import { Decompress as Unzstd } from "fzstd";
import { GroutError, messageOf } from "../error.ts";

const STREAMS = { zlib: Unzlib, gzip: Gunzip, deflate: Inflate, zstd: Unzstd };
export type Compression = keyof typeof STREAMS;

/** Input is fed in pieces, so that a bomb is caught after a few megabytes of output. */
const PIECE_BYTES = 16_384;

/** Unpacks data, refusing any that comes to more than `limit` bytes. */
export function decompress(packed: Uint8Array, method: Compression, limit: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  try {
    if (method === "zstd") checkZstdWindow(packed, limit);
    const stream = new STREAMS[method]((part: Uint8Array) => {
      size += part.length;
      if (size > limit) throw tooLarge(limit);
      parts.push(part);
    });
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
    }
  } catch (error) {
    if (error instanceof GroutError) throw error;
    throw new GroutError(`Its ${method} data is damaged or cut short (${messageOf(error)}).`);
  }
  const whole = new Uint8Array(size);
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

function tooLarge(limit: number): GroutError {
  return new GroutError(`Its compressed data unpacks to more than the ${limit} bytes expected.`);
}

/** The largest window that zstd's own decoder accepts unasked. */
const USUAL_ZSTD_WINDOW = 2 ** 27;

/** The decoder sets aside whatever window a frame asks for, before it gives any output. */
function checkZstdWindow(packed: Uint8Array, limit: number): void {
  const descriptor = packed[4], isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) {
    if (2 ** (10 + (packed[5] >> 3)) > USUAL_ZSTD_WINDOW) throw tooLarge(limit);
    return;
  }
  const start = 5 + [0, 1, 2, 4][descriptor & 3];
  const sizeField = packed.subarray(start, start + (1 << (descriptor >> 6)));
  if (sizeField.reduceRight((size, byte) => size * 256 + byte, 0) > limit) throw tooLarge(limit);
}
