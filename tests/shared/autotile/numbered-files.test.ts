import { expect, test } from "vitest";
import { joinNumberedFiles } from "../../../shared/autotile/numbered-files.ts";
import { painted } from "../../support/sheets.ts";

/** A file whose red is its number. */
function file(number: number, name = `${number}.png`, width = 1, height = 1) {
  return { name, pixels: painted(width, height, () => [number, 0, 0, 255]) };
}

function reds(files) {
  return [...joinNumberedFiles(files).pixels.data.filter((_, at) => at % 4 === 0)];
}

const upTo = (last: number) => Array.from({ length: last }, (_, nth) => nth + 1);

test("1.png to 15.png go in numeric order, after a blank frame 0", () => {
  const files = upTo(15).sort().map((number) => file(number));
  expect(reds(files)).toEqual([0, ...upTo(15)]);
  expect(joinNumberedFiles(files).pixels.data[3]).toBe(0);
});

test("a whole set counted from 1 starts at frame 0", () => {
  expect(reds(upTo(16).map((number) => file(number)))).toEqual(upTo(16));
  expect(reds(upTo(47).map((number) => file(number)))).toEqual([...upTo(47), 0]);
});

test("the last number in a name counts, and a gap is blank", () => {
  expect(reds([file(3, "level2_wall_03.PNG"), file(1, "level2_wall_01.png")])).toEqual([
    0,
    1,
    0,
    3,
  ]);
});

test("a smaller frame stands at the bottom, centred", () => {
  expect(reds([file(7, "0.png", 1, 1), file(9, "1.png", 3, 2)]))
    .toEqual([0, 0, 0, 9, 9, 9, 0, 7, 0, 9, 9, 9]);
});

test("names that give no frame of their own are refused", () => {
  expect(() => reds([file(1), file(2, "wall.png")])).toThrow('"wall.png" has no number');
  expect(() => reds([file(1), file(1, "01.png")])).toThrow("both frame 1");
  expect(() => reds([file(1), file(2, "20270102.png")])).toThrow("the last is 4095");
});
