import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import { TileMap } from "../../shared/map/tile-map.ts";
import { connect, createMap, LiveMap } from "../../shared/mod.ts";
import { getImage } from "../../shared/sync/api.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { CLOSE, MESSAGE, SYNC, syncMessage } from "../../shared/sync/protocol.ts";
import { awarenessMessage } from "../../server/rooms/crowd.ts";
import { imageHash } from "../../shared/map/image-hash.ts";
import { bareSocket, open, paint, row, sheet, stateOf, updateOf } from "../support/live.ts";
import { seededRandom } from "../support/random.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { draw } from "../support/text-map.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ args: ["--idle", "0"] })));
afterAll(() => server.close());
const strip = () => server.createMap({ width: 6, height: 1 });

it("shows each person's edits and cursor to the others, and says when they are saved", async () => {
  const links = await strip(), ann = await open(links.edit), viewer = await open(links.view);
  const states: string[] = [];
  ann.statusChanges.on(({ state }) => states.push(state));
  paint(ann, 1);
  ann.moveCursor(1, 0);
  await stateOf(ann).toBe("saved");
  expect(states).toEqual(["saving", "saved"]);
  await expect.poll(() => row(viewer)).toBe(".#....");
  await expect.poll(() => viewer.teammates).toMatchObject([{ cursor: { x: 1, y: 0 } }]);
  expect(() => paint(viewer, 2)).toThrow("not edit");
  ann.close();
  await expect.poll(() => viewer.teammates).toEqual([]);
});

it("merges what was painted offline, and is not saved until then", async () => {
  const links = await strip(), ann = await open(links.edit), bo = await open(links.edit);
  bo.setPresence({ name: "Bo" });
  await expect.poll(() => ann.teammates).toMatchObject([{ name: "Bo" }]);
  ann.provider.disconnect();
  paint(ann, 0);
  paint(bo, 5);
  let isSaved = false;
  const saved = ann.saved().then(() => isSaved = true);
  await bo.saved();
  expect([ann.status.state, ann.hasUnsavedEdits, isSaved]).toEqual(["offline", true, false]);
  ann.provider.connect();
  await saved;
  expect(ann.teammates).toMatchObject([{ name: "Bo" }]);
  await expect.poll(() => [row(ann), row(bo)]).toEqual(["#....#", "#....#"]);
});

it("names the cause when it cannot connect", async () => {
  const { edit } = await strip();
  await expect(connect(`${edit}0`)).rejects.toThrow("does not open this map");
  await expect(connect(edit.replace("map=", "map=0"))).rejects.toThrow("no such map");
  await expect(connect(edit.split("#")[0])).rejects.toThrow("incomplete");
  await expect(createMap(server.url, { key: "wrong" })).rejects.toThrow("not this server's key");
});

it("works with the stock client, and sends it only stock messages", async () => {
  const ann = await open((await strip()).edit), stock = new TileMap();
  const { serverUrl, roomname, protocols } = ann.provider;
  const provider = new WebsocketProvider(serverUrl, roomname, stock.doc, {
    protocols,
    disableBc: true,
  });
  onTestFinished(() => (provider.destroy(), stock.close()));
  const types = new Set<number>();
  provider.ws!.addEventListener("message", ({ data }) => types.add(new Uint8Array(data)[0]));
  await expect.poll(() => provider.synced).toBe(true);
  paint(stock, 3);
  paint(ann, 4);
  provider.awareness.setLocalStateField("name", "Stock");
  await expect.poll(() => [row(ann), row(stock)]).toEqual(["...##.", "...##."]);
  await expect.poll(() => ann.teammates).toMatchObject([{ name: "Stock" }]);
  expect(types).toEqual(new Set([MESSAGE.sync, MESSAGE.awareness]));
});

it("sends no update before step 2, and takes none before the socket's own", async () => {
  const links = await strip(), ann = await open(links.edit), bare = await bareSocket(links.edit);
  const copy = new TileMap();
  Y.applyUpdate(copy.doc, Y.encodeStateAsUpdate(ann.doc));
  bare.send(syncMessage(SYNC.update, updateOf(copy, () => paint(copy, 0))));
  paint(ann, 5);
  await ann.saved();
  bare.sayStep2();
  await bare.settle();
  const steps = bare.received.filter(([type]) => type === MESSAGE.sync).map(([, step]) => step);
  expect(steps).toEqual([SYNC.step1]);
  expect(row(await open(links.view))).toBe(".....#");
});

it("lets nobody speak for another's cursor", async () => {
  const links = await strip(), ann = await open(links.edit), bare = await bareSocket(links.view);
  ann.setPresence({ name: "Ann" });
  const bo = await open(links.edit), names = () => bo.teammates.map(({ name }) => name).sort();
  await expect.poll(names).toEqual(["Ann"]);
  bare.send(
    awarenessMessage([[ann.doc.clientID, 999, '{"name":"Fake"}'], [5, 1, '{"name":"Cy"}']]),
  );
  bare.send(awarenessMessage([[6, 1, '{"name":"Second"}'], [5, 2, '{"name":"Cyd"}']]));
  await expect.poll(names).toEqual(["Ann", "Cyd"]);
});

