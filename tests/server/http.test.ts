import { Buffer } from "node:buffer";
import { request } from "node:http";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { unzip, zip } from "../../shared/formats/archive.ts";
import { LIMITS } from "../../shared/limits.ts";
import { imageHash } from "../../shared/map/image-hash.ts";
import { newMap, readMap } from "../../shared/mod.ts";
import * as api from "../../shared/sync/api.ts";
import { type Link, parseLink } from "../../shared/sync/link.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import { CLOSE, SYNC, syncMessage } from "../../shared/sync/protocol.ts";
import { bareSocket, open, ownServer, paint, row, sheet } from "../support/live.ts";
import { runGrout } from "../support/scratch.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.close());
const STRIP = { width: 4, height: 1 };

function get({ id, secret }: Link, path: string, headers = {}) {
  return fetch(`${server.url}/api/maps/${id}/${path}`, {
    headers: { authorization: `Bearer ${secret}`, ...headers },
  });
}

function post(path: string, body: Uint8Array | string) {
  const headers = { authorization: `Bearer ${server.key}` };
  return fetch(`${server.url}/api/${path}`, { method: "POST", headers, body: body as BodyInit });
}

describe("exports and imports", () => {
  it("serves the current map to any origin, and 304 until it changes", async () => {
    const links = await server.createMap(STRIP),
      map = await open(links.edit),
      view = parseLink(links.view);
    const first = await get(view, "export/grout", { origin: "http://game.test" });
    expect(first.headers.get("access-control-allow-origin")).toBe("*");
    expect(await first.bytes()).toEqual([...(await map.export("grout")).values()][0]);
    const held = { "if-none-match": first.headers.get("etag")! };
    expect((await get(view, "export/grout", held)).status).toBe(304);
    paint(map, 1);
    await map.saved();
    const second = await get(view, "export/grout", held);
    expect(row(await readMap({ "a.grout": await second.bytes() }))).toBe(".#..");
    const [{ id }] = await api.listVersions(view),
      old = await get(view, `export/grout?version=${id}`);
    expect(row(await readMap({ "a.grout": await old.bytes() }))).toBe("....");
  });

  it("serves the files that go with an export, one by one or zipped", async () => {
    const map = await open((await server.createMap(STRIP)).edit), files = await map.export("tmx");
    expect(files.size).toBeGreaterThan(1);
    expect(unzip(await (await get(map.link, "export/tmx?zip")).bytes(), "a.zip")).toEqual(files);
    const [name, bytes] = [...files].at(-1)!;
    expect(await (await get(map.link, `export/tmx/${name}`)).bytes()).toEqual(bytes);
    expect((await get(map.link, "export/tmx/other.png")).status).toBe(404);
    expect((await (await get(map.link, "export/doc")).json()).error).toContain("cannot write");
  });

  it("keeps a map's name out of the structure of its headers", async () => {
    const { view } = await server.createMap({ name: 'a"\r\nx-evil: 洞' });
    const { headers } = await get(parseLink(view), "export/grout");
    expect(headers.get("content-disposition")).toMatch(/^attachment; filename\*=UTF-8''[\w%.-]+$/);
  });

  it("makes a map of a zipped file, and nothing of a damaged one", async () => {
    const local = newMap(STRIP);
    paint(local, 2);
    const files = await local.export("grout"), made = await post("maps?file=a.zip", zip(files));
    expect(row(await open(linkTo(await made.json(), server.url)))).toBe("..#.");
    const before = await api.listAll(server.access), cut = [...files.values()][0].subarray(0, 99);
    for (const path of ["maps?file=a.grout", "maps", "projects"]) {
      expect((await post(path, cut)).status, path).toBe(400);
    }
    expect(await api.listAll(server.access)).toHaveLength(before.length);
  });
});

it("serves the editor's files in the best encoding that is offered", async () => {
  const served = async (offered: string) => {
    const response = await fetch(`${server.url}/icon.svg`, {
      headers: { "accept-encoding": offered },
    });
    return [response.headers.get("content-encoding"), (await response.text()).includes("<svg")];
  };
  expect(await served("identity")).toEqual([null, true]);
  expect(await served("gzip")).toEqual(["gzip", true]);
  await expect.poll(() => served("gzip, br")).toEqual(["br", true]);
});

it("says its version", async () => {
  expect(await runGrout("--version")).toEqual({ code: 0, out: `${manifest.version}\n`, err: "" });
});

