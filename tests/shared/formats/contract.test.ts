// What holds for every format.
import { describe, expect, it } from "vitest";
import type { Files } from "../../../shared/formats/format.ts";
import { FORMATS } from "../../../shared/formats/format-list.ts";
import { readMaps, writeMap } from "../../../shared/formats/formats.ts";
import { isSafePath } from "../../../shared/formats/paths.ts";
import { sourceOf } from "../../../shared/formats/sources.ts";
import { decodeText, encodeText } from "../../../shared/formats/text.ts";
import { tilemapsOf } from "../../../shared/formats/tilemaps.ts";
import type { Snapshot } from "../../../shared/map/snapshot.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { fullMap, randomMap, sheetMap, sheetPng } from "../../support/export-samples.ts";
import { readMutations } from "../../support/mutations.ts";
import { numberedSheet } from "../../support/numbered-sheet.ts";
import { seededRandom } from "../../support/random.ts";
import { projectFiles, ROOM } from "./gamemaker/project.ts";

interface Traits {
  isText?: boolean;
  hasOrientations?: boolean;
  hasNames?: boolean;
}

const TRAITS: Record<string, Traits> = {
  grout: { hasOrientations: true, hasNames: true },
  tmx: { isText: true, hasOrientations: true, hasNames: true },
  tmj: { isText: true, hasOrientations: true, hasNames: true },
  tscn: { isText: true, hasOrientations: true },
  yy: { isText: true, hasOrientations: true },
  map: {},
  csv: { isText: true },
  png: { hasOrientations: true },
};

/** Where a format's file goes, and what must be there already. */
async function placeFor(format: string, { settings: { bounds }, layers }: Snapshot) {
  if (format !== "yy") return { path: `a.${format}`, before: new Map() };
  const tileSet = "Sheet", tileLayers = layers.filter(({ kind }) => kind === "tile");
  const before = await projectFiles({
    ...bounds!,
    layers: tileLayers.map(({ name }) => ({ name, tileSet })),
    tileSets: {
      [tileSet]: {
        png: await numberedSheet(12, 5, { blankFirst: true }),
        tileWidth: 4,
        tileHeight: 4,
      },
    },
  });
  return { path: ROOM, before };
}

async function write(map: TileMap, format: string) {
  const whole = await map.whole(), { path, before } = await placeFor(format, whole.snapshot);
  const { files } = await writeMap(whole, path, sourceOf(before));
  return { path, files, own: files.get(path)!, all: new Map([...before, ...files]) as Files };
}

async function read(path: string, files: Files, width?: number) {
  return (await readMaps(path, sourceOf(files), { width })).maps[0].snapshot;
}

/** The first layer as a game would get it. */
function gameWords(map: Snapshot, width: number, height: number) {
  const [tilemap] = tilemapsOf(map, map.layers.find(({ kind }) => kind === "tile")!);
  const row = (y: number) => [...tilemap.words.subarray(y * tilemap.width).slice(0, width)];
  return Array.from({ length: height }, (_, y) => row(y).join(" "));
}

const HOSTILE = [
  `"><x a='&amp;]]><!--`,
  "../../up\\and\\out",
  '=1+1,"a";b\n[node name="x"]',
  "__proto__",
  "洞窟 é 🧱",
];

