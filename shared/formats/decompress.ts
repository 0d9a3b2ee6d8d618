import { GroutError, messageOf } from "../error.ts";

export type Compression = "zlib" | "gzip" | "zstd";
type Take = (part: Uint8Array) => void;

/** Input is fed in pieces, so that a bomb is caught after a few megabytes of output. */
const PIECE_BYTES = 16_384;

/** Unpacks data, refusing any that does not come to `expected` bytes. */
export async function decompress(
  packed: Uint8Array,
  method: Compression,
  expected: number,
): Promise<Uint8Array> {
  const whole = new Uint8Array(expected);
  let size = 0;
  const take: Take = (part) => {
    if (size + part.length > expected) throw tooLarge(expected);
    whole.set(part, size);
    size += part.length;
  };
  try {
    if (method === "zstd") await unzstd(packed, expected, take);
    else await inflate(packed, method === "zlib" ? "deflate" : "gzip", take);
    if (size < expected) throw new Error(`${size} of ${expected} bytes`);
  } catch (error) {
    if (error instanceof GroutError) throw error;
    throw new GroutError(`Its ${method} data is damaged or cut short (${messageOf(error)}).`);
  }
  return whole;
}

async function inflate(packed: Uint8Array, format: CompressionFormat, take: Take): Promise<void> {
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at < packed.length) stream.enqueue(packed.slice(at, at += PIECE_BYTES));
      else stream.close();
    },
  });
  await pieces.pipeThrough(new DecompressionStream(format)).pipeTo(
    new WritableStream({ write: take }),
  );
}

async function unzstd(packed: Uint8Array, expected: number, take: Take): Promise<void> {
  checkZstdWindow(packed, expected);
  const stream = new (await import("fzstd")).Decompress(take);
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    stream.push(packed.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= packed.length);
  }
}

function tooLarge(expected: number): GroutError {
  return new GroutError(`Its compressed data unpacks to more than the ${expected} bytes expected.`);
}

/** The largest window that zstd's own decoder accepts unasked. */
const USUAL_ZSTD_WINDOW = 2 ** 27;

/** The decoder sets aside whatever window a frame asks for, before it gives any output. */
function checkZstdWindow(packed: Uint8Array, expected: number): void {
  const descriptor = packed[4], isSingleSegment = descriptor & 0x20;
  if (!isSingleSegment) {
    if (2 ** (10 + (packed[5] >> 3)) > USUAL_ZSTD_WINDOW) throw tooLarge(expected);
    return;
  }
  const start = 5 + [0, 1, 2, 4][descriptor & 3];
  const sizeField = packed.subarray(start, start + (1 << (descriptor >> 6)));
  if (sizeField.reduceRight((size, byte) => size * 256 + byte, 0) > expected) {
    throw tooLarge(expected);
  }
}
