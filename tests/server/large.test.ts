// Maps, edits and files that are too large to pass in one go.
import { randomFillSync } from "node:crypto";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import * as Y from "yjs";
import { buildPlane } from "../../shared/map/cells/plane.ts";
import { Region } from "../../shared/map/cells/region.ts";
import { imageHash } from "../../shared/map/image-hash.ts";
import { LiveMap, newMap } from "../../shared/mod.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { addMap, addVersion, duplicate, getImage, readVersion } from "../../shared/sync/api.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { open, ownServer, paint, row } from "../support/live.ts";
import { seededRandom } from "../support/random.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ args: ["--idle", "0"] })));
afterAll(() => server.close());
const strip = () => server.createMap({ width: 6, height: 1 });

it("loads a map that is stored in slices as it was, and goes on from there", async () => {
  const links = await strip(), maps = [await open(links.edit), await open(links.edit)];
  const { id } = maps[0].addLayer({ kind: "object" });
  await expect.poll(() => maps[1].layer(id)).toBeDefined();
  for (let round = 0; round < 3; round++) {
    for (const map of maps) {
      map.edit(() => {
        for (let x = 0; x < 500; x++) map.layer(id)!.addObject({ type: "Bat", x, y: round });
      });
      paint(map, round);
      await map.saved();
    }
  }
  await expect.poll(() => maps[0].view.objects.length).toBe(3000);
  const before = maps[0].snapshot();
  for (const map of maps) map.provider.disconnect();
  await expect.poll(() => server.metric("rooms")).toBe(0);
  const joiner = await open(links.view);
  expect(joiner.snapshot()).toEqual(before);
  paint(maps[1], 5);
  maps[1].provider.connect();
  await expect.poll(() => row(joiner)).toBe("###..#");
});

it("sends a newcomer a large map in pieces, which add up to all of it", async () => {
  const bounds = { x: 0, y: 0, width: 4096, height: 4096 }, whole = newMap(bounds);
  whole.layers[0].paint(Region.ofRect(bounds), whole.terrains[0]);
  const { edit } = linksOf(await addMap(server.access, await whole.whole()), server.url);
  const painter = await open(edit);
  paint(painter, 1);
  painter.layers[0].paint([{ x: 4095, y: 4095 }], null);
  await painter.saved();
  const joiner = new LiveMap(parseLink(edit));
  onTestFinished(() => joiner.close());
  let pieces = 0;
  joiner.doc.on("update", () => pieces++);
  await joiner.synced();
  expect(pieces).toBeGreaterThan(16);
  expect(Y.equalSnapshots(Y.snapshot(joiner.doc), Y.snapshot(painter.doc))).toBe(true);
  expect([4094, 4095].map((x) => joiner.layers[0].terrainAt(x, 4095))).toEqual([
    whole.terrains[0],
    null,
  ]);
});

/** Over a megabyte of cells. */
function paintNoise(map) {
  const next = seededRandom(1), ids = map.terrains.map(({ id }) => id);
  const cells = buildPlane(map.settings.bounds, (x, y, set) => set(x, y, ids[next(3)], 0, 0));
  map.layers[0].write("tiles", cells);
}

it.each(["online", "offline"])("passes on a large fill made %s in slices", async (when) => {
  const links = await server.createMap({ width: 2048, height: 2048 });
  const author = await open(links.edit), teammate = await open(links.view);
  author.doc.getMap("scratch").set("old", true);
  await expect.poll(() => teammate.doc.getMap("scratch").size).toBe(1);
  if (when === "offline") author.provider.disconnect();
  let slices = 0;
  teammate.doc.on("update", () => slices++);
  author.edit(() => {
    paintNoise(author);
    author.doc.getMap("scratch").delete("old");
  });
  author.provider.connect();
  await author.saved();
  await expect.poll(() => teammate.doc.getMap("scratch").size).toBe(0);
  expect(slices).toBeGreaterThan(2);
  expect(Y.equalSnapshots(Y.snapshot(teammate.doc), Y.snapshot(author.doc))).toBe(true);
});

it("shows no record halfway through a large offline merge", async () => {
  const links = await strip(), author = await open(links.edit), teammate = await open(links.view);
  const { id } = author.addLayer({ kind: "object", name: "First" }), names = new Set();
  const rename = (name: string) => author.records.layers.update(id, { name });
  rename("Saved");
  await expect.poll(() => teammate.records.layers.get(id)?.name).toBe("Saved");
  teammate.doc.on("update", () => names.add(teammate.records.layers.get(id)!.name));
  author.provider.disconnect();
  rename("Passing");
  for (let x = 0; x < 4000; x++) author.layer(id)!.addObject({ name: "Bat".repeat(50), x, y: 0 });
  rename("Last");
  author.provider.connect();
  await expect.poll(() => names.has("Last"), { timeout: 10_000 }).toBe(true);
  expect([...names]).toEqual(["Last"]);
});

it("tells a viewer that holds much that the server lacks, and does not take it for a writer", async () => {
  const links = await strip(), viewer = await open(links.view), lost = new Y.Doc();
  const entries = Array.from({ length: 4000 }, () => new Uint8Array(200));
  lost.getArray("grid").push([Y.Array.from(entries)]);
  viewer.provider.disconnect();
  Y.applyUpdate(viewer.doc, Y.encodeStateAsUpdate(lost), viewer.provider);
  let isOutdated = false;
  viewer.outdated.on(() => isOutdated = true);
  viewer.provider.connect();
  await expect.poll(() => isOutdated, { timeout: 10_000 }).toBe(true);
  expect(viewer.status.state).toBe("saved");
});

it("keeps megabytes whole through checkpoints, versions, copies and downloads", async () => {
  const server = await ownServer(),
    links = await server.createMap(),
    map = await open(links.edit),
    link = { ...map.link, secret: server.key };
  const pixels = blankPixels(1024, 1024), layer = map.addLayer({ kind: "object" });
  randomFillSync(pixels.data);
  const png = await encodePng(pixels), noise = png.toBase64();
  await map.addTileset(png, { tileWidth: 64, tileHeight: 64 });
  map.edit(() => {
    for (let x = 0; x < 3000; x++) layer.addObject({ name: noise.substr(x * 900, 900), x, y: 0 });
  });
  await map.saved();
  await expect.poll(() => server.metric("checkpoints_total"), { timeout: 20_000 }).toBe(1);
  const { objects } = map.snapshot(), joiner = await open(links.view);
  expect(joiner.snapshot().objects).toEqual(objects);

  const version = await addVersion(link, "Large");
  expect((await readVersion(link, version.id)).objects).toEqual(objects);
  const copy = await open(linksOf(await duplicate(link), server.url).view);
  expect(copy.snapshot().objects).toEqual(objects);
  expect(imageHash(await getImage(copy.link, imageHash(png)))).toBe(imageHash(png));
  await server.restart();
  expect((await open(links.view)).snapshot().objects).toEqual(objects);
}, 60_000);
