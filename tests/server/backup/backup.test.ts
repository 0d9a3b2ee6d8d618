import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { connect, newMap } from "../../../shared/mod.ts";
import {
  addMap,
  addProject,
  addVersion,
  listAll,
  listVersions,
  readVersion,
} from "../../../shared/sync/api.ts";
import { parseLink } from "../../../shared/sync/link.ts";
import { linksOf, linkTo } from "../../../shared/sync/listing.ts";
import { MAP_SIZE, Painter } from "../../soak/painter.ts";
import { startPostgres } from "../../support/postgres.ts";
import { lacks } from "../../support/programs.ts";
import { seededRandom } from "../../support/random.ts";
import { runGrout, scratchFolder } from "../../support/scratch.ts";
import { startServer } from "../../support/server.ts";

let postgres;
beforeAll(async () => void (postgres = lacks("initdb") ? undefined : await startPostgres()));
afterAll(() => postgres?.remove());

async function newStorage(store) {
  const data = join(scratchFolder(), "data");
  const flags = store === "postgres"
    ? ["--database", await postgres.newDatabase()]
    : ["--data", data];
  const serve = async () => {
    const server = await startServer({ data, args: flags });
    onTestFinished(server.close);
    return server;
  };
  return { data, flags, serve };
}

async function open(link) {
  const map = await connect(link);
  onTestFinished(() => map.close());
  return map;
}

test.for([
  ["sqlite", "sqlite"],
  ["sqlite", "postgres"],
  ["postgres", "sqlite"],
  ["postgres", "postgres"],
])(
  "a backup of %s, made while someone paints, restores whole into %s",
  async (stores, { skip }) => {
    skip(stores.includes("postgres") && lacks("initdb"));
    const [from, to] = await Promise.all(stores.map(newStorage)),
      file = join(scratchFolder(), "a", "backup");
    const server = await from.serve();
    const project = linkTo(await addProject(server.access, "Game"), server.url);
    const { owner } = linksOf(await addMap(project, await newMap(MAP_SIZE).whole()), server.url);
    const painter = new Painter(await open(owner), 0, seededRandom(1));
    for (let i = 0; i < 50; i++) painter.paint();
    await painter.map.saved();
    const version = await addVersion(parseLink(owner), "Friday"),
      expectSaved = painter.expectSaved();
    const friday = painter.map.snapshot();
    const painting = setInterval(() => painter.paint(), 10);
    const backup = await runGrout("backup", file, ...from.flags).finally(() =>
      clearInterval(painting)
    );
    expect(backup).toMatchObject({ code: 0, err: "" });
    expect(Deno.statSync(file).mode & 0o077).toBe(0);

    expect(await runGrout("restore", file, ...to.flags)).toMatchObject({ code: 0, err: "" });
    const restored = await to.serve(),
      link = owner.replace(server.url, restored.url),
      map = await open(link);
    expectSaved(map);
    const secrets = async ({ access }) =>
      (await listAll(access)).map(({ id, secrets }) => [id, secrets]).sort();
    expect(await secrets(restored)).toEqual(await secrets(server));
    expect((await map.whole()).images).toEqual((await painter.map.whole()).images);
    expect(await listVersions(parseLink(link))).toContainEqual(version);
    expect(await readVersion(parseLink(link), version.id)).toEqual(friday);

    const again = await runGrout("restore", file, ...to.flags);
    expect([again.code, again.err]).toEqual([
      1,
      expect.stringMatching(/Restore into (a new|an empty)/),
    ]);
  },
);

describe("is refused with the cause, and leaves nothing", () => {
  async function backUp() {
    const storage = await newStorage("sqlite"), file = join(scratchFolder(), "backup");
    await (await storage.serve()).stop();
    await runGrout("backup", file, ...storage.flags);
    return { ...storage, file, bytes: Deno.readFileSync(file) };
  }

  function fromNewerGrout(bytes) {
    const file = join(scratchFolder(), "newer");
    Deno.writeFileSync(file, gunzipSync(bytes));
    const database = new DatabaseSync(file);
    database.exec("INSERT INTO migrations VALUES (999)");
    database.close();
    return gzipSync(Deno.readFileSync(file));
  }

  test("restoring a file that is damaged, foreign or newer", async () => {
    const { file, bytes } = await backUp(), data = scratchFolder();
    for (
      const [bad, cause] of [
        [bytes.subarray(0, bytes.length >> 1), /is damaged/],
        [bytes.with(-6, ~bytes.at(-6)), /is damaged/],
        [gzipSync("some text"), /not a Grout backup/],
        [new Uint8Array(), /not a Grout backup/],
        [fromNewerGrout(bytes), /newer Grout/],
      ]
    ) {
      Deno.writeFileSync(file, bad);
      const { code, err } = await runGrout("restore", file, "--data", data);
      expect([code, err, readdirSync(data)]).toEqual([1, expect.stringMatching(cause), []]);
    }
  });

  test("backing up from nothing, or over a file that is no backup", async () => {
    const { data, flags, file } = await backUp(), live = join(data, "grout.sqlite");
    const before = Deno.readFileSync(live);
    expect((await runGrout("backup", live, ...flags)).err).toMatch(/is not a backup/);
    expect(Deno.readFileSync(live)).toEqual(before);
    expect((await runGrout("backup", `${file}2`, "--data", `${data}2`)).err).toMatch(
      /holds no Grout data/,
    );
    expect([existsSync(`${file}2`), existsSync(`${data}2`)]).toEqual([false, false]);
  });
});
