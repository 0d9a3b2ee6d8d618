// Each fault is real: a killed process, a full disk, a damaged file, a socket that stops.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { expect, it, onTestFinished } from "vitest";
import { runServer } from "../../server/server.ts";
import type { Database } from "../../server/store/database.ts";
import { openSqlite, sqliteFile } from "../../server/store/sqlite.ts";
import { connect, createMap } from "../../shared/mod.ts";
import * as api from "../../shared/sync/api.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import { MESSAGE } from "../../shared/sync/protocol.ts";
import { awarenessMessage } from "../../server/rooms/crowd.ts";
import { bareSocket, open, ownServer, paint, row, sheet, stateOf } from "../support/live.ts";
import { seededRandom } from "../support/random.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const STRIP = { width: 6, height: 1 };
const health = async (url: string) => (await fetch(`${url}/health`)).status;

it("loses nothing that was saved to kill -9, at any moment and while compacting", async () => {
  const server = await ownServer(), next = seededRandom(7);
  const { edit } = await server.createMap({ width: 32, height: 32 });
  const saved: number[] = [];
  for (let round = 0, cell = 0; round < 6; round++) {
    const map = await connect(edit), [layer] = map.layers;
    expect(saved.filter((at) => !layer.terrainAt(at % 32, at >> 5))).toEqual([]);
    let isDead = false;
    for (const end = cell + 160, killAt = saved.length + 1 + next(100); !isDead;) {
      // Scribbling on the last row keeps the chunk due for compaction.
      for (let i = 0; i < 20; i++) layer.paint([{ x: next(32), y: 31 }], map.terrains[next(3)]);
      if (cell < end) {
        const at = cell++;
        paint(map, at % 32, at >> 5);
        map.saved().then(() => saved.push(at), () => {});
      }
      await new Promise((resolve) => setTimeout(resolve, 2));
      isDead = saved.length >= killAt;
    }
    await server.kill();
    // Closed, so that only the disk can bring its edits back.
    map.close();
    await server.restart();
  }
  const [layer] = (await open(edit)).layers;
  expect(saved.filter((at) => !layer.terrainAt(at % 32, at >> 5))).toEqual([]);
});

it("shuts down cleanly, keeps its key, and takes edits and images made meanwhile", async () => {
  const server = await ownServer(), links = await server.createMap(STRIP);
  const map = await open(links.edit), samples = (await api.listAll(server.access)).length - 1;
  expect(await server.stop()).toBe(0);
  await stateOf(map).toBe("offline");
  await expect(connect(links.edit)).rejects.toThrow("cannot be reached");
  paint(map, 2);
  const { image } = await map.addTileset(await sheet(9), { tileWidth: 16, tileHeight: 16 });
  await server.restart();
  await map.saved();
  expect(await api.getImage(map.link, image!.hash!)).toEqual(await sheet(9));
  expect(row(await open(links.view))).toBe("..#...");
  expect(samples).toBeGreaterThan(0);
  expect(await api.listAll(server.access)).toHaveLength(samples + 1);
});

it.skipIf(!existsSync("/usr/bin/prlimit")).each([
  ["cannot grow", (file: string) => statSync(file).size],
  ["cannot be written at all", () => 0],
])("says why it cannot save while its files %s, and recovers", async (_, sizeLimit) => {
  const server = await ownServer({ wrapper: ["sh", "-c", "trap '' XFSZ; exec \"$@\"", "sh"] });
  const links = await server.createMap(STRIP), ann = await open(links.edit);
  const limitFiles = (size: number | string) =>
    execFileSync("prlimit", ["--pid", `${server.pid}`, `--fsize=${size}:`]);
  limitFiles(sizeLimit(`${sqliteFile(server.data)}-wal`));
  paint(ann, 0);
  await expect.poll(() => ann.status.reason).toContain("storage is failing");
  expect([ann.status.state, await health(server.url)]).toEqual(["saving", 503]);
  expect(row(await open(links.view))).toBe("#.....");
  limitFiles("unlimited");
  await expect.poll(() => ann.status).toEqual({ state: "saved", reason: "" });
  ann.close();
  await server.restart();
  expect(row(await open(links.view))).toBe("#.....");
});

