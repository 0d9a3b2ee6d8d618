import { zlibSync } from "fflate";
import { describe, expect, it } from "vitest";
import { decodeAseprite } from "../../../../shared/formats/ldtk/aseprite.ts";
import ldtk from "../../../../shared/formats/ldtk/ldtk.ts";
import { sourceOf } from "../../../../shared/formats/sources.ts";
import { encodeText } from "../../../../shared/formats/text.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { blankPixels } from "../../../../shared/picture/pixels.ts";
import { decodePng } from "../../../../shared/picture/png.ts";
import { rasterize } from "../../../../shared/picture/rasterize.ts";
import { readMap } from "../../../../shared/mod.ts";
import { readMutations } from "../../../support/mutations.ts";
import { numberedSheet, SIDE } from "../../../support/numbered-sheet.ts";
import { seededRandom } from "../../../support/random.ts";
import { draw, picture } from "../../../support/text-map.ts";

const sheet = await numberedSheet(4, 2);
const tileset = {
  uid: 1,
  identifier: "Rock",
  relPath: "art\\é.png",
  pxWid: 16,
  pxHei: 8,
  tileGridSize: SIDE,
};
const layer = (name: string, type: string, fields = {}) => ({
  ...{ __identifier: name, __type: type, __cWid: 3, __cHei: 2, __gridSize: SIDE },
  ...{ __tilesetDefUid: 1, layerDefUid: 2, ...fields },
});
const level = (layerInstances: object[] | null, fields = {}) => (
  { identifier: "One", pxWid: 3 * SIDE, pxHei: 2 * SIDE, layerInstances, ...fields }
);
const project = (levels: object[], defs = {}) => (
  { defaultGridSize: SIDE, defs: { tilesets: [tileset], ...defs }, levels }
);
const tile = (x: number, y: number, id: number, f = 0) => (
  { px: [x, y], src: [id % 4 * SIDE, (id >> 2) * SIDE], f }
);
const jsonOf = (value: object) => encodeText(JSON.stringify(value));

function read(json: object, files: Record<string, Uint8Array> = { "art/é.png": sheet }) {
  const all = { "w.ldtk": json instanceof Uint8Array ? json : jsonOf(json), ...files };
  return ldtk.read!("w.ldtk", sourceOf(new Map(Object.entries(all))), {});
}
const open = async (json: object) => TileMap.from((await read(json)).maps[0]);

