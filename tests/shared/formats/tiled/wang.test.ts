import { describe, expect, it } from "vitest";
import { masksOf } from "../../../../shared/autotile/masks.ts";
import { PINNED, PREFERRED } from "../../../../shared/map/cells/cell.ts";
import { cellAt } from "../../../../shared/map/cells/plane.ts";
import { planesOf, type Snapshot } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { rasterize } from "../../../../shared/picture/rasterize.ts";
import { cellsOf, draw, picture, shownWord } from "../../../support/text-map.ts";
import { again, image, layer, read, tileset, tmx, write } from "./fixtures.ts";

function wangSet(type: string, colours: string[], wangids: number[][]) {
  return `<wangsets><wangset name="Set" type="${type}">
    ${colours.map((name) => `<wangcolor name="${name}" color="#336699"/>`).join("")}
    ${wangids.map((wangid, id) => `<wangtile tileid="${id}" wangid="${wangid}"/>`).join("")}
  </wangset></wangsets>`;
}

const around = (colourAt: (place: number) => number) =>
  Array.from({ length: 8 }, (_, at) => colourAt(at));
const edges = (mask: number, on = 1, off = 0) =>
  around((at) => at % 2 ? 0 : mask >> at / 2 & 1 ? on : off);
const corners = (mask: number, on: number, off: number) =>
  around((at) => at % 2 ? mask >> (at >> 1) & 1 ? on : off : 0);

async function readWith(body: string, ids: number[]) {
  const cells = layer(ids.map((id) => id + 1).join());
  const found = await read({
    "a.tmx": tmx(tileset(body) + cells, { width: ids.length, height: 1 }),
  });
  const shown = ids.map((_, x) => shownWord(found.map, found.map.layers[0], x, 0));
  expect(shown).toEqual(ids);
  return { ...found, drawing: draw(TileMap.from(found.whole)) };
}

const flagsAt = (map: Snapshot, x: number) =>
  cellAt(planesOf(map, map.layers[0].id).tiles, x, 0).flags;

describe("Wang sets coming in", () => {
  it("pins a tile that does not fit, and prefers a variant that does", async () => {
    const set = wangSet("edge", ["Road"], [
      ...masksOf("edge16").map((mask) => edges(mask)),
      edges(10),
    ]);
    const { map, drawing } = await readWith(set, [2, 16, 8, 40, 15]);
    expect(drawing).toBe("RRR.R");
    expect([0, 1, 4].map((x) => flagsAt(map, x))).toEqual([0, PREFERRED, PINNED]);
  });

  it("leaves the ground of a two-colour set as tiles", async () => {
    const set = wangSet(
      "edge",
      ["Grass", "Path"],
      masksOf("edge16").map((mask) => edges(mask, 2, 1)),
    );
    const { drawing, map } = await readWith(set, [0, 0, 2, 8, 0]);
    expect(drawing).toBe("..PP.");
    expect(map.terrains.map(({ name }) => name)).toEqual(["Grass on Path", "Path on Grass"]);
  });

  it("finds the one blob in a two-colour mixed set", async () => {
    const masks = masksOf("blob47");
    const set = wangSet(
      "mixed",
      ["Sea", "Land"],
      masks.map((mask) => around((at) => 1 + (mask >> at & 1))),
    );
    const { map, drawing } = await readWith(set, [0, masks.indexOf(255)]);
    expect(map.terrains).toMatchObject([{ name: "Land on Sea", layout: "custom-blob47" }]);
    expect(map.terrains[0].cases).toHaveLength(47);
    expect(drawing).toBe(".L");
  });

  it("gives a corner terrain for each complete pair, and leaves the cells as tiles", async () => {
    const pair = (on: number) => masksOf("corner16").map((mask) => corners(mask, on, 1));
    const set = wangSet("corner", ["Sand", "Brick", "Ice"], [...pair(2), ...pair(3).slice(0, 9)]);
    const { map, drawing } = await readWith(set, [15, 3]);
    expect(map.terrains).toMatchObject([{ name: "Brick on Sand", layout: "custom-corner16" }]);
    // Tile 1 has only its top-right corner.
    expect(map.terrains[0].cases.find(({ mask }) => mask === 2)!.variants).toMatchObject([{
      data: 1,
    }]);
    expect(drawing).toBe("..");
  });

  it("reads the terrains and hexadecimal Wang ids of old files", async () => {
    const tiles = masksOf("corner16").map((mask) =>
      `<tile id="${mask}" terrain="${[1, 2, 4, 8].map((bit) => mask & bit ? 0 : "")}"/>`
    );
    const old = `<terraintypes><terrain name="Mud" tile="15"/></terraintypes>${tiles.join("")}
      <wangsets><wangset name="Rails"><wangedgecolor name="Rail" color="#ff0000"/>
      <wangtile tileid="20" wangid="0x100"/><wangtile tileid="21" wangid="0x1000000"/>
      </wangset></wangsets>`;
    const { map, drawing } = await readWith(old, [20, 21, 15]);
    expect(drawing).toBe("RR.");
    expect(map.terrains[0].cases.every(({ mask, variants }) => variants[0].data === mask)).toBe(
      true,
    );
  });

  it("fills missing cases with the turns that the tileset allows", async () => {
    const body = '<transformations rotate="1"/>' + wangSet("edge", ["Road"], [edges(1), edges(5)]);
    const { map } = await readWith(body, [0]);
    expect(map.terrains[0].cases.map(({ mask }) => mask)).toEqual([1, 2, 4, 5, 8, 10]);
    expect(map.terrains[0].cases[1].variants[0].data >>> 28).toBe(4);
  });
});

describe.each(["a.tmx", "a.tmj"])("terrains through %s", (name) => {
  const drawing = `
    ###..
    ###.#
    .#...`;

  async function painted(layout: string) {
    const map = new TileMap();
    map.updateSettings({
      tileWidth: 4,
      tileHeight: 4,
      bounds: { x: 0, y: 0, width: 5, height: 3 },
    });
    const tileset = await map.addTileset(await image(48, 16), { tileWidth: 4, tileHeight: 4 });
    const terrain = map.addTerrain({ name: "#", tileset, layout, solid: true });
    map.addLayer({ name: "Ground" }).paint(cellsOf(drawing), terrain);
    return await map.whole();
  }

  it.each(["nocturne47", "edge16-godot"])("%s comes back as the same terrain", async (layout) => {
    const { whole, map } = await again(await painted(layout), name);
    expect(draw(TileMap.from(whole))).toBe(picture(drawing));
    expect(map.terrains).toMatchObject([{ name: "#", solid: true, outside: "empty" }]);
    expect([0, 1, 2].map((x) => flagsAt(map, x))).toEqual([0, 0, 0]);
  });

  it("a corner terrain keeps its picture, up to the map's far edges", async () => {
    const before = await painted("dual-grid16"), { whole, map } = await again(before, name);
    const box = { x: 0, y: 0, width: 20, height: 12 };
    expect(await rasterize(whole, { box })).toEqual(await rasterize(before, { box }));
    expect(map.terrains).toMatchObject([{ layout: "custom-corner16" }]);
  });

  it("a renamed terrain replaces its set", async () => {
    const map = TileMap.from((await again(await painted("nocturne47"), name)).whole);
    map.updateTerrain(map.terrains[0], { name: "Rock" });
    const { tilesets } = JSON.parse((await write(await map.whole(), "b.tmj")).text());
    expect(tilesets[0].wangsets).toMatchObject([{ name: "Rock", type: "mixed" }]);
  });
});
