import { describe, expect, it } from "vitest";
import { writeFiles } from "../../../../server/cli/disk.ts";
import { summarise } from "../../../../shared/formats/summary.ts";
import { writeMaps } from "../../../../shared/formats/write-many.ts";
import { NO_FILES } from "../../../../shared/formats/sources.ts";
import type { WholeMap } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { pictureBox, rasterize } from "../../../../shared/picture/rasterize.ts";
import { lacks } from "../../../support/programs.ts";
import { differingPixels, tiledExport, tiledPicture } from "../../../support/tiled.ts";
import { EVERYTHING } from "./everything.ts";
import {
  again,
  filesOf,
  GRIDS,
  image,
  layer,
  onDisk,
  randomMap,
  read,
  SHEET,
  type Texts,
  tileset,
  tmx,
  write,
} from "./fixtures.ts";

const SEEDS = Array.from({ length: 2 * GRIDS.length }, (_, seed) => seed);

async function edited(whole: WholeMap, edit: (map: TileMap) => unknown) {
  const map = TileMap.from(whole);
  await edit(map);
  return await map.whole();
}

describe.each(["a.tmx", "a.tmj"])("%s", (name) => {
  it.each(SEEDS)("keeps the picture of random map %i, and then its bytes", async (seed) => {
    const before = await (await randomMap(seed)).whole(),
      { whole, notes } = await again(before, name);
    expect(notes).toEqual([]);
    expect(differingPixels(await rasterize(whole), await rasterize(before))).toBe(0);
    expect((await write(whole, name)).text()).toBe((await write(before, name)).text());
  });

  it("changes one line for one cell", async () => {
    const before = await (await randomMap(2)).whole();
    const after = await edited(before, (map) => {
      map.layers.at(-1)!.paint([map.settings.bounds!], { tileset: map.tilesets[0], data: 30 });
    });
    const [a, b] = await Promise.all([before, after].map((whole) => write(whole, name)));
    const lines = b.text().split("\n");
    expect(a.text().split("\n").filter((line, at) => line !== lines[at])).toHaveLength(1);
  });

  it("keeps names as text", async () => {
    const text = `"/><x a='&amp;]]>\n\t\\ 森 🙂`;
    const before = await edited(await (await randomMap(0)).whole(), (map) => {
      map.addLayer({ name: text, kind: "object" })
        .addObject({ name: text, type: text, properties: { [text]: text } });
    });
    const { map } = await again(before, name);
    expect(map.layers.at(-1)!.name).toBe(text);
    expect(map.objects).toMatchObject([{
      name: text,
      type: text,
      properties: [{ name: text, value: text }],
    }]);
  });

  it("keeps classes and lists", async () => {
    const properties = `<properties><property name="p" type="class" propertytype="Path"><properties>
      <property name="xml" type="list"><item type="int" value="7"/><item value="a"/></property>
      <property name="speed" type="float" value="2.5"/></properties></property></properties>`;
    const { map } = await again((await read({ "a.tmx": tmx(properties) })).whole, name);
    expect(map.settings.properties).toMatchObject([{
      type: "other",
      value: { speed: 2.5, xml: [{ type: "int", value: 7 }, { type: "string", value: "a" }] },
      extra: { tiled: { propertytype: "Path" } },
    }]);
  });

  it("carries painted bits in hidden layers, and reads them back", async () => {
    const before = await edited(
      (await read({ "a.tmx": tmx(tileset() + layer("1,0,0,0")) })).whole,
      (map) => {
        map.updateSettings({ bitNames: [{ bit: 31, name: "lava", colour: "#ff0000" }] });
        map.layers[0].paintBits([{ x: 0, y: 0 }, { x: 1, y: 1 }], 2 ** 31, true);
        map.layers[0].paintBits([{ x: 1, y: 1 }], 2 ** 19, true);
      },
    );
    expect((await write(before, name)).text()).toContain("Ground (lava)");
    const map = TileMap.from((await again(before, name)).whole);
    expect([map.layers.length, map.tilesets.length]).toEqual([1, 1]);
    expect([map.layers[0].wordAt(0, 0), map.layers[0].wordAt(1, 1)]).toEqual([
      2 ** 31,
      2 ** 31 + 2 ** 19,
    ]);
  });

  it("keeps the picture of a grown sheet, a mask and a layer with its own cell size", async () => {
    const before = await edited(
      (await read({ "a.tmx": tmx(tileset() + layer("1,12,64,0")) })).whole,
      async (map) => {
        const tileset = await map.replaceImage(map.tilesets[0], await image(40, 32));
        map.layers[0].paint([{ x: 1, y: 1 }], { tileset, data: 70 | 1 << 28 | 1 << 18 });
        map.updateSettings({ mask: 0x7000ffff });
        map.addLayer({ cellWidth: 2, cellHeight: 2 }).paint([{ x: 1, y: 2 }], {
          tileset,
          data: 9 | 4 << 28,
        });
      },
    );
    const { whole } = await again(before, name);
    expect(differingPixels(await rasterize(whole), await rasterize(before))).toBe(0);
    expect(summarise(whole.snapshot).layers).toMatchObject([{ filled: 4 }, { objects: 1 }]);
  });
});

