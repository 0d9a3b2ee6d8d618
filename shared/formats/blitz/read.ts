import { GroutError } from "../../error.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Extra } from "../../map/records/fields.ts";
import { type FileSource, type ReadOptions, type ReadResult, WidthNeeded } from "../format.ts";
import { Input } from "../input.ts";
import { checkGridSize, mapOfGrid, type NumberGrid } from "../number-grids/read.ts";
import { counted } from "../text.ts";

/** One 640x480 screen of 32-pixel tiles, by its count of numbers: with the spares, and without. */
const KNOWN_WIDTHS = new Map([[21 * 16, 20], [20 * 15, 20]]);

export async function readBlitz(
  path: string,
  source: FileSource,
  options: ReadOptions,
): Promise<ReadResult> {
  const input = new Input(path, source), frames = framesOf(await input.bytes(), input);
  const width = options.width ?? KNOWN_WIDTHS.get(frames.length);
  if (width === undefined) {
    throw new WidthNeeded(
      `It holds ${counted(frames.length, "cell")} and does not say how wide the map is. ` +
        "Give its width in cells.",
    );
  }
  const grid = gridOf(frames, width), { width: columns, height: rows } = grid;
  // Cells that were the spares go back as the spares, so that the game's loader still fits.
  const holdsSpares = columns > width || (columns === 21 && rows === 16 && grid.words === frames);
  const extra: Extra = holdsSpares ? { blitz: { sizeWithSpares: [columns, rows] } } : {};
  return input.result(mapOfGrid(path, grid, 0, extra));
}

function framesOf(bytes: Uint8Array, input: Input): Uint32Array {
  if (bytes.length % 4 !== 0) {
    throw new GroutError(
      `A Blitz map has 4 bytes a cell, and this has ${counted(bytes.length, "byte")}. ` +
        "It is cut short, or is another kind of .map file.",
    );
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const frames = new Uint32Array(bytes.length / 4);
  let negative = 0;
  for (let i = 0; i < frames.length; i++) {
    const frame = view.getInt32(i * 4, true);
    if (Math.abs(frame) > INDEX_BITS) {
      throw new GroutError(
        `The number at byte ${i * 4} is ${frame}, and frames go up to ${INDEX_BITS}. ` +
          "It is damaged, or is another kind of .map file.",
      );
    }
    if (frame < 0) negative++;
    else frames[i] = frame;
  }
  if (negative > 0) input.note(`Frames below 0 are left empty (${counted(negative, "cell")}).`);
  return frames;
}

/** Drops the spare column and row if the file has them and they are empty. */
function gridOf(frames: Uint32Array, width: number): NumberGrid {
  const stride = width + 1, rows = frames.length / stride;
  const isSpare = (at: number) => at % stride === width || at >= frames.length - stride;
  const isWhole = Number.isInteger(width) && width > 0, hasSpares = Number.isInteger(rows);
  if (isWhole && hasSpares && rows > 1 && frames.every((frame, at) => !frame || !isSpare(at))) {
    checkGridSize(width, rows - 1);
    const words = new Uint32Array(width * (rows - 1));
    for (let y = 0; y < rows - 1; y++) {
      words.set(frames.subarray(y * stride, y * stride + width), y * width);
    }
    return { width, height: rows - 1, words };
  }
  const columns = frames.length % width === 0 ? width : stride;
  if (!isWhole || frames.length % columns !== 0) {
    throw new WidthNeeded(
      `Its ${counted(frames.length, "cell")} do not make rows of ${width}, with or without a ` +
        "spare column. Give another width.",
    );
  }
  checkGridSize(columns, frames.length / columns);
  return { width: columns, height: frames.length / columns, words: frames };
}
