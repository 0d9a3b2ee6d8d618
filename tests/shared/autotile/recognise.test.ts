import { describe, expect, test } from "vitest";
import { findLayout, LAYOUTS, QUARTER_LAYOUTS } from "../../../shared/autotile/layouts.ts";
import { masksOf } from "../../../shared/autotile/masks.ts";
import { recognise } from "../../../shared/autotile/recognise.ts";
import { maskPicture, templateSheet } from "../../../shared/autotile/template.ts";
import { blankPixels } from "../../../shared/picture/pixels.ts";
import { noise } from "../../../static/starter/art/sprite.ts";
import { jumble, painted, pasted, sheetIn, speckled, starterArt } from "../../support/sheets.ts";

const ALL = [...LAYOUTS, ...QUARTER_LAYOUTS];

function summary(pixels, hints?) {
  const { best } = recognise(pixels, hints);
  return best && `${best.layout} ${best.tileWidth}x${best.tileHeight}`;
}

/** The tile for each mask. One order of tiles can go by several names. */
function tilesOf(id: string, skip: number) {
  const { kind, frames } = findLayout(id)!;
  return masksOf(kind).map((mask) => frames.indexOf(mask) + skip);
}

describe.each(ALL)("$id", (layout) => {
  const { id } = layout;

  test("is recognised from its template", async () => {
    expect(summary(await templateSheet(layout, { tileWidth: 16, tileHeight: 16 }))).toBe(
      `${id} 16x16`,
    );
  });

  test("is recognised in noisy art of an odd size", () => {
    expect(summary(sheetIn(id, speckled(20, 20, true)))).toBe(`${id} 20x20`);
  });

  test("is recognised with a margin and spacing", () => {
    const { best } = recognise(sheetIn(id, speckled(16, 16, true), { margin: 3, spacing: 2 }));
    expect(best).toMatchObject({ layout: id, tileWidth: 16, originX: 3, originY: 3, spacingX: 2 });
  });

  test.skipIf("kind" in layout && layout.kind === "corner16")("is recognised in real art", () => {
    for (const art of ["Water", "Earth"]) {
      expect(summary(sheetIn(id, starterArt(art))), art).toBe(`${id} 16x16`);
    }
  });

  test("is found among other tiles from a roughly dragged box", () => {
    const block = sheetIn(id, speckled(16, 16, true));
    const sheet = pasted(jumble(22, 12), block, 48, 32);
    const box = { x: 45, y: 34, width: block.width + 5, height: block.height - 4 };
    expect(recognise(sheet, { box }).best)
      .toMatchObject({ layout: id, tileWidth: 16, originX: 0, block: { column: 3, row: 2 } });
  });
});

test.each([
  ["nocturne47", 47, 0],
  ["nocturne47", 8, 1],
  ["gms47", 48, 1],
  ["gms47", 10, 0],
  ["ascending47", 1, 0],
  ["edge16-binary", 4, 0],
  ["edge16-binary", 8, 0],
  ["edge16-nwes", 16, 0],
  ["corner16-binary", 4, 0],
])("%s is recognised with %i tiles a row, after %i blank", (id, columns, skip) => {
  const { best } = recognise(sheetIn(id, speckled(16), { columns, skip }));
  expect(best).toMatchObject({ tileWidth: 16, tileHeight: 16, block: { columns } });
  expect(tilesOf(best!.layout, best!.block.skip)).toEqual(tilesOf(id, skip));
});

test("tiles need not be square", () => {
  expect(summary(sheetIn("blob-8x6", speckled(24, 16)))).toBe("blob-8x6 24x16");
  expect(summary(sheetIn("edge16-godot", speckled(16, 24)))).toBe("edge16-godot 16x24");
});

test.each(["gms47", "dual-grid16", "edge16-binary"])("%s is recognised in diamonds", (id) => {
  for (const tileHeight of [16, 28]) {
    const shape = { tileWidth: 32, tileHeight, isIsometric: true };
    const { best } = recognise(sheetIn(id, (kind, mask) => maskPicture(kind, mask, shape)));
    expect(best).toMatchObject({ layout: id, ...shape });
  }
});

test("diamonds are recognised when they are large, and on a coloured background", () => {
  const shape = { tileWidth: 192, tileHeight: 96, isIsometric: true };
  const sheet = sheetIn("dual-grid16", (kind, mask) => maskPicture(kind, mask, shape));
  expect(summary(sheet)).toBe("dual-grid16 192x96");
  for (let at = 0; at < sheet.data.length; at += 4) {
    if (sheet.data[at + 3] === 0) sheet.data.set([0, 255, 255, 255], at);
  }
  expect(summary(sheet)).toBe("dual-grid16 192x96");
});

