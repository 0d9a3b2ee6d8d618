import { gzipSync, zlibSync } from "fflate";
import { toBase64 } from "lib0/buffer";
import { zstdCompressSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { GroutError } from "../../../../shared/error.ts";
import { FLIP, HEX_120, HEX_60, MIRROR } from "../../../../shared/map/cells/cell.ts";
import { cellAt } from "../../../../shared/map/cells/plane.ts";
import { contentBounds, planesOf, type Snapshot } from "../../../../shared/map/snapshot.ts";
import { fullMap } from "../../../support/export-samples.ts";
import { seededRandom } from "../../../support/random.ts";
import { EVERYTHING } from "./everything.ts";
import { again, layer, read, SHEET, tileset, tmx, write } from "./fixtures.ts";

const cell = (map: Snapshot, x: number, y: number) =>
  cellAt(planesOf(map, map.layers[0].id).tiles, x, y);
const words = (map: Snapshot) =>
  [[0, 0], [1, 0], [0, 1], [1, 1]].map(([x, y]) => cell(map, x, y).source && cell(map, x, y).data);

const GIDS = [2, 0, 0x80000003, 64], BYTES = new Uint8Array(Uint32Array.from(GIDS).buffer);
const packed = (compression: string, bytes: Uint8Array) =>
  `<data encoding="base64" compression="${compression}">\n ${toBase64(bytes)}\n</data>`;

describe("tile data", () => {
  it.each([
    `<data encoding="csv">\n2,0,\n2147483651,64\n</data>`,
    `<data encoding="csv"><![CDATA[2,0,]]>2147483651,&#54;4</data>`,
    `<!-- <data encoding="csv">9,9 --><data><tile gid="2"/><tile/><tile gid="2147483651"/><tile gid="64"/></data>`,
    packed("", BYTES),
    packed("zlib", zlibSync(BYTES)),
    packed("gzip", gzipSync(BYTES)),
    packed("zstd", zstdCompressSync(BYTES)),
  ])("reads %s", async (data) => {
    const { map } = await read({ "a.tmx": tmx(`${tileset()}<layer>${data}</layer>`) });
    expect(words(map)).toEqual([1, 0, 2 | MIRROR, 63]);
  });

  it("reads a chunk of all different tiles", async () => {
    const gids = Array.from({ length: 1024 }, (_, at) => at + 1);
    const { map } = await read({
      "a.tmx": tmx(tileset() + layer(gids.join()), { width: 32, height: 32 }),
    });
    expect(gids.map((_, at) => cell(map, at % 32, at >> 5).data + 1)).toEqual(gids);
  });

  it("gives each of Tiled's eight flag combinations its orientation", async () => {
    const gids = [0, 8, 4, 12, 10, 14, 2, 6].map((flags) => flags * 2 ** 28 + 1);
    const { map, whole } = await read({
      "a.tmx": tmx(tileset() + layer(gids.join()), { width: 8, height: 1 }),
    });
    expect(gids.map((_, x) => cell(map, x, 0).data >>> 28)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect((await write(whole, "a.tmx")).text()).toContain(gids.join());
    expect(JSON.parse((await write(whole, "a.tmj")).text()).layers[0].data).toEqual(gids);
  });

  it("reads a hexagon's turns as flags, and writes them back", async () => {
    const gids = [0x20000001, 0x10000001, 0x70000001, 1];
    const { map, whole } = await read({
      "a.tmx": tmx(tileset() + layer(gids.join()), { orientation: "hexagonal", hexsidelength: 2 }),
    });
    expect([cell(map, 0, 0).flags, cell(map, 1, 0).flags]).toEqual([HEX_60, HEX_120]);
    expect(cell(map, 0, 1)).toMatchObject({ data: FLIP, flags: HEX_60 | HEX_120 });
    expect(JSON.parse((await write(whole, "a.tmj")).text()).layers[0].data).toEqual(gids);
  });

  it.each(["a.tmx", "a.tmj"])("keeps an infinite map's cells in place through %s", async (name) => {
    const chunks = `<chunk x="-34" y="-1" width="3" height="1">5,0,6</chunk>
      <chunk x="40" y="70" width="1" height="1">7</chunk>`;
    const { whole } = await read({ "a.tmx": tmx(tileset() + layer(chunks), { infinite: 1 }) });
    const { map } = await again(whole, name);
    expect(map.settings.bounds).toBeNull();
    expect(contentBounds(map)).toEqual({ x: -34, y: -1, width: 75, height: 72 });
    expect([cell(map, -34, -1), cell(map, -32, -1), cell(map, 40, 70)].map(({ data }) => data))
      .toEqual([4, 5, 6]);
  });
});

describe("files as people save them", () => {
  const map = (source: string) =>
    tmx(`<tileset firstgid="1" source="${source}"/>${layer("1,2,\n3,4", 'name="Forêt 森"')}`);

  it("reads a byte-order mark, CRLF, backslashes and upper case like a clean file", async () => {
    const files = { "art/森.tsx": tileset("", ""), "art/sheet.png": SHEET };
    const clean = await read({ "a.tmx": map("art/森.tsx"), ...files });
    const doctype = '?>\n<!DOCTYPE map SYSTEM "map.dtd">';
    const saved = "\ufeff" + map("art\\森.tsx").replace("?>", doctype).replaceAll("\n", "\r\n");
    expect(await read({ "a.TMX": saved, ...files })).toEqual(clean);
    expect(clean.map.layers[0].name).toBe("Forêt 森");
    expect(clean.map.tilesets[0].image).toMatchObject({ path: "art/sheet.png", width: 32 });
  });

  it("gives a shared tileset one id from any folder", async () => {
    const files = { "art/t.tsx": tileset("", ""), "art/sheet.png": SHEET };
    const near = await read({ "a.tmx": map("art/t.tsx"), ...files });
    const far = await read({ "deep/b.tmx": map("../art/t.tsx"), ...files });
    expect(far.map.tilesets[0].id).toBe(near.map.tilesets[0].id);
  });

  it("reads JSON from before Tiled 1.2", async () => {
    const { map } = await read({
      "a.json": JSON.stringify({
        ...{ orientation: "orthogonal", width: 2, height: 2, tilewidth: 4, tileheight: 4 },
        properties: { speed: 2 },
        propertytypes: { speed: "float" },
        tilesets: [{
          ...{ firstgid: 1, image: "sheet.png", tilewidth: 4, tileheight: 4 },
          tileproperties: { 5: { kind: "ice" } },
          tiles: { 6: { animation: [{ tileid: 7, duration: 90 }] } },
        }],
        layers: [
          { type: "tilelayer", data: [2, 0, -2147483645, 64] },
          { type: "objectgroup", objects: [{ x: 1 }, { x: 2, id: 1 }] },
        ],
      }),
    });
    expect(words(map)).toEqual([1, 0, 2 | MIRROR, 63]);
    expect(map.settings.properties).toMatchObject([{ name: "speed", type: "number", value: 2 }]);
    expect(map.tilesets[0].tiles).toMatchObject([
      { id: 5, properties: [{ name: "kind", value: "ice" }] },
      { id: 6, animation: [{ tile: 7, duration: 90 }] },
    ]);
    expect(map.objects.map(({ number }) => number)).toEqual([2, 1]);
  });

  it("reads JSON with nulls, and with numbers for names", async () => {
    const objects = [{ name: 7, x: 1, y: 2, gid: null, polygon: null, properties: null }];
    const { map } = await read({
      "a.json": JSON.stringify({
        ...{ orientation: "orthogonal", width: 2, height: 2, tilewidth: 4, tileheight: 4 },
        backgroundcolor: null,
        layers: [{ type: "objectgroup", name: null, objects }],
      }),
    });
    expect(map.objects).toMatchObject([{ name: "7", x: 1, y: 2 }]);
  });

  it("leaves out a corner that names no terrain, as Tiled could not open it", async () => {
    const old = `<terraintypes><terrain name="t"/></terraintypes><tile id="1" terrain="0,0,3,0"/>`;
    const { whole } = await read({ "a.tmx": tmx(tileset(old)) });
    expect((await write(whole, "b.tmx")).text()).toContain('wangid="0,1,0,1,0,0,0,1"');
  });

  it("does not miss the sheet of painted bits, which it turns back into bits", async () => {
    const files = await (await fullMap()).map.export("a.tmj");
    expect([...files.keys()].join()).toContain("grout-bits");
    expect((await read({ "a.tmj": files.get("a.tmj")! })).notes).toEqual([]);
  });

  it("names what is missing, and writes its references and cells back", async () => {
    const body = `<tileset firstgid="1" source="../gone.tsx"/>${tileset("", 'firstgid="101"')}` +
      layer("90,0,0,101") + '<objectgroup><object id="1" template="gone.tx" x="3"/></objectgroup>';
    const { whole, notes } = await read({ "a.tmx": tmx(body.replace("sheet.png", "lost.png")) });
    expect(notes.join()).toMatch(/\.\.\/gone\.tsx is missing.*lost\.png is missing.*gone\.tx is/);
    const text = (await write(whole, "a.tmx")).text();
    for (const kept of ['source="../gone.tsx"', "90,0,\n0,101", '"lost.png"', '"gone.tx"']) {
      expect(text).toContain(kept);
    }
  });

  it("reads an embedded image, and a tileset alone", async () => {
    const data = `<image format="png"><data encoding="base64">${toBase64(SHEET)}</data></image>`;
    const { map, whole } = await read({ "t.tsx": tileset("", "").replace(/<image.*?>/, data) });
    expect(map.tilesets[0].grids).toEqual([{ columns: 8, rows: 8 }]);
    expect([...whole.images.values()]).toEqual([SHEET]);
  });
});

describe("bad input", () => {
  const good = tmx(tileset() + layer("1,2,3,4"));
  const bomb = packed("zlib", zlibSync(new Uint8Array(50e6)));
  const entities = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map name="&b;"/>';
  const huge = `<layer width="8192" height="8192">${packed("zlib", zlibSync(BYTES))}</layer>`;

  it.each([
    [/XML entities/, entities],
    [/unpacks to more than/, tmx(`${tileset()}<layer>${bomb}</layer>`)],
    [/2000000000x2 cells/, tmx("", { width: 2e9 })],
    [/is 99999x99999 cells/, tmx(layer("1", 'name="a" width="99999" height="99999"'))],
    [/cells in all/, tmx(huge.repeat(5))],
    [/from the origin/, tmx(layer('<chunk x="9999999" y="0" width="1" height="1">1</chunk>'))],
    [/cut short/, good.slice(0, -20)],
    [/holds 3 cells where 2x2/, good.replace(",4", "")],
    [/not a tile's number/, good.replace(",4", ",x")],
    [/tile 1, which is in none/, tmx(layer("1,0,0,0"))],
    [/no compression "lz4"/, tmx(`<layer>${packed("lz4", BYTES)}</layer>`)],
    [/an oblique map/, tmx("", { orientation: "oblique" })],
    [/tileWidth/, tmx("", { tilewidth: 0 })],
    [/nested over/, tmx("<group>".repeat(1e5))],
    [/at most 1024 layers/, tmx("<group/>".repeat(2000))],
    [/t\.tsx: It is not a Tiled tileset/, tmx('<tileset firstgid="1" source="t.tsx"/>')],
    [/not a Tiled map/, '{"name": "a package"}'],
    [/nested over/, '{"layers":['.repeat(5000) + "]}".repeat(5000)],
  ])("says %s, and names the file", async (message, text) => {
    const error = await read({ "a.tmx": text, "t.tsx": "<svg/>" }).catch((error) => error);
    expect(error).toBeInstanceOf(GroutError);
    expect(error.message).toMatch(/^a\.tmx: /);
    expect(error.message).toMatch(message);
  });

  it("never fails otherwise, in reading or writing, whatever value a file gives a key", async () => {
    const { whole } = await read(EVERYTHING);
    const next = seededRandom(5);
    const values = [null, -1, 0.5, 1e12, "", "x", true, [], [null], [[]], {}, { a: {} }];
    const json = (await write(whole, "a.tmj")).text(),
      { files, text } = await write(whole, "a.tmx");
    const attributes = [...text().matchAll(/"[^"]*"/g)];
    let keys = 0, refused = 0;
    JSON.parse(json, (_, value) => (keys++, value));
    for (let run = 0; run < 300; run++) {
      const value = values[next(values.length)],
        { index, 0: old } = attributes[next(attributes.length)];
      let countdown = next(keys);
      const changed = run % 2
        ? JSON.stringify(JSON.parse(json, (_, own) => countdown-- === 0 ? value : own))
        : `${text().slice(0, index)}"${value}"${text().slice(index + old.length)}`;
      try {
        const found = await read({ ...files, "a.tmx": changed });
        for (const name of ["b.tmx", "b.tmj", "b.tscn"]) await write(found.whole, name);
      } catch (error) {
        if (!(error instanceof GroutError)) throw new Error(`Run ${run}`, { cause: error });
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(25);
    expect(refused).toBeLessThan(275);
  });
});
