// The `tiles` of a room's layer: a word a cell, either as a plain list or as runs.
import { GroutError } from "../../error.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import type { RoomTiles } from "./schemas.ts";

/** `what` names the layer, for messages. */
export function decodeTiles(tiles: RoomTiles, what: string): NumberGrid {
  const { SerialiseWidth: width, SerialiseHeight: height, TileCompressedData: runs } = tiles;
  if (runs && tiles.TileDataFormat !== 1) {
    throw new GroutError(`${what} has tile data in format ${tiles.TileDataFormat}; 1 is known.`);
  }
  const plain = tiles.TileSerialiseData ?? [];
  const words = runs
    ? expand(runs, width * height)
    : plain.length === width * height && Uint32Array.from(plain);
  if (!words) throw new GroutError(`${what} has tile data that is not ${width}x${height} cells.`);
  return { width, height, words };
}

/** Null where the runs do not come to exactly `size` words. */
export function expand(runs: readonly number[], size: number): Uint32Array | null {
  const words = new Uint32Array(size);
  let cell = 0;
  for (let at = 0; at < runs.length;) {
    const count = runs[at++], end = cell + Math.abs(count);
    if (end > size || at + (count < 0 ? 1 : count) > runs.length) return null;
    if (count < 0) words.fill(runs[at++], cell, end);
    else while (cell < end) words[cell++] = runs[at++];
    cell = end;
  }
  return cell === size ? words : null;
}

/** Splits words into runs where GameMaker does: a pair inside a literal stretch stays in it. */
export function compress(words: Uint32Array): number[] {
  const runs: number[] = [];
  let literalCount = -1;
  for (let cell = 0; cell < words.length;) {
    let end = cell + 1;
    while (end < words.length && words[end] === words[cell]) end++;
    if (end - cell >= (literalCount < 0 ? 2 : 3)) {
      runs.push(cell - end, words[cell] | 0);
      literalCount = -1;
      cell = end;
      continue;
    }
    if (literalCount < 0) literalCount = runs.push(0) - 1;
    runs[literalCount] += end - cell;
    while (cell < end) runs.push(words[cell++] | 0);
  }
  return runs;
}

/**
 * Gives each number of a list, called in order, its place: twice its cell, plus one unless it is a
 * run's count. An edit elsewhere in the layer leaves a number's place as it was.
 */
function placeCounter(isCompressed: boolean): (value: number) => number {
  let cell = 0, literals = isCompressed ? 0 : Infinity, repeats = 0;
  return (value) => {
    const place = cell * 2;
    if (literals === 0 && repeats === 0) {
      literals = Math.max(value, 0);
      repeats = Math.max(-value, 0);
      return place;
    }
    cell += repeats || 1;
    if (repeats) repeats = 0;
    else literals--;
    return place + 1;
  };
}

/** What stands between two numbers, where it is more than a comma. */
interface Gap {
  place: number;
  text: string;
}

function gapsOf(list: string, isCompressed: boolean): Gap[] {
  const gaps: Gap[] = [], placeOf = placeCounter(isCompressed);
  for (const [, text, number] of list.matchAll(/([\s,]*)([^\s,]+)/g)) {
    const place = placeOf(Number(number));
    if (text.length > 1) gaps.push({ place, text });
  }
  return gaps;
}

/** More numbers than GameMaker puts on a line of runs. */
const LONG_LINE = 128;

/**
 * The text of a `tiles` object with other words in it. The encoding stays, and lines break at the
 * cells where they did, so that a small edit makes a small diff.
 */
export function rewriteTiles(text: string, old: RoomTiles, grid: NumberGrid, eol: string): string {
  const isCompressed = Boolean(old.TileCompressedData);
  const key = isCompressed ? "TileCompressedData" : "TileSerialiseData";
  const open = text.indexOf("[", text.indexOf(`"${key}"`)) + 1, close = text.indexOf("]", open);
  const inside = text.slice(open, close), list = inside.trim().replace(/,$/, "");
  const start = open + inside.indexOf(list), lead = text.slice(open, start);
  const gaps = old.SerialiseWidth === grid.width ? gapsOf(list, isCompressed) : [];
  const newLine = `,${lead.includes("\n") ? lead : eol}`;
  const longLine = isCompressed || gaps.length > 0 ? Math.max(LONG_LINE, grid.width + 1) : 1;

  const numbers = isCompressed ? Int32Array.from(compress(grid.words)) : grid.words;
  const placeOf = placeCounter(isCompressed), pieces: string[] = [];
  let lineStart = 0, nextGap = 0, row = 0;
  for (let i = 0; i < numbers.length; i++) {
    const place = placeOf(numbers[i]), rowBefore = row;
    row = Math.floor(place / 2 / grid.width);
    let gap = row > rowBefore && i - lineStart >= longLine ? newLine : "";
    while (nextGap < gaps.length && gaps[nextGap].place <= place) gap = gaps[nextGap++].text;
    if (gap === "") continue;
    pieces.push(numbers.subarray(lineStart, i).join(","), gap);
    lineStart = i;
  }
  pieces.push(numbers.subarray(lineStart).join(","));

  const sized = (part: string) =>
    part.replace(/("SerialiseWidth"\s*:\s*)\d+/, `$1${grid.width}`)
      .replace(/("SerialiseHeight"\s*:\s*)\d+/, `$1${grid.height}`);
  return sized(text.slice(0, start)) + pieces.join("") + sized(text.slice(start + list.length));
}
