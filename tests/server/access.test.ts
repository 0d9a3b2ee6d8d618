// Every route and every websocket message, tried with every kind of secret.
import { afterAll, beforeAll, expect, it } from "vitest";
import { awarenessMessage } from "../../server/rooms/crowd.ts";
import { createApp } from "../../server/routes/app.ts";
import { imageHash } from "../../shared/map/image-hash.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { starterMap } from "../../shared/starter/starter.ts";
import * as api from "../../shared/sync/api.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import { joinParts } from "../../shared/sync/parts.ts";
import {
  MESSAGE,
  savedMessage,
  SYNC,
  syncMessage,
  textMessage,
} from "../../shared/sync/protocol.ts";
import { bareSocket, open, paint, row, sheet, updateOf } from "../support/live.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { plainMap } from "../support/text-map.ts";
import * as Y from "yjs";

const STRANGERS = ["none", "replaced", "other map", "other project"] as const;
const KEY = ["key"] as const;
const PROJECT_OWNERS = [...KEY, "project owner"] as const;
const PROJECT_EDITORS = [...PROJECT_OWNERS, "project edit"] as const;
const PROJECT_VIEWERS = [...PROJECT_EDITORS, "project view"] as const;
const OWNERS = [...PROJECT_OWNERS, "owner"] as const;
const EDITORS = [...PROJECT_EDITORS, "owner", "edit"] as const;
const VIEWERS = [...PROJECT_VIEWERS, "owner", "edit", "view"] as const;
const EVERYONE = [...VIEWERS, ...STRANGERS] as const;
type Who = typeof EVERYONE[number];

const PNG = await sheet(1), NAME = '{"name":"New"}';
const UPLOAD = joinParts([Y.encodeStateAsUpdate(plainMap().map.doc)]);

const ROUTES: Record<string, [allowed: readonly Who[], body?: string | Uint8Array]> = {
  "GET /*": [EVERYONE],
  "GET /health": [EVERYONE],
  "GET /metrics": [KEY],
  "GET /api/maps": [KEY],
  "POST /api/maps": [KEY, UPLOAD],
  "POST /api/projects": [KEY, NAME],
  "GET /api/projects/:id": [PROJECT_VIEWERS],
  "POST /api/projects/:id/maps": [PROJECT_EDITORS, UPLOAD],
  "PUT /api/projects/:id/name": [PROJECT_EDITORS, NAME],
  "POST /api/projects/:id/links/:role": [PROJECT_OWNERS],
  "PUT /api/projects/:id/trash": [PROJECT_OWNERS],
  "DELETE /api/projects/:id/trash": [PROJECT_OWNERS],
  "DELETE /api/projects/:id": [PROJECT_OWNERS],
  "GET /api/maps/:id": [VIEWERS],
  "POST /api/maps/:id/copies": [PROJECT_EDITORS, NAME],
  "PUT /api/maps/:id/name": [EDITORS, NAME],
  "POST /api/maps/:id/links/:role": [OWNERS],
  "PUT /api/maps/:id/trash": [OWNERS],
  "DELETE /api/maps/:id/trash": [OWNERS],
  "DELETE /api/maps/:id": [OWNERS],
  "GET /api/maps/:id/versions": [VIEWERS],
  "POST /api/maps/:id/versions": [EDITORS, NAME],
  "GET /api/maps/:id/versions/:version": [VIEWERS],
  "PUT /api/maps/:id/versions/:version/name": [EDITORS, NAME],
  "GET /api/maps/:id/images/:hash{[0-9a-f]+}": [VIEWERS],
  "PUT /api/maps/:id/images/:hash{[0-9a-f]+}": [EDITORS, PNG],
  "POST /api/maps/:id/missing-images": [EDITORS, '{"hashes":[]}'],
  "GET /api/maps/:id/thumbnail": [VIEWERS],
  "GET /api/maps/:id/export/:format": [VIEWERS],
  "GET /api/maps/:id/export/:format/:file{.+}": [VIEWERS],
};

const MESSAGES: Record<string, [allowed: readonly Who[], message: Uint8Array]> = {
  "sync step1": [VIEWERS, syncMessage(SYNC.step1, Uint8Array.of(0))],
  "sync step2": [VIEWERS, syncMessage(SYNC.step2, Uint8Array.of(0, 0))],
  "sync update": [EDITORS, syncMessage(SYNC.update, Uint8Array.of(0, 0))],
  awareness: [VIEWERS, awarenessMessage([[1, 1, "{}"]])],
  queryAwareness: [VIEWERS, Uint8Array.of(MESSAGE.queryAwareness)],
  hello: [VIEWERS, Uint8Array.of(MESSAGE.hello)],
  saved: [VIEWERS, savedMessage(1)],
  version: [EDITORS, textMessage(MESSAGE.version, "Why")],
  trouble: [[], textMessage(MESSAGE.trouble, "Fake")],
  outdated: [[], Uint8Array.of(MESSAGE.outdated)],
  download: [[], Uint8Array.of(MESSAGE.download, 1)],
};