const IN_OWN_MOUNTS = ["unshare", "--map-root-user", "--mount", "sh", "-c"];
const canMount =
  spawnSync(IN_OWN_MOUNTS[0], [...IN_OWN_MOUNTS.slice(1), "mount -t tmpfs x /mnt"]).status === 0;

/** Runs the server with a small disk of its own, which no other process sees, as its data folder. */
function onSmallDisk(data: string, options: string) {
  const wrapper = [...IN_OWN_MOUNTS, `mount -t tmpfs -o ${options} x "$0" && exec "$@"`, data];
  return ownServer({ data, wrapper });
}

it.runIf(canMount)("says that a real disk is full, and saves once there is room", async () => {
  const server = await onSmallDisk(scratchFolder(), "size=8m");
  const disk = `/proc/${server.pid}/root${server.data}`, links = await server.createMap(STRIP);
  const ann = await open(links.edit);
  expect(() => writeFileSync(`${disk}/filler`, new Uint8Array(8 << 20))).toThrow(/space/);
  paint(ann, 0);
  await expect.poll(() => ann.status)
    .toEqual({ state: "saving", reason: expect.stringContaining("disk is full") });
  await expect(server.createMap()).rejects.toThrow("disk is full");
  expect(await health(server.url)).toBe(503);
  rmSync(`${disk}/filler`);
  await ann.saved();
  ann.close();
  const data = scratchFolder();
  for (const name of ["grout.sqlite", "grout.sqlite-wal"]) {
    writeFileSync(`${data}/${name}`, readFileSync(`${disk}/${name}`));
  }
  const { url } = await ownServer({ data });
  expect(row(await open(links.view.replace(server.url, url)))).toBe("#.....");
});

it.runIf(canMount)("refuses to start on a read-only disk, and says so", async () => {
  await expect(onSmallDisk(scratchFolder(), "ro")).rejects.toThrow("Read-only file system");
});

it("never says saved while the database is away, and saves once it is back", async () => {
  const folder = await Deno.makeTempDir(), real = await openSqlite(folder), key = "key";
  let isAway = false;
  const run: Database["run"] = (statements) =>
    isAway ? Promise.reject(new Error("connection refused")) : real.run(statements);
  const options = { host: "127.0.0.1", port: 0, key, samples: false };
  const server = await runServer({ ...options, database: { ...real, run } });
  onTestFinished(() => server.close().then(() => Deno.remove(folder, { recursive: true })));
  const url = `http://127.0.0.1:${server.port}`, links = await createMap(url, { key, ...STRIP });
  const ann = await open(links.edit), bo = await open(links.view);
  isAway = true;
  paint(ann, 0);
  await expect.poll(() => [ann.status.state, ann.status.reason, row(bo)])
    .toEqual(["saving", expect.stringContaining("connection refused"), "#....."]);
  await expect(connect(links.edit)).rejects.toThrow("connection refused");
  expect(await health(url)).toBe(503);
  isAway = false;
  await ann.saved();
  expect(await health(url)).toBe(200);
});

it("refuses a map with a damaged row, serves the others, and still copies its versions", async () => {
  const server = await ownServer(),
    [bad, good] = [await server.createMap(STRIP), await server.createMap(STRIP)];
  const map = await connect(bad.edit), link = { ...map.link, secret: server.key };
  paint(map, 1);
  await map.saved();
  const version = await api.addVersion(link, "Sound");
  map.close();
  await server.stop();
  const file = new DatabaseSync(sqliteFile(server.data));
  file.prepare("UPDATE log SET data = x'0102' WHERE document = ? AND seq = 2").run(link.id);
  file.close();
  await server.restart();
  await expect(connect(bad.edit)).rejects.toThrow("damaged (row 2)");
  expect(row(await open(good.edit))).toBe("......");
  const copy = await api.duplicate(link, { version: version.id });
  expect(row(await open(linkTo(copy, server.url)))).toBe(".#....");
});

