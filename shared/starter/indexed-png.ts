// A picture with a palette is a quarter the size of RGBA, so a new map's art is written at once.
import { zlibSync } from "fflate";
import { concatBytes } from "@noble/hashes/utils.js";
import { INDEXED, SIGNATURE, writeChunk, writeHeader } from "../picture/png/chunks.ts";

export interface IndexedPicture {
  width: number;
  height: number;
  /** At most 256 colours, each 0xRRGGBBAA. */
  palette: readonly number[];
  indices: Uint8Array;
}

/** Scaled by nearest neighbour, so that every tile is scaled alike and they still meet. */
export function indexedPng(from: IndexedPicture, width: number, height: number): Uint8Array {
  const nearest = (at: number, old: number, size: number) =>
    Math.floor((2 * at + 1) * old / (2 * size));
  const columns = Uint32Array.from({ length: width }, (_, x) => nearest(x, from.width, width));
  const rows = new Uint8Array((width + 1) * height), { indices, palette } = from;
  for (let y = 0; y < height; y++) {
    const source = nearest(y, from.height, height) * from.width, start = y * (width + 1) + 1;
    for (let x = 0; x < width; x++) rows[start + x] = indices[source + columns[x]];
  }
  return concatBytes(
    SIGNATURE,
    writeHeader(width, height, INDEXED),
    writeChunk("PLTE", palette.flatMap((colour) => [colour >>> 24, colour >>> 16, colour >>> 8])),
    writeChunk("tRNS", palette.map((colour) => colour & 255)),
    writeChunk("IDAT", zlibSync(rows, { level: 3 })),
    writeChunk("IEND", []),
  );
}