it("closes a socket whose later presence is not JSON, and passes none of it on", async () => {
  const links = await strip(), bo = await open(links.edit), bare = await bareSocket(links.view);
  const names = () => bo.teammates.map(({ name }) => name);
  bare.send(awarenessMessage([[5, 1, '{"name":"Cy"}']]));
  await expect.poll(names).toEqual(["Cy"]);
  bare.send(awarenessMessage([[5, 2, '{"name":']]));
  expect((await bare.closed).code).toBe(CLOSE.malformed);
  await expect.poll(names).toEqual([]);
  expect(bo.status.state).toBe("saved");
});

it("reads no update on into the message after it", async () => {
  const links = await strip(), bare = await bareSocket(links.edit);
  await bare.handshake();
  const script = new TileMap(bare.doc);
  const update = updateOf(
    script,
    () => script.layers[0].paint([{ x: 0, y: 0 }], script.terrains[0]),
  );
  // The message states a shorter update, and the rest of it follows.
  const message = syncMessage(SYNC.update, update);
  message[2] -= 5;
  bare.send(message);
  expect((await bare.closed).code).toBe(CLOSE.malformed);
  expect(row(await open(links.view))).toBe("......");
});

/** Two items, each of which claims to follow the other. It decodes, but can never be applied. */
const CIRCULAR = Uint8Array.of(2, 1, 8, 0, 0x88, 7, 0, 1, 126, 1, 7, 0, 0x88, 8, 0, 1, 126, 0);

it.each([
  ["truncated", (first: Uint8Array) => first.subarray(0, -2), 0],
  ["built on a missing one", (_: Uint8Array, second: Uint8Array) => second, 0],
  ["circular", () => CIRCULAR, 1],
])(
  "keeps nothing of an update that is %s, and all of everyone else's",
  async (_, damage, rebuilds) => {
    const links = await strip(), ann = await open(links.edit), bare = await bareSocket(links.edit);
    await bare.handshake();
    const copy = new TileMap(bare.doc), before = await server.metric("rebuilds_total");
    const [first, second] = [0, 1].map((x) => updateOf(copy, () => paint(copy, x)));
    paint(ann, 4);
    bare.send(syncMessage(SYNC.update, damage(first, second)));
    expect(await bare.settle()).toBe(CLOSE.malformed);
    paint(ann, 5);
    await ann.saved();
    expect(row(await open(links.view))).toBe("....##");
    expect(Math.sign(await server.metric("rebuilds_total") - before)).toBe(rebuilds);
  },
);

it("converges a busy room, compacts it, unloads it, and loads the same cells", async () => {
  const links = await server.createMap({ width: 40, height: 40 }), next = seededRandom(1);
  const maps = await Promise.all(Array.from({ length: 5 }, () => open(links.edit)));
  for (let step = 0; step < 3000; step++) {
    const map = maps[next(5)], { provider } = map, action = next(100);
    if (action === 0) provider.disconnect();
    else if (action < 10) provider.connect();
    else if (action < 20) map.undo();
    else map.layers[0].paint([{ x: next(40), y: next(40) }], map.terrains[next(3)]);
    if (step % 10 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  for (const map of maps) map.provider.connect();
  await Promise.all(maps.map((map) => map.saved()));
  await expect.poll(() => new Set(maps.map((map) => draw(map))).size).toBe(1);
  const drawing = draw(maps[0]);
  for (const map of maps) map.close();
  await expect.poll(() => server.metric("rooms")).toBe(0);
  const joiner = await open(links.view);
  expect(draw(joiner)).toBe(drawing);
  expect(joiner.grid.compact("all", 0), "chunks left to compact").toBe(false);
});

it("counts an image as part of what is saved, and lets a teammate wait for it", async () => {
  const links = await strip(), ann = await open(links.edit), bo = await open(links.view);
  const png = await sheet(200), awaited = bo.images.get(imageHash(png));
  await ann.addTileset(png, { tileWidth: 16, tileHeight: 16 });
  await ann.saved();
  expect(await getImage(bo.link, imageHash(png))).toEqual(png);
  expect(await awaited).toEqual(png);
  const junk = ann.addTileset(Uint8Array.of(1, 2, 3), { tileWidth: 16, tileHeight: 16 });
  await expect(junk).rejects.toThrow("PNG");
});

it("edits a local copy before it has connected, and then delivers the copy's edits and images", async () => {
  const links = await strip(), { doc, grant } = await open(links.edit), kept = new TileMap();
  Y.applyUpdate(kept.doc, Y.encodeStateAsUpdate(doc));
  const png = await sheet(77);
  await kept.addTileset(png, { tileWidth: 16, tileHeight: 16 });
  paint(kept, 0);
  const images = { get: (hash: string) => kept.images.get(hash), put: () => Promise.resolve() };
  const copy = new Y.Doc();
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(kept.doc));
  const map = new LiveMap(parseLink(links.edit), { doc: copy, grant, images });
  onTestFinished(() => map.close());
  paint(map, 1);
  expect([map.status.state, map.hasUnsavedEdits]).toEqual(["offline", true]);
  await map.saved();
  expect(row(await open(links.view))).toBe("##....");
  expect(await getImage(map.link, imageHash(png))).toEqual(png);
});
