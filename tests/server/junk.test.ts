// What a buggy client sends must harm nobody else.
import { once } from "node:events";
import { expect, it } from "vitest";
import { WebSocket } from "ws";
import * as Y from "yjs";
import { awarenessMessage, Crowd } from "../../server/rooms/crowd.ts";
import { LIMITS } from "../../shared/limits.ts";
import { connect, type LiveMap, readMap } from "../../shared/mod.ts";
import {
  MESSAGE,
  savedMessage,
  SYNC,
  syncMessage,
  textMessage,
} from "../../shared/sync/protocol.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { bareSocket, open, ownServer, paint, row, updateOf } from "../support/live.ts";
import { seededRandom } from "../support/random.ts";
import type { TestServer } from "../support/server.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { Replica } from "../../server/rooms/replica.ts";
import { Room } from "../../server/rooms/room.ts";
import { receive } from "../../server/rooms/messages.ts";
import { loadDoc } from "../../server/rooms/load-doc.ts";
import { plainMap } from "../support/text-map.ts";

const MESSAGES = Number(Deno.env.get("GROUT_MUTATIONS") ?? 100_000), PER_MAP = 500;
const ON_SOCKETS = Number(Deno.env.get("GROUT_SOCKET_MUTATIONS") ?? 1000);
const SENDERS = 20, PER_SENDER = 50, HEAP_MB = 192, RESIDENT_MB = 768;
const next = seededRandom(Number(Deno.env.get("GROUT_SEED") ?? 1));

function mutated(message: Uint8Array) {
  const bytes = [...message];
  for (let count = 1 + next(3); count > 0; count--) {
    const at = next(bytes.length), kind = next(12);
    if (kind < 5) bytes[at] ^= 1 << next(8);
    else if (kind < 8) bytes[at] = [0, 1, 127, 128, 255, next(256)][next(6)];
    else if (kind === 8) bytes.splice(at, 1 + next(4));
    else if (kind === 9) bytes.splice(at, 0, ...bytes.slice(next(bytes.length)).slice(0, 8));
    else if (kind === 10) bytes.splice(at, 1, ...Array(1 + next(8)).fill(255), 127);
    else bytes.length = at;
  }
  return Uint8Array.from(bytes);
}

/** Updates of every kind, each of which applies on its own to a map with this state. */
function honestUpdates(state: Uint8Array) {
  const edits: ((map: TileMap) => unknown)[] = [
    (map) => paint(map, 2),
    (map) => [0, 1, 2].forEach((x) => map.layers[0].paint([{ x, y: 0 }], map.terrains[1])),
    (map) => map.addLayer({ name: "More" }),
    (map) => map.layers[0].update({ name: "Renamed", opacity: 0.5 }),
    (map) => map.grid.compact("all"),
    (map) => map.doc.getArray("grid").delete(0),
    (map) => map.doc.getText("notes").insert(0, "text", { bold: true }),
    (map) => map.doc.getMap("layers").set("7", new Y.Map([["inner", Y.Array.from([1, "a"])]])),
  ];
  return edits.map((edit, i) => {
    const map = new TileMap(loadDoc([state]));
    map.doc.clientID = 1 + i;
    return updateOf(map, () => map.doc.transact(() => edit(map)));
  });
}

function mutatedMessages(state: Uint8Array) {
  const updates = honestUpdates(state),
    others = [
      syncMessage(SYNC.step1, Y.encodeStateVectorFromUpdate(state)),
      awarenessMessage([[9, 1, '{"name":"Bot","cursor":{"x":1,"y":2}}']]),
      savedMessage(300),
      textMessage(MESSAGE.version, "Why"),
    ];
  return () => {
    const update = updates[next(updates.length)].slice(), kind = next(10);
    // Its writer's id, so that it is not just a repeat of one that got in.
    if (update[0] === 1) update[2] = update[2] + 10 * next(12);
    if (kind === 0) return mutated(others[next(others.length)]);
    if (kind === 1) return mutated(syncMessage(SYNC.update, update));
    return syncMessage(kind === 2 ? SYNC.step2 : SYNC.update, mutated(update));
  };
}

