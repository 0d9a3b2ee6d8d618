import { describe, expect, it } from "vitest";
import { compress } from "../../../../shared/formats/gamemaker/tile-data.ts";
import { decodeText, encodeText } from "../../../../shared/formats/text.ts";
import { PINNED } from "../../../../shared/map/cells/cell.ts";
import { cellAt } from "../../../../shared/map/cells/plane.ts";
import { planesOf } from "../../../../shared/map/snapshot.ts";
import { readMutations } from "../../../support/mutations.ts";
import { seededRandom } from "../../../support/random.ts";
import { projectFiles, ROOM, STYLES } from "./project.ts";
import { AUTO_16, AUTO_47, open, patch, read } from "./rooms.ts";
import { shownWord } from "../../../support/text-map.ts";

function randomWords(seed: number, length: number) {
  const next = seededRandom(seed), words = [0];
  while (words.length < length) {
    const word = (next(2) * next(48) | next(2) * next(2 ** 13) << 19) >>> 0;
    words.push(next(2) ? words.at(-1)! : word);
  }
  return words;
}

describe.each(STYLES)("a room of GameMaker %s", (style) => {
  it("keeps all 32 bits of each word, through a live map and into an empty room", async () => {
    for (let seed = 0; seed < 15; seed++) {
      const size = {
        style,
        width: 1 + seed * 3,
        height: 9,
        tileSets: { Rock: { autoTileSets: [AUTO_47] } },
      };
      const words = randomWords(seed, size.width * 9);
      const files = await projectFiles({ ...size, layers: [{ name: "Ground", words }] });
      const map = await open(files), same = await patch(map, files);
      expect(same.text).toBe(decodeText(files.get(ROOM)!));
      expect([same.notes, same.files.size]).toEqual([[], 1]);
      const empty = await projectFiles({ ...size, layers: [{ name: "Ground", tileSet: "Rock" }] });
      expect((await patch(map, empty)).wordsOf("Ground")).toEqual(words);
    }
  });

  it("reads the eight orientations, and gives the same map twice", async () => {
    const words = Array.from({ length: 8 }, (_, turn) => turn << 28 | 5);
    const files = await projectFiles({ style, height: 2, layers: [{ name: "Ground", words }] });
    const [ground] = (await open(files)).layers;
    expect(words.map((_, i) => ground.tileAt(i % 4, i >> 2)?.data)).toEqual(words);
    expect(await read(files)).toEqual(await read(files));
  });

  it("changes only nearby lines for one cell, with CRLF and a byte-order mark kept", async () => {
    const words = randomWords(1, 40 * 40);
    const files = await projectFiles({
      style,
      width: 40,
      height: 40,
      layers: [{ name: "Ground", words }],
    });
    const before = decodeText(files.get(ROOM)!).split("\n");
    files.set(ROOM, encodeText(`\uFEFF${before.join("\r\n")}`));
    const map = await open(files);
    map.layers[0].paint([{ x: 7, y: 9 }], { tileset: map.tilesets[0], data: 47 });
    const { bytes, text, wordsOf } = await patch(map, files);
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(wordsOf("Ground").map((word) => word & 0x7ffff))
      .toEqual(words.with(9 * 40 + 7, 47).map((word) => word & 0x7ffff));
    const changed = text.split("\r\n").filter((line, i) => line !== before[i]);
    expect(changed.length).toBeGreaterThan(0);
    expect(changed.length).toBeLessThanOrEqual(2);
  });

  it("reads instances with their variables", async () => {
    const properties = [{
      propertyId: style === "2.2" ? "guid-lives" : { name: "lives", path: "" },
      value: "3",
    }];
    const object = style === "2.2"
      ? { objId: "guid-objects-oPlayer" }
      : { objectId: { name: "oPlayer", path: "" } };
    const instances = [{
      name: "inst_1",
      x: 5,
      y: 6,
      rotation: 90,
      scaleX: 2,
      properties,
      ...object,
    }];
    const map = await open(
      await projectFiles({ style, layers: [{ name: "Things", instances }] }),
    );
    expect(map.records.objects.all).toMatchObject([{
      ...{ type: "oPlayer", x: 5, y: 6, rotation: -90 },
      properties: [{ name: "image_xscale", value: 2 }, { name: "lives", type: "number", value: 3 }],
    }]);
  });

  it("draws the sprites of an asset layer, and says when one has been moved", async () => {
    const spriteId = style === "2.2"
      ? "guid-sprites-sRock"
      : { name: "sRock", path: "sprites/sRock/sRock.yy" };
    const at = { spriteId, x: 100, y: 50 };
    const part = { resourceType: "GMRGraphic", u0: 8, v0: 0, u1: 4, v1: 4, w: 8, h: 4 };
    const assets = [at, { ...at, scaleX: -2, rotation: 90 }, { ...at, ...part }];
    const files = await projectFiles({ style, layers: [{ name: "Props", assets }] });
    const map = await open(files), objects = map.records.objects.all;
    expect(objects).toMatchObject([
      { shape: "tile", x: 90, y: 60, width: 48, height: 16, data: 0 },
      { x: 110, y: 126, width: 96, rotation: -90, data: 1 << 28 },
      { x: 100, y: 54, width: 8, height: 4, data: 1 << 28 | 1 },
    ]);
    expect(map.tilesets[0].tiles[1].rect).toEqual({ x: 4, y: 0, width: 4, height: 4 });
    expect((await patch(map, files)).notes).toEqual([]);
    map.records.objects.update(objects[0].id, { x: 0 });
    expect((await patch(map, files)).notes.join()).toContain("1 of them new or moved");
  });

  it("never crashes on a damaged room or tile set", async () => {
    const files = await projectFiles({
      style,
      layers: [{ name: "A", instances: [{ name: "i", x: 1 }] }, {
        name: "B",
        words: randomWords(2, 12),
      }],
      tileSets: { Rock: { autoTileSets: [AUTO_16], tilehsep: 0, tile_count: 48 } },
    });
    const [whole] = (await read(files)).maps;
    for (const path of [ROOM, "tilesets/Rock/Rock.yy", "sprites/sRock/sRock.yy"]) {
      const { refused } = await readMutations(files.get(path)!, async (bytes) => {
        const changed = new Map(files).set(path, bytes);
        const result = await read(changed);
        await patch(whole, changed);
        return result;
      }, 120);
      expect(refused).toBeGreaterThan(0);
    }
  });
});