describe("hardening", () => {
  it("serves the page with no inline script or style allowed, and sends no Referer", async () => {
    const { headers } = await fetch(server.url);
    expect(headers.get("content-security-policy")).toMatch(
      /^default-src 'none'; script-src 'self';/,
    );
    expect(headers.get("content-security-policy")).not.toContain("unsafe");
    expect(headers.get("referrer-policy")).toBe("no-referrer");
  });

  it("takes only a PNG under its own hash, and serves it to its own map so that it cannot run", async () => {
    const [mine, other] = [await server.createMap(), await server.createMap()].map(({ edit }) =>
      parseLink(edit)
    );
    const png = await sheet(5), hash = imageHash(png), page = new TextEncoder().encode("<script>");
    await expect(api.putImage(mine, imageHash(page), page)).rejects.toThrow("PNG");
    await expect(api.putImage(mine, imageHash(page), png)).rejects.toThrow("hash");
    await api.putImage(mine, hash, png);
    expect(Object.fromEntries((await get(mine, `images/${hash}`)).headers)).toMatchObject({
      "content-type": "image/png",
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; sandbox",
    });
    await expect(api.getImage(other, hash)).rejects.toThrow("no such image");
  });

  it("makes links with its public address, and serves under that sub-path", async () => {
    const own = await ownServer({ args: ["--public-url", "https://studio.test/grout/"] });
    const link = parseLink((await own.createMap(STRIP)).edit);
    expect(link.server).toBe("https://studio.test/grout");
    for (const server of [own.url, `${own.url}/grout`]) {
      expect(row(await open({ ...link, server }))).toBe("....");
      expect((await fetch(`${server}/`)).status).toBe(200);
    }
  });
});

describe("limits", () => {
  it("refuses an upload by its length, before any of it is sent", async () => {
    const headers = {
      authorization: `Bearer ${server.key}`,
      "content-length": LIMITS.fileBytes + 1,
    };
    const upload = request(`${server.url}/api/maps`, { method: "POST", headers });
    const status = new Promise((resolve) =>
      upload.on("response", (answer) => resolve(answer.statusCode))
    );
    upload.on("error", () => {}).write("x");
    expect(await status).toBe(413);
    upload.destroy();
  });

  it("refuses edits larger than a message, and leaves them with their author", async () => {
    const map = await open((await server.createMap(STRIP)).edit);
    map.doc.getMap("scratch").set("blob", new Uint8Array(LIMITS.messageBytes));
    await expect(map.saved()).rejects.toThrow("larger than the server takes");
    expect(map.hasUnsavedEdits).toBe(true);
  });

  it("refuses a message by its length, before any of it is sent", async () => {
    const bare = await bareSocket((await server.createMap(STRIP)).edit), header = Buffer.alloc(14);
    header.set([0x82, 0xff]);
    header.writeBigUInt64BE(BigInt(LIMITS.messageBytes + 1), 2);
    bare.socket._socket.write(header);
    expect((await bare.closed).code).toBe(CLOSE.tooLarge);
  });

  it.each([[
    "many messages",
    syncMessage(SYNC.update, Uint8Array.of(0, 0)),
    20 * LIMITS.messageBurst,
  ], ["the whole map again and again", syncMessage(SYNC.step1, Uint8Array.of(0)), 1000]])(
    "closes a socket that sends %s, but not for good",
    async (_, message, count) => {
      const bare = await bareSocket((await server.createMap(STRIP)).edit);
      for (let i = 0; i < count && bare.socket.readyState === WebSocket.OPEN; i++) {
        bare.send(message);
        if (i % 1000 === 0) await new Promise((resolve) => setTimeout(resolve));
      }
      expect(await bare.closed).toEqual({
        code: CLOSE.later,
        reason: expect.stringContaining("a second"),
      });
    },
  );

  it("turns away a map's connection past the limit, and serves other maps", async () => {
    const { view } = await server.createMap(STRIP);
    for (let i = 0; i < LIMITS.connectionsPerMap; i += 50) {
      await Promise.all(Array.from({ length: 50 }, () => bareSocket(view)));
    }
    await expect(open(view)).rejects.toThrow("too many connections");
    expect(row(await open((await server.createMap(STRIP)).view))).toBe("....");
  });

  it("stops an address from guessing a short key, but lets its links in", async () => {
    const own = await ownServer({ env: { GROUT_KEY: "short & simple" } }),
      { edit } = await own.createMap(STRIP);
    for (let guess = 0; guess < LIMITS.failedSecrets; guess++) {
      await expect(api.listAll({ ...own.access, secret: `${guess}` })).rejects.toThrow(
        "not this server's key",
      );
    }
    await expect(api.listAll(own.access)).rejects.toThrow("Too many wrong secrets");
    expect(row(await open(edit))).toBe("....");
  });
});