test("a sheet of an odd tile size that is padded to a power of two is recognised", () => {
  const sheet = pasted(
    blankPixels(256, 16),
    sheetIn("edge16-binary", speckled(10, 10, true)),
    0,
    0,
  );
  expect(summary(sheet)).toBe("edge16-binary 10x10");
});

test("a set that lacks a few tiles is recognised", () => {
  const sheet = pasted(sheetIn("nocturne47", speckled(16)), blankPixels(64, 16), 32, 32);
  expect(summary(sheet)).toBe("nocturne47 16x16");
});

test("every block of a sheet with several is found, in reading order", () => {
  const sheet = jumble(26, 10);
  pasted(sheet, sheetIn("godot-3x3-minimal", starterArt("Water")), 208, 16);
  pasted(sheet, sheetIn("godot-3x3-minimal", starterArt("Path")), 0, 80);
  expect(recognise(sheet).best).toMatchObject({
    layout: "godot-3x3-minimal",
    blocks: [{ column: 13, row: 1 }, { column: 0, row: 5 }],
  });
});

test("a block that lies off the sheet's grid is found from its box", () => {
  const sheet = pasted(jumble(16, 12), sheetIn("edge16-godot", starterArt("Water")), 37, 59);
  const { best } = recognise(sheet, { box: { x: 36, y: 57, width: 66, height: 67 } });
  expect(best).toMatchObject({ layout: "edge16-godot", originX: 5, originY: 11 });
  expect(best!.block).toMatchObject({ column: 2, row: 3 });
});

test("a box reaches the far corner of a sheet too large to search whole", () => {
  const sheet = pasted(blankPixels(2560, 2560), sheetIn("gms47", speckled(16)), 2400, 2432);
  expect(recognise(sheet, { box: { x: 2398, y: 2430, width: 130, height: 99 } }).best)
    .toMatchObject({ layout: "gms47", block: { column: 150, row: 152 } });
});

test("a large sheet full of blocks is recognised from its top left", () => {
  const block = sheetIn("godot-3x3-minimal", speckled(32)), sheet = blankPixels(2304, 2048);
  for (let nth = 0; nth < 96; nth++) pasted(sheet, block, nth % 6 * 384, (nth / 6 | 0) * 128);
  expect(summary(sheet)).toBe("godot-3x3-minimal 32x32");
});

test("a given cut is the only one tried", () => {
  const cut = { tileWidth: 24, tileHeight: 24, originX: 0, originY: 0, spacingX: 0, spacingY: 0 };
  const found = recognise(sheetIn("gms47", speckled(16)), { cut });
  expect(found).toMatchObject({ best: null, cut });
});

test("the runners-up are other layouts", () => {
  const { guesses } = recognise(sheetIn("tilesetter-blob", starterArt("Water")));
  expect(guesses.slice(0, 2).map(({ layout }) => layout))
    .toEqual(["tilesetter-blob", "edge16-box-first"]);
});

describe.each([[96, 96], [64, 96], [192, 64], [256, 192]])(
  "nothing fits %ix%i",
  (width, height) => {
    const waves = (x: number, y: number, seed: number) =>
      [1, 2, 3, 4].reduce(
        (sum, nth) =>
          sum +
          30 * Math.sin((x * noise(seed, nth) + y * noise(nth, seed, 1) + seed * 40) * nth / 20),
        128,
      );
    test.each<[string, (x: number, y: number) => number[]]>([
      ["noise", (x, y) => [0, 1, 2].map((channel) => noise(x, y, channel) * 255).concat(255)],
      ["a smooth picture", (x, y) => [waves(x, y, 1), waves(x, y, 2), waves(x, y, 3), 255]],
      ["a gradient", (x, y) => [x * 255 / width, y * 255 / height, 90, 255]],
      ["one colour", () => [10, 120, 60, 255]],
      ["nothing at all", () => [0, 0, 0, 0]],
    ])("of %s", (_, colour) => {
      expect(summary(painted(width, height, colour))).toBeNull();
    });

    test("of unrelated tiles, though their size is found", () => {
      expect(recognise(jumble(width / 16, height / 16)))
        .toMatchObject({ best: null, cut: { tileWidth: 16, tileHeight: 16 } });
    });
  },
);

test("an image too small for any layout is one tile", () => {
  expect(recognise(painted(3, 1, () => [1, 2, 3, 255])))
    .toMatchObject({ best: null, guesses: [], cut: { tileWidth: 3, tileHeight: 1 } });
});