describe("reading a room", () => {
  it("splits runs as GameMaker does", () => {
    expect(compress(Uint32Array.of(0, 0, 0, 5, 6))).toEqual([-3, 0, 2, 5, 6]);
    expect(compress(Uint32Array.of(2 ** 31, 2 ** 31, 1, 2, 2, 3))).toEqual([
      -2,
      -(2 ** 31),
      4,
      1,
      2,
      2,
      3,
    ]);
  });

  it("orders layers by depth, even across folders", async () => {
    const inner = [{ name: "Top", depth: 1, instances: [] }, {
      name: "Low",
      depth: 9,
      instances: [],
    }];
    const { snapshot } = (await read(
      await projectFiles({
        layers: [{ name: "Folder", resourceType: "GMRLayer", layers: inner }, {
          name: "Mid",
          depth: 5,
          assets: [],
        }],
      }),
    )).maps[0];
    expect(snapshot.layers.map(({ name, parent }) => parent ? `-${name}` : name))
      .toEqual(["Folder", "-Low", "Mid", "Folder", "-Top"]);
  });

  it("gives a 47-tile set's cells as terrain, pinned only where the tile would change", async () => {
    const full = 1, island = 47, words = [full, full, full, full, island, full, full, full, full];
    const tileSets = { Rock: { autoTileSets: [AUTO_47, AUTO_16] } };
    const files = await projectFiles({ width: 3, layers: [{ name: "Ground", words }], tileSets });
    const { snapshot } = (await read(files)).maps[0], [layer] = snapshot.layers;
    expect(snapshot.terrains).toMatchObject([
      { name: "Walls", layout: "custom-blob47", outside: "filled" },
      { name: "Shore", layout: "custom-corner16", outside: "empty" },
    ]);
    const cells = words.map((_, i) =>
      cellAt(planesOf(snapshot, layer.id).tiles, i % 3, Math.floor(i / 3))
    );
    expect(cells.every(({ source }) => source === snapshot.terrains[0].id)).toBe(true);
    expect(cells.map(({ flags }) => flags)).toEqual([0, 0, 0, 0, PINNED, 0, 0, 0, 0]);
    expect(shownWord(snapshot, layer, 1, 1)).toBe(island);
  });

  it("starts each tile of an animation at its own frame", async () => {
    const tileSets = {
      Rock: { tileAnimationFrames: [{ frames: [4, 5] }], tileAnimationSpeed: 10 },
    };
    const map = await open(
      await projectFiles({ layers: [{ name: "A", tileSet: "Rock" }], tileSets }),
    );
    expect(map.tilesets[0].tiles[1].animation).toEqual([{ tile: 5, duration: 100 }, {
      tile: 4,
      duration: 100,
    }]);
  });

  it("names a missing tile set, and still gives the room back as it was", async () => {
    const files = await projectFiles({
      layers: [{ name: "A", words: randomWords(3, 12) }],
      tileSets: {},
    });
    const { maps, notes } = await read(files);
    expect(notes.join()).toContain("The tile set Rock is missing");
    expect(maps[0].snapshot.settings).toMatchObject({
      tileWidth: 4,
      bounds: { width: 4, height: 3 },
    });
    expect((await patch(maps[0], files)).bytes).toEqual(files.get(ROOM));
  });

  it.each([
    [/"SerialiseWidth": 4/, '"SerialiseWidth": 4000000000', /A is 4000000000x3 cells/],
    [/-12,0/, "-2000000000,0", /not 4x3 cells/],
    [/"TileDataFormat": 1/, '"TileDataFormat": 2', /format 2/],
    [/GMRoom/, "GMSprite", /GMSprite, not a room/],
    [/"roomSettings"[^]*/, "", /cut short/],
  ])("refuses %s as %s", async (from, to, message) => {
    const files = await projectFiles({ layers: [{ name: "A", tileSet: "Rock" }] });
    files.set(ROOM, encodeText(decodeText(files.get(ROOM)!).replace(from, to)));
    await expect(read(files)).rejects.toThrow(message);
  });

  it("sizes, and fills, a layer that was never painted and so has no cells", async () => {
    const tiles = { SerialiseWidth: 0, SerialiseHeight: 0, TileSerialiseData: [] };
    const tilesetId = { name: "Rock", path: "tilesets/Rock/Rock.yy" };
    const files = await projectFiles({
      layers: [{ name: "Top", words: Array(12).fill(1) }, { name: "Bare", tiles, tilesetId }],
    });
    const alone = await open(new Map([[ROOM, files.get(ROOM)!]]));
    expect(alone.settings.bounds).toMatchObject({ width: 4, height: 3 });

    const map = await open(files);
    map.layers[0].paint([{ x: 1, y: 0 }], { tileset: map.tilesets[0], data: 7 });
    const { wordsOf, notes } = await patch(map, files);
    expect(wordsOf("Bare")).toEqual(Array(12).fill(0).with(1, 7));
    expect(notes).toEqual([]);
  });

  it("refuses a few runs that stand for too many cells", async () => {
    const files = await projectFiles({ layers: Array(3).fill({ name: "A", tileSet: "Rock" }) });
    const text = decodeText(files.get(ROOM)!).replace(
      /(Serialise(Width|Height)": )\d/g,
      "$1" + "8192",
    );
    files.set(ROOM, encodeText(text.replaceAll("-12,0", `-${8192 ** 2},0`)));
    await expect(read(files)).rejects.toThrow(/201326592 cells in all/);
  });

  it("takes a large room there and back", async () => {
    const words = randomWords(4, 512 * 512), size = { width: 512, height: 512 };
    const { maps } = await read(await projectFiles({ ...size, layers: [{ name: "A", words }] }));
    const empty = await projectFiles({ ...size, layers: [{ name: "A", tileSet: "Rock" }] });
    expect((await patch(maps[0], empty)).wordsOf("A").join()).toBe(words.join());
  });
});
