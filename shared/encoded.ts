import { createEncoder, type Encoder, toUint8Array } from "lib0/encoding";

const KEPT_BYTES = 1 << 16;
/** Reused, as making one costs more than encoding a message or a filled chunk. */
let encoder = createEncoder();

/** The bytes that `write` writes. It must not call this function itself. */
export function encoded(write: (encoder: Encoder) => void): Uint8Array<ArrayBuffer> {
  encoder.bufs.length = encoder.cpos = 0;
  write(encoder);
  const bytes = toUint8Array(encoder);
  if (bytes.length > KEPT_BYTES) encoder = createEncoder();
  return bytes;
}
