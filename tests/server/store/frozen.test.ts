// Data folders that earlier servers wrote. They never change, and every later server opens them whole.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { SCHEMA_NUMBER } from "../../../server/store/migrations.ts";
import { imageHash } from "../../../shared/map/image-hash.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { decodePng } from "../../../shared/picture/png.ts";
import * as api from "../../../shared/sync/api.ts";
import { linkTo } from "../../../shared/sync/listing.ts";
import { open, ownServer, paint, row } from "../../support/live.ts";
import { startPostgres } from "../../support/postgres.ts";
import { lacks } from "../../support/programs.ts";
import { runGrout, scratchFolder } from "../../support/scratch.ts";
import { draw, picture } from "../../support/text-map.ts";

const FOLDERS = fileURLToPath(new URL("../../fixtures/data", import.meta.url));
const FIRST_SHEET = "32daf2d7be48c381be3c74aae3cf871d8ec9da7f1e15535567443f4573e2bf2a";
const SECOND_SHEET = "d4cc6bf7964cc4f88659935009526a65819b872faa4d2233f169838bd62ea91a";

async function serveCopy(name: string, store: string) {
  const data = scratchFolder(), backup = join(scratchFolder(), "backup");
  cpSync(join(FOLDERS, name), data, { recursive: true });
  if (store === "sqlite") return await ownServer({ data });
  const postgres = await startPostgres(), args = ["--database", await postgres.newDatabase()];
  onTestFinished(postgres.remove);
  expect(await runGrout("backup", backup, "--data", data)).toMatchObject({ code: 0 });
  expect(await runGrout("restore", backup, ...args)).toMatchObject({ code: 0 });
  return await ownServer({ args });
}

test("every schema has a frozen folder", () => {
  expect(readdirSync(FOLDERS)).toHaveLength(SCHEMA_NUMBER);
});

test.for(["sqlite", "postgres"])(
  "a folder of schema 1 opens whole on %s",
  async (store, { skip }) => {
    skip(store === "postgres" && lacks("initdb"));
    const { url, key, access } = await serveCopy("schema-1", store);
    expect(key).toMatch(/^d437f32b/);
    const all = (await api.listAll(access)).sort((a, b) => a.name.localeCompare(b.name));
    const [, den, game, old] = all;
    expect(all.map(({ name, kind, project, trashed }) => [name, kind, project, trashed !== null]))
      .toEqual([
        ["Cave", "map", game.id, false],
        ["Den", "map", game.id, false],
        ["Game", "project", null, false],
        ["Old", "map", null, true],
      ]);

    // Its last edits are rows of their own in the log, and in no version.
    const cave = await open(`${url}/?map=95685904d6999033#6996006e008ddeead345c9403fbee521`);
    const [ground, things] = cave.layers;
    expect([cave.role, ground.name, things.name]).toEqual(["view", "Ground", "Things"]);
    expect(draw(cave)).toBe(picture(`
    .##...
    .#####
    ......`));
    expect([ground.tileAt(2, 1)!.data, ground.tileAt(0, 2)!.data]).toEqual([11, 0x90000005]);
    expect(things.objects).toMatchObject([
      { number: 1, type: "Bat", x: 24, y: 8, properties: [{ name: "health", value: 3 }] },
    ]);
    expect(cave.comments.all).toMatchObject([{
      x: 1,
      y: 1,
      author: "Ann",
      text: "Too narrow? 洞窟",
    }]);
    expect((await decodePng(await api.thumbnail(cave.link))).width).toBeGreaterThan(0);

    const friday = (await api.listVersions(cave.link)).find(({ name }) => name === "Friday")!;
    expect(friday).toMatchObject({ time: 1798909932473, contributors: ["Ann"] });
    const then = TileMap.from({
      snapshot: await api.readVersion(cave.link, friday.id),
      images: new Map(),
    });
    expect(draw(then)).toBe(picture(`
    .##...
    .###..
    ......`));
    expect(then.tilesets[0].image!.hash).toBe(FIRST_SHEET);
    for (const hash of [FIRST_SHEET, SECOND_SHEET]) {
      expect(imageHash(await api.getImage(cave.link, hash))).toBe(hash);
    }

    // It has not been open since the project got its art.
    const other = await open(linkTo(den, url));
    expect(other.view).toMatchObject({
      tilesets: [{ name: "Stone", tileWidth: 8, image: { hash: SECOND_SHEET } }],
      terrains: [{ name: "#rock", layout: "edge16-binary", outside: "filled" }],
      objectTypes: [{ name: "Bat" }],
    });
    paint(other, 5);
    await other.saved();

    await api.restoreFromTrash(linkTo(old, url));
    expect(row(await open(linkTo(old, url)))).toBe("#.....");
  },
);
