import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { pacer } from "../../shared/picture/pacing.ts";

const PIECE_BYTES = 1 << 17;

/** Deno's zlib works on the calling thread, whatever its interface says, so it gets a piece at a time. */
async function* inPieces(bytes: Uint8Array): AsyncGenerator<Uint8Array> {
  const pace = pacer();
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    await pace();
    yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

export function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  return pipeline(inPieces(bytes), createGzip({ level: 1 }), buffer);
}

export function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  return pipeline(inPieces(bytes), createGunzip(), buffer);
}
