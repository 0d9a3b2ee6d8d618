import { describe, expect, it } from "vitest";
import { findLayout } from "../../../../shared/autotile/layouts.ts";
import { resolveCell } from "../../../../shared/autotile/resolve.ts";
import csv from "../../../../shared/formats/csv/csv.ts";
import type { Files } from "../../../../shared/formats/format.ts";
import gamemaker from "../../../../shared/formats/gamemaker/gamemaker.ts";
import { parseRoom } from "../../../../shared/formats/gamemaker/room.ts";
import { compress, decodeTiles } from "../../../../shared/formats/gamemaker/tile-data.ts";
import { NO_FILES, sourceOf } from "../../../../shared/formats/sources.ts";
import { decodeText, encodeText } from "../../../../shared/formats/text.ts";
import { PINNED } from "../../../../shared/map/cells/cell.ts";
import { cellAt } from "../../../../shared/map/cells/plane.ts";
import { planesOf, type WholeMap } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { decodePng } from "../../../../shared/picture/png.ts";
import { readMutations } from "../../../support/mutations.ts";
import { frameAt, nocturneMap, numberedSheet } from "../../../support/numbered-sheet.ts";
import { seededRandom } from "../../../support/random.ts";
import { cellsOf } from "../../../support/text-map.ts";
import { projectFiles, ROOM, STYLES } from "./project.ts";

const read = (files: Files) => gamemaker.read!(ROOM, sourceOf(files), {});
const open = async (files: Files) => TileMap.from((await read(files)).maps[0]);

async function patch(map: TileMap | WholeMap, files: Files) {
  const whole = map instanceof TileMap ? await map.whole() : map;
  const result = await gamemaker.write!(whole, ROOM, sourceOf(files));
  const bytes = result.files.get(ROOM)!, text = decodeText(bytes);
  const wordsOf = (layer: string) => {
    const { tiles } = parseRoom(text).layers.find(({ name }) => name === layer)!;
    return [...decodeTiles(tiles!, layer).words];
  };
  return { ...result, bytes, text, wordsOf, saved: new Map(files).set(ROOM, bytes) };
}

const slots = (layout: string, length: number) => findLayout(layout)!.frames.slice(0, length);
const AUTO_47 = {
  name: "Walls",
  closed_edge: true,
  tiles: slots("gms47", 47).map((_, i) => i + 1),
};
const AUTO_16 = {
  name: "Shore",
  closed_edge: false,
  tiles: slots("gms16", 16).map((_, i) => i + 1),
};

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
    expect(resolveCell(snapshot, layer, 1, 1).word).toBe(island);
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

