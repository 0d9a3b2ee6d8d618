import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checked } from "../../../shared/map/records/record.ts";
import { tileset as schema } from "../../../shared/map/records/schemas.ts";
import {
  cutGrid,
  grownGrids,
  sheetGrid,
  tileIdAt,
  tileIdLimit,
  tilePicture,
  tilePlace,
} from "../../../shared/map/tile-geometry.ts";
import { blankPixels } from "../../../shared/picture/pixels.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { meaning } from "../../support/peers.ts";
import { cellsOf, plainMap } from "../../support/text-map.ts";

function opaque(width, height) {
  const pixels = blankPixels(width, height);
  pixels.data.fill(255);
  return encodePng(pixels);
}

test("a short last column is dropped", () => {
  const cut = { tileWidth: 16, tileHeight: 16, originX: 0, originY: 0, spacingX: 1, spacingY: 1 };
  expect(cutGrid(cut, { width: 356, height: 339 })).toEqual({ columns: 21, rows: 20 });
  expect(cutGrid(cut, { width: 355, height: 338 })).toEqual({ columns: 20, rows: 19 });
});

test("however a sheet grows and shrinks, each id keeps its place, and ids have no gaps", async () => {
  const size = fc.record({
    columns: fc.integer({ min: 1, max: 7 }),
    rows: fc.integer({ min: 1, max: 7 }),
  });
  await fc.assert(fc.property(fc.array(size, { minLength: 1 }), (sizes) => {
    let tileset = checked(schema, { id: 1 }, "the tileset"), places = [];
    for (const next of sizes) {
      tileset = { ...tileset, grids: grownGrids(tileset, next) };
      const now = Array.from({ length: tileIdLimit(tileset) }, (_, id) => tilePlace(tileset, id));
      expect(now.slice(0, places.length)).toEqual(places);
      expect(now.map(({ column, row }) => tileIdAt(tileset, column, row))).toEqual([...now.keys()]);
      expect(now).toHaveLength(sheetGrid(tileset).columns * sheetGrid(tileset).rows);
      places = now;
    }
  }));
});

test("a wider sheet keeps every tile and terrain on the same picture, and touches no cell", async () => {
  const { map, ground } = plainMap();
  const tileset = await map.addTileset(await opaque(32, 32), { tileWidth: 8, tileHeight: 8 });
  ground.paint(cellsOf("#.\n#."), map.addTerrain({ tileset, layout: "edge16-binary" }));
  ground.paint(cellsOf(".#"), { tileset, data: 9 });
  const pictures = () =>
    cellsOf("##\n#.").map(({ x, y }) => ground.tileAt(x, y))
      .map(({ tileset, data }) => tilePicture(tileset, data)).map(({ x, y }) => [x, y]);
  const { cells } = meaning(map);
  expect(pictures()).toEqual([[0, 8], [8, 16], [8, 0]]);
  expect(tileIdLimit(await map.replaceImage(tileset, await opaque(160, 40)))).toBe(100);
  expect(pictures()).toEqual([[0, 8], [8, 16], [8, 0]]);
  expect(meaning(map).cells).toEqual(cells);
});

test("a quarter-tile block becomes whole tiles, which follow the sheet", async () => {
  const { map, ground } = plainMap();
  const tileset = await map.addTileset(await opaque(32, 24), { tileWidth: 8, tileHeight: 8 });
  ground.paint(
    cellsOf("#"),
    map.addTerrain({ tileset, layout: "rpgmaker-a2", block: { column: 2 } }),
  );
  const { image } = await map.replaceImage(tileset, await opaque(64, 24));
  expect(ground.tileAt(0, 0)).toMatchObject({
    data: 47,
    tileset: { image: { hash: image.hash, width: 96, height: 32, quarters: { x: 16, y: 0 } } },
  });
  expect(() => map.addTerrain({ tileset, layout: "rpgmaker-a2", block: { row: 1 } }))
    .toThrow(/needs 2x3 tiles/);
});

test("a tileset keeps its numbers only if its first tile is blank", async () => {
  const { map } = plainMap(), cut = { tileWidth: 8, tileHeight: 8 }, png = await opaque(16, 8);
  expect((await map.addTileset(png, cut)).keepsNumbers).toBe(false);
  expect((await map.addTileset(png, { ...cut, colourKey: "#ffffff" })).keepsNumbers).toBe(true);
});

test("a file that is no PNG, or too small for a tile, is refused and changes nothing", async () => {
  const { map, tileset } = plainMap(),
    before = meaning(map),
    cut = { tileWidth: 16, tileHeight: 16 };
  await expect(map.addTileset(new TextEncoder().encode("GIF89a"), cut)).rejects.toThrow(/PNG/);
  await expect(map.addTileset(await opaque(8, 8), cut)).rejects.toThrow(/No whole 16x16 tile/);
  await expect(map.replaceImage(tileset, await opaque(8, 8))).rejects.toThrow(/No whole 16x16/);
  expect(meaning(map)).toEqual(before);
});