let server: TestServer;
const seenSecrets = new Set<string>();
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.close());

async function addLevel(name: string) {
  const project = await api.addProject(server.access, name);
  const map = await api.addMap(
    linkTo(project, server.url),
    starterMap({ name, width: 4, height: 1 }),
  );
  return { project, map };
}

let elsewhere: ReturnType<typeof addLevel>;

/** A map in a project, and a secret of every kind. */
async function setUp() {
  const { project, map } = await addLevel("Cave"), other = await (elsewhere ??= addLevel("Other"));
  const link = linkTo(map, server.url), { secrets: own } = await api.replaceLink(link, "edit");
  await api.putImage(link, imageHash(PNG), PNG);
  const secrets = {
    ...own,
    key: server.key,
    none: "",
    replaced: map.secrets.edit,
    "other map": other.map.secrets.owner,
    "other project": other.project.secrets.owner,
    "project owner": project.secrets.owner,
    "project edit": project.secrets.edit,
    "project view": project.secrets.view,
  } as Record<Who, string>;
  for (const secret of Object.values(secrets)) if (secret) seenSecrets.add(secret);
  const [version] = await api.listVersions(link);
  return { link, project: linkTo(project, server.url), secrets, version: version.id };
}

it("has a row for every route and every message", () => {
  const routes = createApp({} as never).routes.filter(({ method }) => method !== "ALL");
  expect(routes.map(({ method, path }) => `${method} ${path}`).sort())
    .toEqual(Object.keys(ROUTES).sort());
  const { sync: _, ...others } = MESSAGE;
  expect([...Object.keys(SYNC).map((step) => `sync ${step}`), ...Object.keys(others)].sort())
    .toEqual(Object.keys(MESSAGES).sort());
});

it.each(Object.entries(ROUTES))("%s", async (route, [allowed, body]) => {
  const [method, pattern] = route.split(" "), isDeletion = /^DELETE .*:id$/.test(route);
  let place = await setUp();
  for (const who of EVERYONE) {
    const target = pattern.includes("projects") ? place.project : place.link;
    const isAllowed = allowed.includes(who);
    if (isDeletion && isAllowed) await api.moveToTrash(target);
    const values = { id: target.id, role: "view", version: place.version, hash: imageHash(PNG) };
    const path = pattern.replace("*", "").replace(
      /:(\w+)(\{.*\})?/g,
      (_, name: string) => ({ ...values, format: "grout", file: "Cave.grout" })[name]!,
    );
    const secret = place.secrets[who];
    const headers = secret ? { authorization: `Bearer ${secret}` } : undefined;
    const response = await fetch(server.url + path, { method, headers, body: body as BodyInit });
    await response.arrayBuffer();
    expect(isAllowed ? [200, 201] : [401, 403], who).toContain(response.status);
    if (isAllowed && /links|trash|DELETE/.test(route)) place = await setUp();
  }
});

// Both tables together try more wrong secrets than one address is allowed.
it("answers again after a restart", async () => {
  await server.restart();
  expect((await fetch(`${server.url}/health`)).status).toBe(200);
});

it.each(Object.entries(MESSAGES))("websocket %s", async (_, [allowed, message]) => {
  const { link, secrets } = await setUp();
  for (const who of EVERYONE) {
    const bare = await bareSocket({ ...link, secret: secrets[who] });
    bare.sayStep2();
    bare.send(message);
    expect(await bare.settle() === true, who).toBe(allowed.includes(who));
    if (VIEWERS.includes(who as never)) continue;
    expect([(await bare.closed).code, bare.received], who).toEqual([4401, []]);
  }
});

it("keeps nothing that a viewer puts in its step 2", async () => {
  const { link, secrets } = await setUp(),
    bare = await bareSocket({ ...link, secret: secrets.view });
  await bare.handshake();
  const copy = new TileMap(bare.doc);
  bare.send(syncMessage(SYNC.step2, updateOf(copy, () => paint(copy, 0))));
  expect(await bare.settle()).toBe(true);
  expect(row(await open(link))).toBe("....");
});

it("tells each link only the secrets that it may know", async () => {
  const { link, project, secrets } = await setUp();
  const told = async (target: typeof link, who: Who) => {
    const answer = JSON.stringify(await api.describe({ ...target, secret: secrets[who] }));
    return VIEWERS.filter((each) => answer.includes(secrets[each]));
  };
  expect(await told(link, "view")).toEqual(["view"]);
  expect(await told(link, "edit")).toEqual(["edit", "view"]);
  expect(await told(link, "owner")).toEqual(["owner", "edit", "view"]);
  expect(await told(link, "project edit")).toEqual(["project edit"]);
  expect(await told(project, "project view")).toEqual(["project view"]);
  expect(await told(project, "project edit")).toEqual(["project edit", "project view"]);
});

it("logs lines of JSON, and no secret", async () => {
  await setUp();
  for (const line of server.log.trim().split("\n")) {
    expect(JSON.parse(line)).toHaveProperty("event");
  }
  expect([...seenSecrets].filter((secret) => server.log.includes(secret))).toEqual([]);
});