function paintedState() {
  const { map } = plainMap(4, 1);
  map.doc.clientID = 1000;
  for (const x of [0, 1]) paint(map, x);
  return Y.encodeStateAsUpdate(map.doc);
}

async function expectUsable(map: TileMap) {
  map.updateSettings({
    bounds: { x: 0, y: 0, width: 4, height: 1 },
    tileWidth: 16,
    tileHeight: 16,
  });
  const layer = map.addLayer(), terrain = map.records.terrains.add({ name: "Fresh" });
  layer.paint([{ x: 3, y: 0 }], terrain);
  const copy = await readMap(await map.export("grout"));
  expect(copy.layer(layer.id)!.terrainAt(3, 0)?.name).toBe("Fresh");
}

// Nearly every one costs its sender the socket, so these go to a room without one.
it(`keeps a map whole through ${MESSAGES} mutated messages`, { timeout: 600_000 }, async () => {
  const state = paintedState(), message = mutatedMessages(state);
  let accepted = 0;
  for (let sent = 0; sent < MESSAGES; sent += PER_MAP) {
    const tail = { seq: 1, rows: 1, updates: [state], wholeBytes: state.length };
    const room = new Room({ id: "map", kind: "map" } as never, tail, {
      replica: await Replica.load(tail),
      crowd: new Crowd(),
      project: undefined,
    }, {
      store: { versions: { list: () => [{ id: "1" }], label() {} } },
      committer: { add() {} },
      hints: { sighted() {} },
      discard: () => expect.unreachable("The room failed."),
    } as never);
    for (let i = 0; i < PER_MAP; i++) {
      const peer = {
        isOpen: true,
        isHeard: true,
        permit: { role: "edit" },
        spend: () => true,
        send() {},
        close() {},
        closeForMalformed() {},
      };
      receive(room, peer as never, message(), "");
      if (next(4) === 0) room.relay.tick();
    }
    room.relay.tick();
    room.relay.stop();
    const { updates } = room.journal.unsaved(), live = Y.encodeStateAsUpdate(room.replica.doc);
    accepted += updates.length;
    // A watcher, a restarted server and a joiner each get the document in their own way.
    const watched = loadDoc([state]);
    for (const update of updates) Y.applyUpdate(watched, update);
    const maps = [watched, loadDoc([state, ...updates]), loadDoc([live])].map((doc) =>
      new TileMap(doc)
    );
    for (const map of maps) expect(map.snapshot()).toEqual(room.replica.map.snapshot());
    await expectUsable(maps[2]);
  }
  expect(accepted).toBeGreaterThan(MESSAGES / 200);
});

async function expectServed(server: TestServer, link: string) {
  const map = await connect(link), { id, secret } = parseLink(link);
  await expectUsable(map);
  await map.saved();
  map.close();
  for (const path of ["export/grout", "thumbnail"]) {
    const headers = { authorization: `Bearer ${secret}` };
    const response = await fetch(`${server.url}/api/maps/${id}/${path}`, { headers });
    expect(response.status, `${path}: ${response.ok || await response.text()}`).toBe(200);
  }
}

/** One at a time, as the server reads nothing after the message that costs a socket its place. */
async function sendEach({ provider }: LiveMap, count: number, message: () => Uint8Array) {
  while (count > 0) {
    const socket = new WebSocket(provider.url, provider.protocols);
    let answer = Promise.withResolvers<boolean>();
    socket.on("message", ([type]) => type === MESSAGE.saved && answer.resolve(true));
    socket.on("close", () => answer.resolve(false));
    await once(socket, "open");
    socket.send(syncMessage(SYNC.step2, Uint8Array.of(0, 0)));
    do {
      if (socket.readyState !== WebSocket.OPEN) break;
      answer = Promise.withResolvers();
      socket.send(message());
      socket.send(savedMessage(1));
    } while (--count, await answer.promise && count > 0);
    socket.terminate();
  }
}