describe("patching a room", () => {
  const ground = { name: "Ground", tileSet: "Rock" };

  async function cave() {
    const made = await nocturneMap(4, 3);
    made.ground.paint(cellsOf(".#..\n.#..\n...."), made.rock);
    const { files } = await csv.write!(await made.map.whole(), "cave.csv", NO_FILES);
    return { ...made, png: files.get("Rock-tiles.png")! };
  }

  it("draws frame 0 of a nocturne47 sheet as tile 1 of the exported one", async () => {
    const { map, png } = await cave();
    const files = await projectFiles({
      layers: [{ ...ground, tileSet: "tsAny" }],
      tileSets: { tsAny: { png } },
    });
    const words = (await patch(map, files)).wordsOf("Ground"), sheet = await decodePng(png);
    expect(words).toEqual([0, 3, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    expect([0, 1, 3].map((number) => frameAt(sheet, number))).toEqual([-1, 0, 2]);
  });

  it("refuses a tile set made from the artist's sheet, which would draw every tile one off", async () => {
    const tileSets = { Rock: { png: await numberedSheet(12, 4) } };
    await expect(patch((await cave()).map, await projectFiles({ layers: [ground], tileSets })))
      .rejects.toThrow(/Rock-tiles.png, which starts with a blank tile/);
  });

  it("says what to create", async () => {
    const { map } = await cave();
    await expect(patch(map, new Map())).rejects.toThrow(
      /create a room named Cave; create a tile layer named Ground/,
    );
    await expect(patch(map, await projectFiles({ layers: [] })))
      .rejects.toThrow(/create a tile layer named Ground, using a tile set named Rock \(4x4/);
    for (const tileSet of [null, "Rock"]) {
      await expect(
        patch(map, await projectFiles({ layers: [{ ...ground, tileSet }], tileSets: {} })),
      )
        .rejects.toThrow(/give the layer Ground a tile set named Rock/);
    }
  });

  it("puts a corner terrain on a layer of its own, half a cell off, and empties it again", async () => {
    const tileSets = { Rock: { autoTileSets: [AUTO_16] } };
    const map = await open(await projectFiles({ layers: [ground], tileSets }));
    map.layers[0].paint([{ x: 0, y: 0 }], map.terrains[0]);
    await expect(patch(map, await projectFiles({ layers: [ground], tileSets })))
      .rejects.toThrow(/named Ground_Shore at offset -2, -2/);
    const layers = [{ ...ground, name: "Ground_Shore", x: -2, y: -2 }, ground];
    const painted = await patch(map, await projectFiles({ layers, tileSets }));
    expect(painted.wordsOf("Ground_Shore").slice(0, 6)).toEqual([8, 12, 0, 0, 14, 15]);
    map.undo();
    expect((await patch(map, painted.saved)).wordsOf("Ground_Shore")).toEqual(Array(12).fill(0));
  });

  it("marks solid cells on a layer named for them, or says how", async () => {
    const { map, rock, png } = await cave(), tileSets = { Rock: { png } };
    map.records.terrains.update(rock.id, { solid: true });
    expect((await patch(map, await projectFiles({ layers: [ground], tileSets }))).notes.join())
      .toContain("Ground_solid");
    const files = await projectFiles({
      layers: [{ ...ground, name: "Ground_solid" }, ground],
      tileSets,
    });
    expect((await patch(map, files)).wordsOf("Ground_solid").join("")).toBe("010001000000");
  });

  it("leaves alone what was added in GameMaker since", async () => {
    const map = await open(
      await projectFiles({ width: 1, height: 1, layers: [{ ...ground, words: [5] }] }),
    );
    const layers = [{ name: "Ground_solid", words: [1, 2] }, { ...ground, words: [9, 7] }];
    const { wordsOf } = await patch(map, await projectFiles({ width: 2, height: 1, layers }));
    expect([wordsOf("Ground"), wordsOf("Ground_solid")]).toEqual([[5, 7], [1, 2]]);
  });

  it("grows a layer to hold the map, and says so", async () => {
    const map = await open(
      await projectFiles({ width: 2, height: 2, layers: [{ ...ground, words: [1, 2, 3, 4] }] }),
    );
    const { wordsOf, notes } = await patch(
      map,
      await projectFiles({ width: 1, height: 1, layers: [ground] }),
    );
    expect(wordsOf("Ground")).toEqual([1, 2, 3, 4]);
    expect(notes.join()).toContain("Enlarge the room");
  });

  it("keeps a tile's picture when the sprite was widened in GameMaker", async () => {
    const layers = [{ ...ground, words: [13] }], size = { width: 1, height: 1, layers };
    const map = await open(await projectFiles(size));
    const wider = await projectFiles({
      ...size,
      tileSets: { Rock: { png: await numberedSheet(14, 4) } },
    });
    expect((await patch(map, wider)).wordsOf("Ground")).toEqual([15]);
  });

  it.each([undefined, "Base"])(
    "takes the inherit bit off a painted cell (parent %s)",
    async (parent) => {
      const layers = [{ ...ground, words: [2 ** 31, 2 ** 31] }];
      const files = await projectFiles({ width: 2, height: 1, layers, parent }),
        map = await open(files);
      map.layers[0].paint([{ x: 0, y: 0 }], { tileset: map.tilesets[0], data: 5 });
      const first = await patch(map, files);
      expect(first.wordsOf("Ground")).toEqual([5, 2 ** 31]);
      expect((await patch(map, first.saved)).text).toBe(first.text);
    },
  );
});
