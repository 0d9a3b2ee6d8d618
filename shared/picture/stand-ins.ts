// What is drawn where there is no art: numbered tiles, and cells in a plain colour.
import { blankBitmap, type Colour, fillRect, intoPixels, parseColour } from "./bitmap.ts";
import type { Pixels } from "./pixels.ts";
import { encloses } from "./polygon.ts";
import type { Projection } from "./projection.ts";

/** Larger stand-ins are made at this size and stretched. */
const MAX_SIDE = 256;
/** Three by five, an octal digit a row. */
// deno-fmt-ignore
const DIGITS = [
  0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717,
];
const PAPERS = ["#f2b8b0", "#f5d6a0", "#d9e4a0", "#a8dfb8", "#a5dbe6", "#b3c2f2", "#dab8ee"];
const INK = parseColour("#262833"), EDGE = parseColour("#7b7f90");

export function numberedTile(id: number, tileWidth: number, tileHeight: number): Pixels {
  const width = Math.min(MAX_SIDE, tileWidth), height = Math.min(MAX_SIDE, tileHeight);
  const tile = blankBitmap(width, height), digits = [...String(id)], span = digits.length * 4 - 1;
  tile.colours.fill(EDGE);
  const face = { x: 0, y: 0, width: width - 1, height: height - 1 };
  fillRect(tile, face, parseColour(PAPERS[id % PAPERS.length]));
  const dot = Math.max(1, Math.floor(Math.min(width / (span + 4), height / 12)));
  const left = (width - span * dot) >> 1, top = (height - 5 * dot) >> 1;
  digits.forEach((digit, nth) => {
    for (let bit = 0; bit < 15; bit++) {
      if (!(DIGITS[Number(digit)] >> (14 - bit) & 1)) continue;
      const x = left + (nth * 4 + bit % 3) * dot, y = top + Math.floor(bit / 3) * dot;
      fillRect(tile, { x, y, width: dot, height: dot }, INK);
    }
  });
  return intoPixels(tile);
}

/** A cell's box, with the cell's own shape filled in. */
export function colouredCell(projection: Projection, colour: Colour): Pixels {
  const box = projection.cellBox(0, 0), outline = projection.cellOutline(0, 0);
  const cell = blankBitmap(Math.min(MAX_SIDE, box.width), Math.min(MAX_SIDE, box.height));
  for (let at = 0; at < cell.colours.length; at++) {
    const x = box.x + (at % cell.width + 0.5) * box.width / cell.width;
    const y = box.y + (Math.floor(at / cell.width) + 0.5) * box.height / cell.height;
    if (encloses(outline, x, y)) cell.colours[at] = colour;
  }
  return intoPixels(cell);
}
