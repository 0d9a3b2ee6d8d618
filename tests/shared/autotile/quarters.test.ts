import { expect, test } from "vitest";
import { EXPANDED_LAYOUT } from "../../../shared/autotile/layouts.ts";
import { expandQuarters } from "../../../shared/autotile/quarters.ts";
import { maskPicture } from "../../../shared/autotile/template.ts";
import { blankPixels, isBlank } from "../../../shared/picture/pixels.ts";
import { painted, sheetIn } from "../../support/sheets.ts";

const BLOCK = { x: 0, y: 0, tileWidth: 2, tileHeight: 2, spacingX: 0, spacingY: 0 };

/** The half tiles, as "x,y", that make up the tile for a mask: NW, NE, SW, SE. */
function piecesOf(layout: string, mask: number) {
  const sheet = expandQuarters(painted(4, 6, (x, y) => [x, y, 0, 255]), { ...BLOCK, layout });
  const frame = EXPANDED_LAYOUT.frames.indexOf(mask);
  return [[0, 0], [1, 0], [0, 1], [1, 1]].map(([x, y]) => {
    const at = ((Math.floor(frame / 12) * 2 + y) * sheet.width + frame % 12 * 2 + x) * 4;
    return sheet.data.subarray(at, at + 2).join();
  }).join(" ");
}

test("each quarter comes from the piece for its three neighbours", () => {
  expect(piecesOf("rpgmaker-a2", 0)).toBe("0,2 3,2 0,5 3,5");
  expect(piecesOf("rpgmaker-a2", 255)).toBe("2,4 1,4 2,3 1,3");
  expect(piecesOf("rpgmaker-a2", 85)).toBe("2,0 3,0 2,1 3,1");
  expect(piecesOf("rpgmaker-a2", 28)).toBe("0,2 1,2 0,3 1,3");
  expect(piecesOf("rpgmaker-wall", 17)).toBe("0,2 3,2 0,1 3,1");
});

test.each([16, 15])("a block with margin and spacing expands to all 47 tiles of %i px", (size) => {
  const shape = { tileWidth: size, tileHeight: size };
  const draw = (kind, mask: number) => maskPicture(kind, mask, shape);
  const block = { ...shape, layout: "rpgmaker-a2", x: 3, y: 3, spacingX: 2, spacingY: 2 };
  const expanded = expandQuarters(sheetIn("rpgmaker-a2", draw, { margin: 3, spacing: 2 }), block);
  expect(expanded.data.join()).toBe(sheetIn(EXPANDED_LAYOUT.id, draw).data.join());
});

test("a block that a smaller sheet has cut off is transparent", () => {
  const block = { ...BLOCK, layout: "rpgmaker-a2", x: 8 };
  const expanded = expandQuarters(painted(4, 6, () => [9, 9, 9, 255]), block);
  expect(isBlank(expanded, { x: 0, y: 0, width: 24, height: 8 })).toBe(true);
});

test("an unknown layout and a vast tile are refused", () => {
  const pixels = blankPixels(4, 6), vast = { tileWidth: 16_384, tileHeight: 16_384 };
  expect(() => expandQuarters(pixels, { ...BLOCK, layout: "a9" })).toThrow('layout "a9"');
  expect(() => expandQuarters(pixels, { ...BLOCK, ...vast, layout: "rpgmaker-a2" }))
    .toThrow("too large");
});
