// What every format shares: paths, archives, decompression, and finding and sharing among files.
import { gzipSync, zipSync, zlibSync } from "fflate";
import { describe, expect, it } from "vitest";
import { unzip, zip } from "../../../shared/formats/archive.ts";
import { decompress } from "../../../shared/formats/decompress.ts";
import { exportMap, readMaps } from "../../../shared/formats/formats.ts";
import { Output } from "../../../shared/formats/output.ts";
import { relativePath, resolvePath, safeName, uniqueNames } from "../../../shared/formats/paths.ts";
import { findMapFiles } from "../../../shared/formats/read-many.ts";
import { RecordSharer } from "../../../shared/formats/share-records.ts";
import { sourceOf } from "../../../shared/formats/sources.ts";
import { encodeText } from "../../../shared/formats/text.ts";
import { writeMaps } from "../../../shared/formats/write-many.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { fullMap, sheetPng } from "../../support/export-samples.ts";
import { seededRandom } from "../../support/random.ts";

const filesOf = (texts: Record<string, string>) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));

describe("paths", () => {
  it.each([
    ["maps/a.tmx", "..\\art\\b.png", "art/b.png", "../art/b.png"],
    ["a.tmx", "../../b.png", "../../b.png", "../../b.png"],
    ["../x/a.tmx", "b.png", "../x/b.png", "b.png"],
    ["a.tmx", "C:\\art\\b.png", "C:/art/b.png", "C:/art/b.png"],
  ])("from %s, %s", (file, named, resolved, relative) => {
    expect(resolvePath(file, named)).toBe(resolved);
    expect(relativePath(file, resolved)).toBe(relative);
  });

  it("makes names safe and unique", () => {
    expect(["../a:b", "CON", "", " .é. "].map((name) => safeName(name)))
      .toEqual(["_a_b", "_CON", "map", "é"]);
    expect(["a", "A", "a-2", "a"].map(uniqueNames())).toEqual(["a", "A-2", "a-2-2", "a-3"]);
  });

  it("names a map that has no extension of its own, and a kind of file that is unknown", async () => {
    const { map } = await fullMap();
    map.updateSettings({ name: "v1.2/final" });
    expect([...(await map.export("GROUT")).keys()]).toEqual(["v1.2_final.grout"]);
    await expect(exportMap(await map.whole(), "a.bmp")).rejects.toThrow(
      "a.bmp: Grout cannot write",
    );
  });

  it("reads an upper-case extension, and notes a missing image", async () => {
    const files = await (await fullMap()).map.export("a.tmj");
    const { notes } = await readMaps("A.TMJ", sourceOf(new Map([["A.TMJ", files.get("a.tmj")!]])));
    expect(notes.join()).toContain("sheet.png is missing");
  });
});

describe("an export's images", () => {
  it("are used outside the map's folder only where they already lie", async () => {
    const png = await sheetPng(), whole = await (await fullMap()).map.whole();
    const output = new Output(whole, "a.tmx", sourceOf(new Map([["../art/a.png", png]])));
    expect(await output.addPng("../art/a.png", png)).toBe("../art/a.png");
    for (const path of ["../art/b.png", "/etc/b.png", ".git/b.png", "b.sh", "C:\\b.png"]) {
      expect(await output.addPng(path, png)).toBe("b.png");
    }
    expect(await output.addPng("B.png", await sheetPng(1))).toMatch(/^B-\w{8}\.png$/);
    expect(output.result("").files.size).toBe(3);
  });
});

it("leaves alone an artist's change to the copy that an earlier clash made", async () => {
  const whole = await (await fullMap()).map.whole(), files = new Map(), paths = new Set();
  for (let run = 0; run < 3; run++) {
    const path = await new Output(whole, "a.tmx", sourceOf(files)).addPng(
      "a.png",
      await sheetPng(),
    );
    paths.add(path);
    files.set(path, await sheetPng(7));
  }
  expect(paths.size).toBe(3);
});

describe("packed data", () => {
  const data = new Uint8Array(100_000).map((_, at) => at * at >> 7);

  it.each([["zlib", zlibSync], ["gzip", gzipSync]] as const)(
    "%s is bounded",
    async (method, pack) => {
      expect((await decompress(pack(data), method, data.length)).join()).toBe(data.join());
      await expect(decompress(pack(data), method, 99_999)).rejects.toThrow("more than");
      await expect(decompress(pack(data).slice(0, 200), method, 1e6)).rejects.toThrow("cut short");
    },
  );

  it("refuses a zstd frame that asks for a huge window", async () => {
    const frame = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0);
    await expect(decompress(frame, "zstd", 100)).rejects.toThrow("more than");
  });

  it("zips and unzips, and refuses a bomb or a damaged archive", () => {
    const files = filesOf({ "é/a.txt": "a", "b.png": "b" });
    expect(unzip(zip(files), "a.zip")).toEqual(files);
    const next = seededRandom(1), noise = new Uint8Array(1e6).map(() => next(256));
    const bomb = zipSync({ a: noise }), view = new DataView(bomb.buffer);
    view.setUint32(view.getUint32(bomb.length - 6, true) + 24, 6e8, true);
    expect(() => unzip(bomb, "a.zip")).toThrow("a.zip unpacks to more");
    expect(() => unzip(bomb.slice(0, 99), "a.zip")).toThrow("a.zip is damaged");
  });
});

describe("importing several files", () => {
  it("finds the maps among a game's files", async () => {
    const files = filesOf({
      "10.tmx": "",
      "9.TMX": "",
      "a.tsx": "",
      "app.js.map": "",
      "package.json": "{}",
      "b.json": `{"layers":[],"tilesets":[],"tilewidth":8}`,
      "__MACOSX/._9.tmx": "",
      "sprites/s/s.yy": `{"resourceType":"GMSprite"}`,
    });
    expect(await findMapFiles([...files.keys()], sourceOf(files))).toEqual([
      "9.TMX",
      "10.tmx",
      "b.json",
    ]);
  });

  it("gives a note that many levels share once", async () => {
    const whole = await (await fullMap()).map.whole();
    const { notes } = await writeMaps(Array(5).fill(whole), "{name}.tmj", sourceOf(new Map()));
    expect(notes.filter((note) => note.includes("Bits painted"))).toEqual([
      expect.stringMatching(/^Cave.tmj, Cave-2.tmj, Cave-3.tmj and 2 more: Bits/),
    ]);
  });

  it("gives equal tilesets one id, and different ones their own", async () => {
    const [a, b] = [(await fullMap()).map, (await fullMap()).map], sharer = new RecordSharer();
    b.updateTerrain(b.terrains[0], { seed: a.terrains[0].seed });
    const c = TileMap.from(await a.whole());
    await c.replaceImage(c.tilesets[0], await sheetPng(1));
    const [first, second, third] = [a, b, c].map((map) =>
      TileMap.from({ snapshot: sharer.share(map.snapshot(), "a.grout"), images: new Map() })
    );
    expect(second.terrains).toEqual(first.terrains);
    expect(third.tilesets[0].id).not.toBe(first.tilesets[0].id);
    for (const map of [second, third]) {
      expect(map.layers[0].tileAt(3, 1)).toEqual({ tileset: map.tilesets[0], data: 44 });
      expect(map.layers[0].tileAt(7, 5)?.tileset).toEqual(map.tilesets[0]);
    }
  });
});