it(`serves on, under a memory cap, through ${ON_SOCKETS} mutated messages on real sockets`, {
  timeout: 3_600_000,
}, async () => {
  const env = { DENO_V8_FLAGS: `--max-old-space-size=${HEAP_MB}` };
  const server = await ownServer({ env, args: ["--idle", "1"] }), links = [];
  for (let sent = 0; sent < ON_SOCKETS; sent += SENDERS * PER_SENDER) {
    const { edit } = await server.createMap({ width: 4, height: 1 }), watcher = await connect(edit);
    for (const x of [0, 1]) paint(watcher, x);
    await watcher.saved();
    const message = mutatedMessages(Y.encodeStateAsUpdate(watcher.doc));
    await Promise.all(
      Array.from({ length: SENDERS }, () => sendEach(watcher, PER_SENDER, message)),
    );
    await expectUsable(watcher);
    await watcher.saved();
    watcher.close();
    links.push(edit);
    // The heap's cap does not cover buffers.
    expect(await server.metric("resident_bytes")).toBeLessThan(RESIDENT_MB << 20);
  }
  expect(await server.metric("malformed_messages_total")).toBeGreaterThan(ON_SOCKETS / 10);
  expect(server.log).not.toContain('"level":"error"');
  await server.restart();
  for (const link of links) await expectServed(server, link);
});

it("goes on painting and showing its cursor after a script has written under its id", async () => {
  const server = await ownServer(), { edit } = await server.createMap({ width: 4, height: 1 });
  const ann = await open(edit), bare = await bareSocket(edit), id = ann.doc.clientID;
  ann.setPresence({ name: "Ann" });
  await bare.handshake();
  const script = new TileMap(bare.doc);
  script.doc.clientID = id;
  bare.send(syncMessage(SYNC.update, updateOf(script, () => paint(script, 0))));
  await expect.poll(() => ann.doc.clientID).not.toBe(id);
  paint(ann, 1);
  await ann.saved();
  const bo = await open(edit);
  expect(row(bo)).toBe("##..");
  await expect.poll(() => bo.teammates.map(({ name }) => name)).toEqual(["Ann"]);
});

it("passes on no value that nests too deeply, and no oversized presence", async () => {
  const server = await ownServer(), { edit } = await server.createMap();
  const script = await open(edit), watcher = await open(edit), bare = await bareSocket(edit);
  const long = JSON.stringify({ name: "Long", tool: "x".repeat(LIMITS.presenceBytes) });
  bare.send(awarenessMessage([[5, 9, long], [5, 1, '{"name":"Short"}']]));
  await expect.poll(() => watcher.teammates.map(({ name }) => name)).toContain("Short");
  const depth = LIMITS.valueDepth + 1;
  script.doc.getMap("scratch").set("deep", JSON.parse("[".repeat(depth) + "]".repeat(depth)));
  await expect(script.saved()).rejects.toThrow("could not read an edit");
  expect((await open(edit)).doc.getMap("scratch").size).toBe(0);
});

it("opens, paints and exports a map that a script has written junk into", async () => {
  const server = await ownServer(),
    { edit, view } = await server.createMap({ width: 4, height: 1 });
  const script = await open(edit), viewer = await open(view), { doc } = script;
  const junk = () => [
    null,
    5n,
    NaN,
    "text",
    [[1]],
    { name: 7 },
    Uint8Array.of(1, 2),
    new Y.Map(),
    new Y.Text("a"),
    new Y.Doc(),
  ];
  for (const table of ["settings", "layers", "tilesets", "terrains", "objects", "comments"]) {
    junk().forEach((value, i) => doc.getMap(table).set(`${i + 2}`, value));
    junk().forEach((value, i) =>
      doc.getMap(table).set(`1/${["name", "bounds", "tileWidth"][i % 3]}`, value)
    );
  }
  doc.getArray("grid").push([
    ...junk().filter((value) => value !== 5n),
    Y.Array.from([Uint8Array.of(1, 2, 3), "x"]),
  ]);
  await script.saved();
  paint(script, 0);
  await expect.poll(() => row(viewer)).toBe("#...");
  await server.restart();
  await expectServed(server, edit);
});
