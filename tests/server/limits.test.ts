// The limits that are too high to reach in a test, lowered for a server in this process.
import { request } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { Jobs } from "../../server/jobs/jobs.ts";
import { runServer } from "../../server/server.ts";
import { openSqlite } from "../../server/store/sqlite.ts";
import { LIMITS } from "../../shared/limits.ts";
import { imageHash } from "../../shared/map/image-hash.ts";
import { connect, createMap, type LiveMap } from "../../shared/mod.ts";
import * as api from "../../shared/sync/api.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { joinParts, splitParts } from "../../shared/sync/parts.ts";
import { CLOSE } from "../../shared/sync/protocol.ts";
import { bareSocket, open, paint, row, sheet } from "../support/live.ts";
import { scratchFolder } from "../support/scratch.ts";

const USUAL = { ...LIMITS };

function lower(limits: Partial<Record<keyof typeof LIMITS, number>>) {
  Object.assign(LIMITS, limits);
  onTestFinished(() => void Object.assign(LIMITS, USUAL));
}

async function serve() {
  const database = await openSqlite(scratchFolder()), key = "key";
  const server = await runServer({ database, host: "127.0.0.1", port: 0, key, samples: false });
  onTestFinished(() => server.close());
  return () => createMap(`http://127.0.0.1:${server.port}`, { key, width: 4, height: 1 });
}

function addItems({ doc }: LiveMap, count: number) {
  doc.transact(() => {
    for (let i = 0; i < count; i++) doc.getMap("scratch").set(`${i}`, i);
  });
}

it.each([
  [{ documentBytes: 1000 }, "has reached the limit"],
  [{ documentItems: 100 }, "more than 100 items"],
])("refuses edits past %o, and the map still opens for editors", async (limits, cause) => {
  const newMap = await serve(), { edit } = await newMap(), map = await open(edit);
  paint(map, 0);
  addItems(map, 200);
  await map.saved();
  lower(limits);
  paint(map, 1);
  await expect(map.saved()).rejects.toThrow(cause);
  expect([row(map), map.hasUnsavedEdits]).toEqual(["##..", true]);
  const bare = await bareSocket(edit);
  expect(await bare.handshake()).toBe(true);
  expect(row(await open(edit))).toBe("#...");
});

it("refuses a message of too many items, and keeps none of them", async () => {
  const { edit } = await (await serve())(), map = await open(edit);
  lower({ messageItems: 100 });
  addItems(map, 101);
  await expect(map.saved()).rejects.toThrow("more than 100 items");
  expect((await open(edit)).doc.getMap("scratch").size).toBe(0);
});

it("takes only small messages from a view link", async () => {
  const bare = await bareSocket((await (await serve())()).view);
  bare.send(new Uint8Array(LIMITS.viewerMessageBytes + 1));
  expect((await bare.closed).code).toBe(CLOSE.tooLarge);
});

it("turns away a connection past the server's limit, until one closes", async () => {
  const newMap = await serve(), [first, second] = [await newMap(), await newMap()];
  lower({ connections: 1 });
  const map = await connect(first.edit);
  await expect(open(second.edit)).rejects.toThrow("too many connections");
  map.close();
  await expect.poll(async () => row(await open(second.edit))).toBe("....");
});

it("refuses an upload of no stated length that passes its limit, and one too many", async () => {
  const link = parseLink((await (await serve())()).edit), png = await sheet(1);
  const hash = imageHash(png), url = `${link.server}/api/maps/${link.id}/images/${hash}`;
  const begin = (bytes: number) => {
    const headers = { authorization: `Bearer ${link.secret}` };
    const upload = request(url, { method: "PUT", headers }).on("error", () => {});
    upload.write(new Uint8Array(bytes));
    onTestFinished(() => void upload.destroy());
    return upload;
  };
  lower({ imageBytes: 1000, uploadingBytes: 1010 });
  const { statusCode } = await new Promise((resolve) => begin(1001).on("response", resolve));
  expect(statusCode).toBe(413);
  const put = () => api.putImage(link, hash, png).then(() => "stored", ({ message }) => message);
  await expect.poll(put).toBe("stored");
  // One that arrives during a `put` is itself the one too many, so each try stalls another.
  const stalled = [];
  await expect.poll(() => stalled.push(begin(1000)) && put()).toContain("busy with other uploads");
  for (const upload of stalled) upload.destroy();
  await expect.poll(put).toBe("stored");
});

function startJobs() {
  const jobs = new Jobs({} as never);
  onTestFinished(() => jobs.close());
  const squash = (id: string, update = Uint8Array.of(0, 0)) =>
    jobs.run((worker) => worker.call("squash", joinParts([update])), { id, project: null })
      .then(splitParts);
  return { jobs, squash };
}

it("lets one map's jobs neither take every worker nor fill the queue for others", async () => {
  const { jobs, squash } = startJobs(), held = Promise.withResolvers<void>();
  lower({ waitingJobs: 3 });
  const busy = [0, 1, 2, 3].map(() => jobs.run(() => held.promise, { id: "busy", project: null }));
  await expect(squash("busy")).rejects.toThrow("too much work");
  expect(await squash("other")).toHaveLength(1);
  held.resolve();
  await Promise.all(busy);
  expect(await squash("busy")).toHaveLength(1);
});

it("ends a job that takes too long, and runs the next", async () => {
  const { squash } = startJobs();
  lower({ jobSeconds: 0 });
  await expect(squash("map")).rejects.toThrow("longer than the server allows");
  Object.assign(LIMITS, USUAL);
  expect(await squash("map")).toHaveLength(1);
});

it("ends a job that takes too much memory, and runs the next", async () => {
  const { squash } = startJobs(), count = 2 ** 21;
  lower({ jobHeapMegabytes: 64 });
  // One writer's two million deleted items, in two bytes each.
  const update = new Uint8Array(2 * count + 8);
  update.set([1, 0x80, 0x80, 0x80, 1, 7, 0]);
  for (let i = 0; i < count; i++) update[8 + 2 * i] = 1;
  await expect(squash("map", update)).rejects.toThrow("more memory than the server allows");
  expect(await squash("map")).toHaveLength(1);
});
