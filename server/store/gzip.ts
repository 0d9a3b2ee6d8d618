// Deno's zlib works on the calling thread, whatever its interface says, so it gets a piece at a time.
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { concatenate, inPieces } from "../pieces.ts";

export function gzip(bytes: Uint8Array): Promise<Uint8Array> {
  return pipeline(inPieces(bytes), createGzip({ level: 1 }), concatenate);
}

export function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  return pipeline(inPieces(bytes), createGunzip(), concatenate);
}
