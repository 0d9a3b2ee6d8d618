// Compressing in JavaScript, not with the platform's zlib, gives the same bytes everywhere.
import { Zlib } from "fflate";
import { pacer } from "../pacing.ts";
import type { Pixels } from "../pixels.ts";
import { checkImageSize, RGBA, SIGNATURE, writeChunk, writeHeader } from "./chunks.ts";

const BAND_BYTES = 1 << 20;

/** Rows are left unfiltered: tiles repeat exactly, which deflate finds by itself. */
export async function encodePng({ width, height, data }: Pixels): Promise<Uint8Array<ArrayBuffer>> {
  checkImageSize(width, height);
  const parts = [SIGNATURE, writeHeader(width, height, RGBA)];
  const deflater = new Zlib({ level: 1 }, (bytes) => parts.push(writeChunk("IDAT", bytes)));
  const stride = width * 4, bandRows = Math.ceil(BAND_BYTES / stride), pause = pacer();
  for (let top = 0; top < height; top += bandRows) {
    const rows = Math.min(bandRows, height - top), band = new Uint8Array(rows * (stride + 1));
    for (let row = 0; row < rows; row++) {
      const start = (top + row) * stride;
      band.set(data.subarray(start, start + stride), row * (stride + 1) + 1);
    }
    deflater.push(band, top + rows === height);
    await pause();
  }
  parts.push(writeChunk("IEND", []));
  const file = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (file.set(part, at), at + part.length), 0);
  return file;
}