it("drops a socket that has gone silent, and its cursor with it", async () => {
  const server = await ownServer(), links = await server.createMap(STRIP);
  const ann = await open(links.edit), ghost = await bareSocket(links.edit);
  ghost.send(awarenessMessage([[5, 1, '{"name":"Ghost"}']]));
  await expect.poll(() => ann.teammates).toHaveLength(1);
  ghost.socket.pause();
  await expect.poll(() => ann.teammates).toEqual([]);
  expect([await server.metric("dropped_sockets_total"), ann.status.state]).toEqual([1, "saved"]);
});

it("tells a client to wait for a long download, which it would take for silence", async () => {
  const server = await ownServer(), links = await server.createMap(STRIP);
  const ann = await open(links.edit), bo = await open(links.view), waits: number[] = [];
  bo.provider.ws!.addEventListener("message", ({ data }) => {
    if (new Uint8Array(data)[0] !== MESSAGE.download) return;
    waits.push(bo.provider.wsLastMessageReceived - Date.now());
  });
  ann.doc.getMap("scratch").set("blob", new Uint8Array(6e6));
  await expect.poll(() => bo.doc.getMap("scratch").size).toBe(1);
  expect(waits.map((wait) => Math.round(wait / 60_000))).toEqual([10]);
  expect(bo.provider.wsLastMessageReceived).toBeLessThanOrEqual(Date.now());
});

it("drops a reader that never reads, and holds nobody up", async () => {
  const server = await ownServer(), links = await server.createMap(STRIP);
  const ann = await open(links.edit), deaf = await bareSocket(links.view);
  await deaf.handshake();
  deaf.socket.pause();
  for (let megabytes = 0; await server.metric("dropped_sockets_total") === 0; megabytes++) {
    expect(megabytes).toBeLessThan(60);
    deaf.socket.ping();
    ann.doc.getMap("scratch").set("blob", new Uint8Array(1 << 20));
    await ann.saved();
  }
  expect(await server.metric("sockets")).toBe(1);
});

it("refuses a data folder that another server has, a port in use, and a file for a folder", async () => {
  const server = await ownServer(), { port } = new URL(server.url);
  await expect(startServer({ data: server.data })).rejects.toThrow("another Grout server");
  await expect(startServer({ data: `${server.data}/inner`, args: ["--port", port] })).rejects
    .toThrow("in use");
  await expect(startServer({ data: sqliteFile(server.data) })).rejects.toThrow("cannot be used");
  expect(await health(server.url)).toBe(200);
});

it("gets newer work back from its editors after an older backup is restored", async () => {
  const server = await ownServer(), links = await server.createMap(STRIP);
  const backup = `${server.data}-backup`;
  onTestFinished(() => rmSync(backup, { recursive: true }));
  await server.stop();
  cpSync(server.data, backup, { recursive: true });
  await server.restart();
  const ann = await open(links.edit), viewer = await open(links.view);
  paint(ann, 3);
  const { image } = await ann.addTileset(await sheet(3), { tileWidth: 16, tileHeight: 16 });
  await ann.saved();
  await expect.poll(() => row(viewer)).toBe("...#..");
  ann.provider.disconnect();
  await server.kill();
  rmSync(server.data, { recursive: true });
  cpSync(backup, server.data, { recursive: true });
  const told = new Promise((resolve) => viewer.outdated.on(resolve));
  await server.restart();
  await told;
  expect(row(await open(links.view))).toBe("......");

  const states: string[] = [];
  ann.statusChanges.on(({ state }) => states.push(state));
  ann.provider.connect();
  await stateOf(ann).toBe("saved");
  expect(states.slice(-2)).toEqual(["saving", "saved"]);
  ann.close();
  await server.restart();
  expect(row(await open(links.view))).toBe("...#..");
  expect(await api.getImage(parseLink(links.view), image!.hash!)).toEqual(await sheet(3));
});
