// The outside of a PNG file: its signature, its chunks and its header.
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { crc32 } from "./crc32.ts";

export const SIGNATURE: Uint8Array = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
export const GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGBA = 6;

const COLOUR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  [GREY]: { channels: 1, depths: [1, 2, 4, 8, 16] },
  [RGB]: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  [GREY_ALPHA]: { channels: 2, depths: [8, 16] },
  [RGBA]: { channels: 4, depths: [8, 16] },
};

export interface Header {
  width: number;
  height: number;
  depth: number;
  colourType: number;
  channels: number;
  interlaced: boolean;
}

export interface PngChunk {
  type: string;
  data: Uint8Array;
  checksum: number;
}

export function damaged(cause: string): GroutError {
  return new GroutError(`This PNG image is damaged: ${cause}.`);
}

export function checkImageSize(width: number, height: number): void {
  if (width * height <= LIMITS.imagePixels) return;
  throw new GroutError(
    `The image is ${width}x${height} pixels, and an image holds at most ${LIMITS.imagePixels}.`,
  );
}

const latin1 = (text: string) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Every chunk before the closing one. */
export function* chunksOf(bytes: Uint8Array): Generator<PngChunk, void> {
  if (!SIGNATURE.every((byte, at) => bytes[at] === byte)) {
    throw new GroutError("This file is not a PNG image.");
  }
  if (bytes.length > LIMITS.imageBytes) {
    throw new GroutError(
      `The image's file is ${bytes.length} bytes, and may be at most ${LIMITS.imageBytes}.`,
    );
  }
  const view = viewOf(bytes);
  for (let at = SIGNATURE.length;;) {
    const end = at + 12 <= bytes.length ? at + 8 + view.getUint32(at) : Infinity;
    if (end + 4 > bytes.length) throw damaged("the file is cut short");
    const type = String.fromCharCode(bytes[at + 4], bytes[at + 5], bytes[at + 6], bytes[at + 7]);
    if (type === "IEND") return;
    yield { type, data: bytes.subarray(at + 8, end), checksum: view.getUint32(end) };
    at = end + 4;
  }
}

export function typeChecksum(type: string): number {
  return crc32(latin1(type));
}

export function checkChunk({ checksum }: PngChunk, found: number): void {
  if (found !== checksum) throw damaged("a checksum is wrong");
}

export function chunkData(chunk: PngChunk): Uint8Array {
  checkChunk(chunk, crc32(chunk.data, typeChecksum(chunk.type)));
  return chunk.data;
}

export function readHeader(bytes: Uint8Array): Header {
  const [first] = chunksOf(bytes);
  if (first?.type !== "IHDR" || first.data.length !== 13) throw damaged("it has no header");
  const data = chunkData(first), view = viewOf(data);
  const width = view.getUint32(0), height = view.getUint32(4);
  const [depth, colourType, compression, filter, interlace] = data.subarray(8);
  const kind = COLOUR_TYPES[colourType];
  if (!kind?.depths.includes(depth) || compression !== 0 || filter !== 0 || interlace > 1) {
    throw damaged("its header names an unknown kind of pixel");
  }
  if (width === 0 || height === 0) throw damaged("it has no pixels");
  checkImageSize(width, height);
  return { width, height, depth, colourType, channels: kind.channels, interlaced: interlace === 1 };
}

/** Reads only the header. Like `decodePng`, it refuses what is no PNG or is too large. */
export function pngSize(bytes: Uint8Array): { width: number; height: number } {
  const { width, height } = readHeader(bytes);
  return { width, height };
}

export function writeChunk(type: string, data: ArrayLike<number>): Uint8Array {
  const bytes = new Uint8Array(data.length + 12), view = viewOf(bytes);
  view.setUint32(0, data.length);
  bytes.set(latin1(type), 4);
  bytes.set(data, 8);
  view.setUint32(data.length + 8, crc32(bytes.subarray(4, -4)));
  return bytes;
}

/** For 8 bits a channel, not interlaced. */
export function writeHeader(width: number, height: number, colourType: number): Uint8Array {
  const data = new Uint8Array(13), view = viewOf(data);
  view.setUint32(0, width);
  view.setUint32(4, height);
  data.set([8, colourType], 8);
  return writeChunk("IHDR", data);
}
