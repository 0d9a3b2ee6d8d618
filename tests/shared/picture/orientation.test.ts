import { expect, test } from "vitest";
import { FLIP, MIRROR, ROTATE } from "../../../shared/map/cells/cell.ts";
import {
  orientationBits,
  reoriented,
  TILE_ORIENTATIONS,
} from "../../../shared/picture/orientation.ts";

test("each orientation has Tiled's flags, and comes back from them", () => {
  const flags = TILE_ORIENTATIONS.map((row) =>
    row.horizontal * 8 + row.vertical * 4 + row.diagonal * 2
  );
  expect(flags).toEqual([0, 8, 4, 12, 10, 14, 2, 6]);
  for (const { horizontal, vertical, diagonal, bits } of TILE_ORIENTATIONS) {
    expect(orientationBits(horizontal, vertical, diagonal)).toBe(bits);
  }
});

test("changes compose, and leave the rest of the word alone", () => {
  const word = 0x80080005;
  expect([ROTATE, ROTATE].reduce(reoriented, word)).toBe(word + MIRROR + FLIP);
  expect([ROTATE, MIRROR].reduce(reoriented, word)).toBe(word + FLIP + ROTATE);
  expect([MIRROR, ROTATE].reduce(reoriented, word)).toBe(word + MIRROR + ROTATE);
});