describe("LDtk", () => {
  it("draws stacked, flipped, off-grid and outside tiles as LDtk does", async () => {
    const from = await decodePng(sheet);
    for (let seed = 0; seed < 30; seed++) {
      const next = seededRandom(seed), wanted = blankPixels(3 * SIDE, 2 * SIDE);
      const place = (cells: number) =>
        (next(cells + 1) - next(2)) * SIDE + (next(4) ? 0 : next(SIDE));
      const autoLayerTiles = Array.from(
        { length: 25 },
        () => tile(place(3), place(2), next(8), next(4)),
      );
      for (const { px, src, f } of autoLayerTiles) {
        for (let at = 0; at < SIDE * SIDE; at++) {
          const dx = at % SIDE, dy = Math.floor(at / SIDE), x = px[0] + dx, y = px[1] + dy;
          if (x < 0 || y < 0 || x >= wanted.width || y >= wanted.height) continue;
          const start =
            ((src[1] + (f & 2 ? SIDE - 1 - dy : dy)) * 16 + src[0] + (f & 1 ? SIDE - 1 - dx : dx)) *
            4;
          wanted.data.set(from.data.subarray(start, start + 4), (y * wanted.width + x) * 4);
        }
      }
      const [whole] =
        (await read(project([level([layer("A", "AutoLayer", { autoLayerTiles })])]))).maps;
      const box = { x: 0, y: 0, width: wanted.width, height: wanted.height };
      expect((await rasterize(whole, { box })).data).toEqual(wanted.data);
    }
  });

  it("makes a group of a stack, and a layer for each opacity", async () => {
    const gridTiles = [
      tile(0, 0, 0, 2),
      tile(0, 0, 1),
      { ...tile(0, 0, 2), a: 0.5 },
      tile(1, 0, 3),
    ];
    const { snapshot } =
      (await read(project([level([layer("A", "Tiles", { gridTiles })])]))).maps[0];
    expect(snapshot.layers.map(({ name, kind, opacity }) => `${name}: ${kind} ${opacity}`))
      .toEqual(["A: group 1", "A: tile 1", "A 2: tile 1", "A 3: tile 0.5", "A off grid: object 1"]);
    expect(TileMap.from({ snapshot, images: new Map() }).layers[1].tileAt(0, 0)?.data).toBe(
      1 << 29,
    );
  });

  it("gives IntGrid values as named terrains without art", async () => {
    const intGridValues = [{ value: 1, identifier: "wall", color: "#102030" }, {
      value: 5,
      identifier: null,
    }];
    const map = await open(project(
      [level([layer("Hits", "IntGrid", { intGridCsv: [1, 0, 5, 1, 1, 0] })])],
      { layers: [{ uid: 2, identifier: "Hits", intGridValues }] },
    ));
    expect(draw(map)).toBe(picture("w.H\nww."));
    expect(map.terrains).toMatchObject([
      { name: "wall", tileset: 0, colour: "#102030" },
      { name: "Hits 5", properties: [{ name: "value", value: 5 }] },
    ]);
  });

  it("reads the listed IntGrid values of old projects", async () => {
    const intGrid = [{ coordId: 4, v: 0 }];
    expect(draw(await open(project([level([layer("Hits", "IntGrid", { intGrid })])])))).toBe(
      "...\n.H.",
    );
  });

  it("gives entities with their fields, and a type for each definition", async () => {
    const fields: [string, unknown, string][] = [
      ["Int", 3, "number"],
      ["Int", null, "other"],
      ["String", "<b>", "text"],
      ["Color", "#FF0000", "colour"],
      ["LocalEnum.Item", "Key", "enum"],
      ["Array<Point>", [{ cx: 1, cy: 2 }], "other"],
      ["EntityRef", { entityIid: "elsewhere" }, "other"],
    ];
    const fieldInstances = [...fields, ["EntityRef", { entityIid: "b" }]]
      .map(([__type, __value], i) => ({ __identifier: `f${i}`, __type, __value }));
    const door = { __identifier: "Door", px: [10, 10], __pivot: [0.5, 1], width: 4, height: 8 };
    const entityInstances = [{ ...door, iid: "a", fieldInstances }, { ...door, iid: "b" }];
    const fieldDefs = [{ identifier: "f0", __type: "Int", defaultOverride: { params: [9] } }];
    const { snapshot } =
      (await read(project([level([layer("Things", "Entities", { entityInstances })])], {
        entities: [{ identifier: "Door", width: 4, height: 8, fieldDefs }],
        enums: [{ identifier: "Item", values: [{ id: "Key" }, { id: "Gem" }] }],
      }))).maps[0];
    const [first, second] = snapshot.objects;
    expect(first).toMatchObject({ type: "Door", x: 8, y: 2, width: 4, height: 8 });
    expect(first.properties).toMatchObject([
      ...fields.map(([, value, type]) => ({ value, type })),
      { type: "object", value: second.id },
    ]);
    expect(first.properties[4].options).toEqual(["Key", "Gem"]);
    expect(snapshot.objectTypes).toMatchObject([{ name: "Door", properties: [{ value: 9 }] }]);
  });

  it("finds tiles by their place in a sheet whose last column is short", async () => {
    const gridTiles = [{ px: [0, 0], src: [0, 5] }, { px: [5, 0], src: [15, 0] }];
    const map = await open(project(
      [level([layer("A", "Tiles", { gridTiles, __gridSize: 5 })])],
      { tilesets: [{ ...tileset, tileGridSize: 5 }] },
    ));
    expect(map.tilesets[1].tiles.map(({ rect }) => rect))
      .toEqual([{ x: 0, y: 5, width: 5, height: 3 }, { x: 15, y: 0, width: 1, height: 5 }]);
    expect(map.records.objects.all).toHaveLength(2);
  });

  it("reads worlds and level files, with one id for a shared tileset", async () => {
    const outside = (file: string) => level(null, { externalRelPath: file });
    const worlds = [
      { identifier: "A", levels: [level([])] },
      { identifier: "B", levels: [outside("w/1.ldtkl"), outside("w/2.ldtkl")] },
    ];
    const files = { "w/1.ldtkl": jsonOf(level([layer("Far", "Tiles")])) };
    const { maps, notes } = await read({ ...project([]), worlds }, files);
    expect(maps.map(({ snapshot }) => snapshot.settings.name)).toEqual(["A_One", "B_One"]);
    expect(maps[1].snapshot.layers[0].name).toBe("Far");
    expect(maps[0].snapshot.tilesets).toEqual(maps[1].snapshot.tilesets);
    expect(notes.join()).toMatch(/art\/é.png is missing.*w\/2.ldtkl is missing/);
    expect((await read({ ...project([]), worlds }, files)).maps).toEqual(maps);
  });

  it("scales and crops a background", async () => {
    const __bgPos = { topLeftPx: [1, 0], scale: [2, 2], cropRect: [4, 0, 4, 4] };
    const [whole] = (await read(project([level([], { bgRelPath: "art/é.png", __bgPos })]))).maps;
    const [{ image, offsetX }] = whole.snapshot.layers;
    const { width, data } = await decodePng(whole.images.get(image!.hash!)!);
    expect([offsetX, width, data[0], data[7 * 4]]).toEqual([1, 8, 2, 2]);
  });

  it("takes a large level", async () => {
    const side = 300, size = { __cWid: side, __cHei: side };
    const gridTiles = Array.from(
      { length: side ** 2 },
      (_, i) => tile(i % side * SIDE, Math.floor(i / side) * SIDE, i % 8),
    );
    const map = await open(
      project([level([layer("A", "Tiles", { gridTiles, ...size })], { pxWid: 1200, pxHei: 1200 })]),
    );
    expect(map.layers[0].tileAt(299, 299)?.data).toBe(7);
  });

  it("refuses bad input with its cause", async () => {
    await expect(read(level([]))).rejects.toThrow(/Open the project's .ldtk/);
    await expect(read(project([]))).rejects.toThrow(/no levels/);
    await expect(read(project([level([layer("A", "IntGrid", { __cWid: 1e9 })])]))).rejects.toThrow(
      /1000000000x2/,
    );
    await expect(read(project([level([layer("A", "IntGrid", { intGridCsv: [1] })])]))).rejects
      .toThrow(/3x2 cells, but/);
  });

  it("reads a project saved as .json", async () => {
    const bytes = jsonOf({ jsonVersion: "1.5.3", ...project([level([layer("A", "Tiles")])]) });
    const map = await readMap({ "w.json": bytes, "art/é.png": sheet });
    expect(map.layers.map(({ name }) => name)).toEqual(["A"]);
  });

  it("never crashes on a damaged project", async () => {
    const __bgPos = { topLeftPx: [1, 0], scale: [2, 2], cropRect: [4, 0, 4, 4] };
    const bytes = jsonOf(project([level([
      layer("A", "IntGrid", {
        intGridCsv: [1, 0, 0, 0, 0, 2],
        autoLayerTiles: [tile(0, 0, 1), tile(1, 1, 2)],
      }),
      layer("B", "Entities", { entityInstances: [{ __identifier: "E", px: [1, 1], iid: "a" }] }),
    ], { bgRelPath: "art/é.png", __bgPos })]));
    expect((await readMutations(bytes, read, 600)).refused).toBeGreaterThan(0);
  });
});

describe("an Aseprite sheet", () => {
  const words = (...values: number[]) => values.flatMap((n) => [n & 255, n >> 8]);
  const chunk = (type: number, body: number[]) => [...words(body.length + 6, 0, type), ...body];
  const layerChunk = (flags: number) =>
    chunk(0x2004, [...words(flags, 0, 0, 0, 0, 0), 255, 0, 0, 0, 0, 0]);
  const cel = (layer: number, x: number, pixel: number[]) =>
    chunk(0x2005, [
      ...words(layer, x, 0),
      255,
      ...words(2),
      ...Array(7).fill(0),
      ...words(1, 1),
      ...zlibSync(Uint8Array.from(pixel)),
    ]);

  /** Two pixels: the first from a visible layer, and the second from a hidden one. */
  function sprite(pixel: number[]) {
    const palette = chunk(0x2019, [...words(2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0), 9, 8, 7, 255]);
    const chunks = [palette, layerChunk(1), layerChunk(0), cel(0, 0, pixel), cel(1, 1, pixel)]
      .flat();
    const bytes = new Uint8Array(144 + chunks.length);
    bytes.set(words(bytes.length, 0, 0xa5e0, 1, 2, 1, pixel.length * 8, 1));
    bytes.set(words(16 + chunks.length), 128);
    bytes.set(chunks, 144);
    return bytes;
  }

  it.each([
    [[1, 2, 3, 128], [1, 2, 3, 128]],
    [[50, 255], [50, 50, 50, 255]],
    [[1], [9, 8, 7, 255]],
    [[0], [0, 0, 0, 0]],
  ])("draws the pixel %j of its visible layers", (pixel, rgba) => {
    expect([...decodeAseprite(sprite(pixel)).data]).toEqual([...rgba, 0, 0, 0, 0]);
  });

  it("comes in as a PNG, or is named if it cannot be drawn", async () => {
    const json = project([level([])], {
      tilesets: [{ ...tileset, relPath: "a.ASE", tileGridSize: 1 }],
    });
    const whole = await read(json, { "a.ASE": sprite([1]) });
    expect(whole.maps[0].snapshot.tilesets[0].image).toMatchObject({ path: "a.png", width: 2 });
    const cut = await read(json, { "a.ASE": sprite([1]).subarray(0, 150) });
    expect(cut.notes[0]).toBe("a.ASE cannot be drawn, as it is cut short.");
  });
});
