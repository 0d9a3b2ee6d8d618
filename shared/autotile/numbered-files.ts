// Frames that were saved one to a file, as `1.png` to `15.png`, put together as one sheet.
import { GroutError } from "../error.ts";
import { LIMITS } from "../limits.ts";
import { blankPixels, copyPixels, type Pixels } from "../picture/pixels.ts";

export interface FrameFile {
  name: string;
  pixels: Pixels;
}

export interface JoinedSheet {
  pixels: Pixels;
  tileWidth: number;
  tileHeight: number;
  /** Blank ones included. */
  frames: number;
}

const MAX_COLUMNS = 16, MAX_FRAMES = 4096;

/** The last number in a file's name, or null. */
export function frameNumber(name: string): number | null {
  const digits = name.replace(/\.png$/i, "").match(/(\d+)\D*$/)?.[1];
  return digits === undefined ? null : Number(digits);
}

/**
 * Each file is the frame of its number, and a number with no file is blank. A set of 16 or 47 that
 * is complete when counted from 1 starts at frame 0. Smaller frames stand at the bottom, centred.
 */
export function joinNumberedFiles(files: readonly FrameFile[]): JoinedSheet {
  const byNumber = new Map<number, FrameFile>();
  for (const file of files) {
    const number = frameNumber(file.name), other = byNumber.get(number!);
    if (number === null) {
      throw new GroutError(
        `"${file.name}" has no number in its name, so it has no frame to go in.`,
      );
    }
    if (other) throw new GroutError(`"${other.name}" and "${file.name}" are both frame ${number}.`);
    if (number >= MAX_FRAMES) {
      throw new GroutError(`"${file.name}" is frame ${number}, and the last is ${MAX_FRAMES - 1}.`);
    }
    byNumber.set(number, file);
  }
  const last = Math.max(...byNumber.keys());
  const first = !byNumber.has(0) && last === files.length && [16, 47].includes(last) ? 1 : 0;
  const frames = last + 1 - first, columns = Math.min(frames, MAX_COLUMNS);
  const tileWidth = Math.max(...files.map(({ pixels }) => pixels.width));
  const tileHeight = Math.max(...files.map(({ pixels }) => pixels.height));
  const width = columns * tileWidth, height = Math.ceil(frames / columns) * tileHeight;
  if (width * height > LIMITS.imagePixels) {
    throw new GroutError(
      `These frames would make a sheet of ${width}x${height}, which is too large.`,
    );
  }
  const sheet = blankPixels(width, height);
  for (const [number, { pixels }] of byNumber) {
    const frame = number - first;
    const x = frame % columns * tileWidth + ((tileWidth - pixels.width) >> 1);
    const y = (Math.floor(frame / columns) + 1) * tileHeight - pixels.height;
    copyPixels(pixels, { x: 0, y: 0, width: pixels.width, height: pixels.height }, sheet, x, y);
  }
  return { pixels: sheet, tileWidth, tileHeight, frames };
}
