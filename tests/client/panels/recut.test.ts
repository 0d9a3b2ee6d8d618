import { expect, it } from "vitest";
import { recut } from "../../../client/dialogs/sheet/recut.ts";
import { tilesetFromSheet } from "../../../shared/map/new-tileset.ts";
import { sheetGrid, tilePicture } from "../../../shared/map/tile-geometry.ts";
import { blankPixels } from "../../../shared/picture/pixels.ts";
import { drive } from "../../support/driver.ts";

const cut = (side, options = {}) =>
  tilesetFromSheet("a".repeat(64), blankPixels(96, 96), {
    tileWidth: side,
    tileHeight: side,
    ...options,
  });

function withSheet(side) {
  const { map, editor } = drive("..");
  return { map, editor, old: map.records.tilesets.add({ ...cut(side), id: 77 }) };
}

it("numbers an unused sheet afresh", () => {
  const { map, editor, old } = withSheet(8);
  recut(editor, old, cut(32));
  expect(sheetGrid(map.records.tilesets.get(77))).toEqual({ columns: 3, rows: 3 });
});

it.each([8, 24])("keeps a placed tile on its column and row at %i px", (side) => {
  const { map, editor, old } = withSheet(16), [ground] = map.layers;
  ground.paint([{ x: 0, y: 0 }], { tileset: old, data: 2 * 6 + 1 });
  recut(editor, old, cut(side, { spacing: 1 }));
  const { tileset, data } = ground.tileAt(0, 0);
  expect(tilePicture(tileset, data)).toMatchObject({ x: side + 1, y: 2 * side + 2, width: side });
});

it("expands quarter-tile blocks anew, in the same undo step, or refuses", () => {
  const { map, editor, old } = withSheet(16);
  for (const column of [0, 2]) {
    map.addTerrain({ tileset: old, layout: "rpgmaker-a2", block: { column } });
  }
  const before = map.snapshot();
  expect(() => recut(editor, old, cut(32))).toThrow("needs 2x3 tiles");
  expect(map.snapshot()).toEqual(before);
  recut(editor, old, cut(24, { colourKey: "#ff00ff" }));
  expect(map.terrains.slice(-2).map(({ tileset }) => map.records.tilesets.get(tileset).image))
    .toMatchObject([0, 48].map((x) => ({ colourKey: "#ff00ff", quarters: { x, tileWidth: 24 } })));
  expect(map.tilesets).toHaveLength(before.tilesets.length);
  map.undo();
  expect(map.snapshot()).toEqual(before);
});
