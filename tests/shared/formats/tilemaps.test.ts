import { describe, expect, it } from "vitest";
import { paintedBits, solidCells, solidTiles } from "../../../shared/formats/cell-data.ts";
import { originOf } from "../../../shared/formats/origin.ts";
import { gameSheet } from "../../../shared/formats/sheets.ts";
import { type TilemapOptions, tilemapsOf } from "../../../shared/formats/tilemaps.ts";
import { FLIP, MIRROR } from "../../../shared/map/cells/cell.ts";
import { tileIdAt } from "../../../shared/map/tile-geometry.ts";
import type { TileMap } from "../../../shared/map/tile-map.ts";
import { decodePng } from "../../../shared/picture/png.ts";
import { randomMap, sheetMap, sheetPng, SOLID_BIT } from "../../support/export-samples.ts";
import { cellsOf } from "../../support/text-map.ts";

const tilemaps = (map: TileMap, options?: TilemapOptions) =>
  tilemapsOf(map.view, map.view.layers[0], options);
const words = (map: TileMap, options?: TilemapOptions) =>
  tilemaps(map, options).map((tilemap) => [...tilemap.words]);
const at = (x: number, y = 0) => [{ x, y }];

describe("tilemaps", () => {
  it("puts a blank tile before a real frame 0, unless the tileset keeps its numbers", async () => {
    const { map, ground, tileset, rock } = await sheetMap(2, 2);
    ground.paint(cellsOf("#.\n#."), rock);
    expect(words(map)).toEqual([[3, 0, 1, 0]]);
    map.records.tilesets.update(tileset.id, { keepsNumbers: true });
    expect(words(map)).toEqual([[2, 0, 0, 0]]);
  });

  it("gives each cell what the editor resolves, wherever the bounds lie", async () => {
    for (let seed = 0; seed < 10; seed++) {
      const { map, ground } = await randomMap(seed), { x, y, width } = map.settings.bounds!;
      const [found] = words(map, { raw: true });
      expect(found).toEqual(found.map((_, cell) => {
        const tile = ground.tileAt(x + cell % width, y + Math.floor(cell / width));
        return tile ? tile.data + 1 : 0;
      }));
    }
  });

  it("keeps user bits and spare index bits only when raw", async () => {
    const { map, ground, tileset } = await sheetMap(2, 1);
    ground.update({ mask: (0xff | MIRROR) >>> 0 });
    ground.paint(at(0), { tileset, data: 0x305 | MIRROR | FLIP });
    ground.paintBits(cellsOf("##"), SOLID_BIT, true);
    expect(words(map, { raw: true })).toEqual([[0x306 | MIRROR | FLIP | SOLID_BIT, SOLID_BIT]]);
    expect(words(map)).toEqual([[6 | MIRROR, 0]]);
    expect([...paintedBits(map.view, ground.record)!]).toEqual([SOLID_BIT, SOLID_BIT]);
  });

  it("counts the tiles whose number a narrow mask would hide", async () => {
    const { map, ground, tileset } = await sheetMap(2, 1);
    ground.update({ mask: 0xf });
    ground.paint(at(0), { tileset, data: 15 });
    expect(tilemaps(map, { raw: true })[0].misfits).toBe(1);
  });

  it("splits a layer by tileset, or mixes them in a target's numbering", async () => {
    const { map, ground, tileset } = await sheetMap(2, 1);
    const other = await map.addTileset(await sheetPng(9), {
      name: "Other",
      tileWidth: 4,
      tileHeight: 4,
    });
    ground.paint(at(0), { tileset: other, data: 4 });
    ground.paint(at(1), { tileset, data: 4 });
    expect(words(map)).toEqual([[0, 5], [5, 0]]);
    expect(tilemaps(map).map(({ name }) => name)).toEqual(["Ground", "Ground (Other)"]);
    const number = (from: { id: number }, id: number) => id + (from.id === other.id ? 100 : 1);
    expect(words(map, { mixed: true, number })).toEqual([[104, 5]]);
  });

  it("draws a corner terrain half a cell off, across a chunk's edge too", async () => {
    const { map, ground, tileset } = await sheetMap();
    map.updateSettings({ bounds: { x: 31, y: 31, width: 1, height: 1 } });
    ground.update({ offsetX: 10 });
    ground.paint(at(31, 31), map.addTerrain({ tileset, layout: "corner16-binary" }));
    expect(words(map)).toEqual([[0], [9, 5, 3, 2]]);
    expect(tilemaps(map)[1]).toMatchObject({ width: 2, shiftX: -2, shiftY: -2, offsetX: 8 });
  });

  it("covers the bounds with a layer's own cells", async () => {
    const { map, ground } = await sheetMap();
    map.updateSettings({ bounds: { x: -1, y: 0, width: 4, height: 2 } });
    ground.update({ cellWidth: 8, cellHeight: 8 });
    expect(tilemaps(map)[0]).toMatchObject({ width: 3, height: 1, shiftX: -4, shiftY: 0 });
  });

  it("finds solid cells, also of a terrain without art", async () => {
    const { map, ground, tileset, rock } = await sheetMap(4, 1);
    map.records.tilesets.update(tileset.id, { tiles: [{ id: 47, solid: true }] });
    ground.paint(at(0), map.addTerrain({ tileset: null, solid: true }));
    ground.paint(at(1), rock);
    ground.paint(at(2), { tileset, data: 47 });
    expect([...solidCells(map.view, ground.record)!]).toEqual([1, 0, 1, 0]);
    map.updateTerrain(rock, { solid: true });
    expect(solidTiles(map.view, map.tilesets[0]).size).toBe(48);
  });
});