describe("what a file holds", () => {
  it("becomes Grout's own where Grout has it", async () => {
    const { map } = await read(EVERYTHING), [door, key] = map.objects;
    expect(map.settings.properties.map(({ value }) => value))
      .toEqual(["Two\nlines & <more>", 2, 3, "#11223380", ""]);
    expect(door).toMatchObject({
      number: 5,
      x: 1.25,
      properties: [{ type: "object", value: key.id }],
    });
    expect(map.objects.at(-1)).toMatchObject({
      ...{ name: "Coin", shape: "tile", data: 3, width: 4 },
      properties: [{ name: "shiny", value: true }, { name: "worth", value: 5 }],
    });
    expect(map.tilesets[0].tiles).toMatchObject([{
      solid: true,
      collision: [{ shape: "polygon" }],
    }]);
    // The isometric grid's one cell is a diamond at the foot of the tile.
    const [{ x, y, points }] = map.tilesets[1].tiles[0].collision;
    expect(points.map((point) => [x + point.x, y + point.y])).toEqual([[3, 7], [6, 8.5], [3, 10], [
      0,
      8.5,
    ]]);
  });

  it("keeps its files, its template's link and elements that Grout does not know", async () => {
    const { files, text, notes } = await write((await read(EVERYTHING)).whole, "a.tmx");
    expect(Object.keys(files).sort()).toEqual(Object.keys(EVERYTHING).sort());
    expect(text()).toContain('<object id="14" template="art/coin.tx" x="8" y="8">');
    expect(text()).toContain('<export target="out.json" format="json"/>');
    expect(notes).toEqual([]);
  });
});