describe.each(
  FORMATS.filter(({ writes }) => writes).map((info) => [info.extensions[0], info] as const),
)(
  "%s",
  (format, { reads }) => {
    const { isText, hasOrientations, hasNames } = TRAITS[format];

    it("gives the same bytes for the same map", async () => {
      const { map } = await randomMap(1), copy = TileMap.from(await map.whole());
      expect((await write(copy, format)).files).toEqual((await write(map, format)).files);
    });

    it.runIf(hasOrientations)("tells the eight orientations apart", async () => {
      const { map, ground, tileset } = await sheetMap(), written = new Set<string>();
      for (let orientation = 0; orientation < 8; orientation++) {
        ground.paint([{ x: 1, y: 1 }], { tileset, data: 5 | orientation << 28 });
        written.add((await write(map, format)).own.join());
      }
      expect(written.size).toBe(8);
    });

    it.runIf(reads)("reads back the tiles that it wrote", async () => {
      for (let seed = 0; seed < 12; seed++) {
        const { map } = await randomMap(seed, hasOrientations ? 8 : 1);
        const { width, height } = map.settings.bounds!, { path, all } = await write(map, format);
        const back = await read(path, all, format === "map" ? width : undefined);
        expect(gameWords(back, width, height)).toEqual(gameWords(map.view, width, height));
      }
    });

    it.runIf(isText)("changes few lines for one changed cell", async () => {
      const { map, ground, tileset } = await sheetMap(60, 40), next = seededRandom(5);
      map.edit(() => {
        for (let i = 0; i < 2400; i++) {
          if (next(4)) {
            ground.paint([{ x: i % 60, y: Math.floor(i / 60) }], { tileset, data: next(48) });
          }
        }
      });
      const lines = async () => decodeText((await write(map, format)).own).split("\n");
      const before = new Set(await lines());
      ground.paint([{ x: 9, y: 9 }], ground.tileAt(9, 9) ? null : { tileset, data: 1 });
      const changed = (await lines()).filter((line) => !before.has(line));
      expect(changed.length).toBeLessThanOrEqual(2);
      expect(changed.join().length).toBeLessThan([...before].join().length / 10);
    });

    it.skipIf(format === "yy").each(HOSTILE)("keeps the name %j as text", async (name) => {
      const { map, ground, tileset, rock, things } = await fullMap();
      map.updateSettings({ name });
      ground.update({ name });
      map.updateTerrain(rock, { name });
      const image = { ...tileset.image!, path: `${name}.png` };
      map.records.tilesets.update(tileset.id, { name, path: `${name}.tsx`, image });
      things.addObject({ name, type: name, properties: [{ name, value: name }] });
      const { path, files, own, all } = await write(map, format);
      expect([...files.keys()].filter((path) => !isSafePath(path))).toEqual([]);
      if (isText) expect(decodeText(own)).not.toMatch(/^(\[node name="x"|=1)/m);
      if (!hasNames) return;
      const back = await read(path, all);
      expect([back.layers[0].name, back.tilesets[0].name]).toEqual([name, name]);
      expect(back.objects.at(-1)).toMatchObject({ name, properties: [{ name, value: name }] });
    });

    it.skipIf(format === "png")("says so when empty layers are too large to write", async () => {
      const { map } = await sheetMap(8000, 8000);
      for (let count = 0; count < 200; count++) map.addLayer({ name: "A", kind: "tile" });
      const said = await writeMap(await map.whole(), `a.${format}`)
        .then(({ notes }) => notes.join(), ({ message }) => message);
      expect(said).toContain("span 12864000000 cells in all");
    });

    it("never writes over an artist's image", async () => {
      const { map } = await randomMap(2), { path, files, all } = await write(map, format);
      const images = [...files.keys()].filter((name) => name !== path && name.endsWith(".png"));
      for (const name of images) all.set(name, await sheetPng(200));
      const again = await writeMap(await map.whole(), path, sourceOf(all));
      expect(images.filter((name) => again.files.has(name))).toEqual([]);
      expect(again.files.size).toBeGreaterThanOrEqual(files.size);
    });

    it.runIf(reads && isText)("reads its file with a byte-order mark and CRLF", async () => {
      const { map } = await randomMap(3), { path, own, all } = await write(map, format);
      const clean = gameWords(await read(path, all), 70, 1);
      all.set(path, encodeText("\ufeff" + decodeText(own).replace(/\r?\n/g, "\r\n")));
      expect(gameWords(await read(path, all), 70, 1)).toEqual(clean);
    });

    it.runIf(reads)("reads a damaged file, or refuses it with a message", async () => {
      const { path, own, all } = await write((await fullMap()).map, format);
      const { refused } = await readMutations(
        own,
        (bytes) => readMaps(path, sourceOf(all.set(path, bytes)), { width: 8 }),
        200,
      );
      expect(refused).toBeGreaterThan(0);
    });
  },
);