it("does not make a solid corner terrain's bare ground solid", async () => {
  const { map, tileset } = await sheetMap();
  map.addTerrain({ tileset, layout: "corner16-binary", solid: true });
  const solid = solidTiles(map.view, tileset);
  expect([solid.has(0), solid.size]).toEqual([false, 15]);
});

describe("the origin", () => {
  it.each(
    [
      ["orthogonal", { x: -96, y: 48 }, "even"],
      ["isometric", { x: -48, y: 48 }, "even"],
      ["staggered", { x: -96, y: 24 }, "even"],
    ] as const,
  )("moves objects and the stagger on an %s map", async (orientation, object, staggerIndex) => {
    const { map } = await sheetMap(), bounds = { x: -3, y: 3, width: 1, height: 1 };
    map.updateSettings({ orientation, tileWidth: 32, tileHeight: 16, bounds });
    expect(originOf(map.view)).toMatchObject({ object, staggerIndex });
  });
});

describe("a game's sheet", () => {
  it("has each tile at its number, also after the sheet has grown", async () => {
    const { map, tileset } = await sheetMap();
    const grown = await map.replaceImage(tileset, await sheetPng(0, 14, 5));
    const sheet = await gameSheet(grown, (await map.whole()).images);
    const { data, width } = await decodePng(sheet.png!);
    const corner = (number: number) => {
      const start = (Math.floor(number / sheet.columns) * width + number % sheet.columns) * 16;
      return [...data.subarray(start, start + 4)];
    };
    expect(corner(0)).toEqual([0, 0, 0, 0]);
    for (const [column, row] of [[0, 0], [11, 3], [13, 0], [5, 4]]) {
      expect(corner(tileIdAt(grown, column, row) + 1)).toEqual([column * 16, row * 16, 0, 255]);
    }
  });

  it("is the artist's own file where that already fits", async () => {
    const { map, tileset } = await sheetMap();
    const sheet = await gameSheet({ ...tileset, keepsNumbers: true }, (await map.whole()).images);
    expect(sheet).toMatchObject({ path: "sheet.png", png: await sheetPng(), count: 48 });
  });
});