describe("a shared tileset file", () => {
  const level = (source: string) =>
    tmx(`<tileset firstgid="1" source="${source}"/>${layer("1,2,3,4")}`);
  const project: Texts = { "a.tmx": level("t.tsx"), "t.tsx": tileset("", ""), "sheet.png": SHEET };
  const solid = (id: number) => (map: TileMap) =>
    map.records.tilesets.update(map.tilesets[0].id, { tiles: [{ id, solid: true }] });

  it("is left alone while Grout has not changed it, even after work in Tiled", async () => {
    const whole = await edited((await read(project)).whole, () => {});
    const worked = { ...project, "t.tsx": tileset('<tile id="1" type="New"/>', "") };
    for (const existing of [project, worked]) {
      const { files, text } = await write(whole, "b.tmx", existing);
      expect(files).not.toHaveProperty(["t.tsx"]);
      expect(text()).toContain('source="t.tsx"');
    }
  });

  it("is not made for a tileset that had none, as another map's could replace it", async () => {
    const { files } = await write(await (await randomMap(0)).whole(), "a.tmx");
    expect(Object.keys(files).filter((name) => !name.endsWith(".png"))).toEqual(["a.tmx"]);
  });

  it("follows each edit made in Grout", async () => {
    let existing = project;
    for (const id of [3, 4]) {
      const whole = await edited((await read(project)).whole, solid(id));
      const { files, text } = await write(whole, "a.tmx", existing);
      expect(text("t.tsx")).toContain(`<tile id="${id}">`);
      existing = { ...existing, ...files };
    }
  });

  it.each([tileset('<tile id="1" type="New"/>', ""), "export const App = () => <p/>;"])(
    "is not written over someone's %s",
    async (content) => {
      const whole = await edited((await read(project)).whole, solid(3));
      const { files, notes } = await write(whole, "a.tmx", { ...project, "t.tsx": content });
      expect(files).not.toHaveProperty(["t.tsx"]);
      expect(notes.join()).toContain("t.tsx differs");
      expect((await read(files)).map.tilesets[0].tiles).toMatchObject([{ id: 3, solid: true }]);
    },
  );

  it("outside the map's folder is named where it is there, and else written beside", async () => {
    const outer = { "maps/a.tmx": level("../t.tsx"), "t.tsx": tileset("", ""), "sheet.png": SHEET };
    const { whole } = await read(outer);
    expect(Object.keys((await write(whole, "maps/b.tmx", outer)).files)).toEqual(["maps/b.tmx"]);
    expect(Object.keys((await write(whole, "out/b.tmx")).files))
      .toEqual(["out/b.tmx", "out/sheet.png", "out/t.tsx"]);
  });

  it.each([["tmx", ["sheet.png", "sheet.tsx"]], ["tmj", ["sheet.png"]]])(
    "serves every level of a project exported as .%s",
    async (format, shared) => {
      const levels = await Promise.all(
        ["a", "b"].map(async (name) =>
          (await read({ [`${name}.tmx`]: tmx(tileset() + layer("1,2,3,4")) })).whole
        ),
      );
      const { files } = await writeMaps(levels, `{name}.${format}`, NO_FILES);
      expect([...files.keys()].sort()).toEqual([`a.${format}`, `b.${format}`, ...shared]);
    },
  );
});

describe.skipIf(lacks("tiled", "tmxrasterizer"))("in Tiled itself", () => {
  it.each(GRIDS.flatMap((_, seed) => [[seed, "a.tmx"], [seed + GRIDS.length, "a.tmj"]] as const))(
    "random map %i as %s looks as in Grout",
    async (seed, name) => {
      const whole = await (await randomMap(seed)).whole();
      const ours = await rasterize(whole, { box: pictureBox(whole.snapshot) });
      expect(differingPixels((await onDisk(whole, name, tiledPicture))!, ours)).toBe(0);
    },
  );

  it.each(["b.tmx", "b.tmj"])(
    "a map with everything holds the same after a trip to %s",
    async (name) => {
      const folder = await Deno.makeTempDir();
      try {
        const { files } = await write(await edited((await read(EVERYTHING)).whole, () => {}), name);
        writeFiles(folder, filesOf(EVERYTHING));
        const original = await tiledExport(`${folder}/a.tmx`);
        writeFiles(folder, filesOf(files));
        const exported = await tiledExport(`${folder}/${name}`);
        expect(original.layers[1].layers[1].objects).toHaveLength(7);
        // Tiled reads no id for a tile's group of shapes from JSON.
        for (const { tiles } of name === "b.tmj" ? original.tilesets : []) {
          delete tiles[0].objectgroup.id;
        }
        expect(exported).toEqual(original);
      } finally {
        await Deno.remove(folder, { recursive: true });
      }
    },
  );

  it("terrains are Wang sets", async () => {
    const { tilesets } = await onDisk(await (await randomMap(0)).whole(), "a.tmx", tiledExport);
    const sets = tilesets[0].wangsets.map(({ type, wangtiles }) => [type, wangtiles.length]);
    expect(sets).toEqual([["mixed", 46], ["edge", 15]]);
  });
});
