// Links, the trash, projects and history.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { TileMap } from "../../shared/map/tile-map.ts";
import { decodePng } from "../../shared/picture/png.ts";
import { connect } from "../../shared/mod.ts";
import { starterMap } from "../../shared/starter/starter.ts";
import * as api from "../../shared/sync/api.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import { open, paint, row, sheet, stateOf } from "../support/live.ts";
import { startServer, type TestServer } from "../support/server.ts";

let server: TestServer;
beforeAll(async () => void (server = await startServer({ args: ["--idle", "0"] })));
afterAll(() => server.close());
const STRIP = { width: 8, height: 1 }, TILES = { tileWidth: 16, tileHeight: 16 };
const unloaded = () => expect.poll(() => server.metric("rooms")).toBe(0);

describe("links", () => {
  it("cuts off whoever uses a replaced link, says why, and leaves them their edits", async () => {
    const links = await server.createMap(STRIP), owner = await open(links.owner);
    const contractor = await open(links.edit);
    const { secrets } = await api.replaceLink(owner.link, "edit");
    paint(contractor, 0);
    await expect(contractor.saved()).rejects.toThrow("replaced this link");
    expect([contractor.status.state, contractor.hasUnsavedEdits, row(contractor)])
      .toEqual(["refused", true, "#......."]);
    expect(row(await open({ ...owner.link, secret: secrets.edit! }))).toBe("........");
    expect(owner.status.state).toBe("saved");
  });

  it("closes a map that goes to the trash, and opens it again once restored", async () => {
    const links = await server.createMap(STRIP), map = await open(links.edit);
    const owner = parseLink(links.owner);
    await expect(api.deleteForGood(owner)).rejects.toThrow("Only what is in the trash");
    expect((await api.moveToTrash(owner)).trashed).not.toBeNull();
    await expect.poll(() => map.status.reason).toContain("in the trash");
    await expect(api.describe(map.link)).rejects.toThrow("in the trash");
    await api.restoreFromTrash(owner);
    expect(row(await open(links.edit))).toBe("........");
    await api.moveToTrash(owner);
    await api.deleteForGood(owner);
    await expect(connect(links.owner)).rejects.toThrow("no such map");
  });

  it("lists a map's name, last change, people and thumbnail", async () => {
    const map = await open((await server.createMap(STRIP)).edit),
      before = await api.describe(map.link);
    const blank = await decodePng(await api.thumbnail(map.link));
    map.setPresence({ name: "Ann", colour: "#ff0000" });
    map.updateSettings({ name: "<b>Lair</b>" });
    paint(map, 0);
    await map.saved();
    const [latest] = await api.listAll(server.access);
    expect(latest).toMatchObject({
      name: "<b>Lair</b>",
      present: [{ name: "Ann", colour: "#ff0000" }],
    });
    expect(latest.changed).toBeGreaterThan(before.changed);
    expect(await decodePng(await api.thumbnail(map.link))).not.toEqual(blank);
    await api.rename(map.link, "Den");
    await expect.poll(() => map.name).toBe("Den");
  });
});

describe("projects", () => {
  async function setUp() {
    const made = await api.addProject(server.access, "Game"), owner = linkTo(made, server.url);
    const project = { ...owner, secret: made.secrets.edit! };
    const add = async (whole = starterMap(STRIP)) =>
      linkTo(await api.addMap(project, whole), server.url);
    const [first, second] = [await add(), await add()];
    const contractor = {
      ...first,
      secret: (await api.describe(owner)).maps.find(({ id }) => id === first.id)!.secrets.edit!,
    };
    return { owner, project, add, first, second, contractor };
  }

  it("has every map follow a replaced sheet: open, closed, exported or added later", async () => {
    const { add, first, second } = await setUp(), third = await add();
    const editor = await open(first), watcher = await open(second);
    const tileset = await editor.addTileset(await sheet(10), TILES);
    const { image } = await editor.replaceImage(tileset, await sheet(20));
    await editor.saved();
    const hashIn = (map: TileMap) => map.records.tilesets.get(tileset.id)?.image?.hash;
    await expect.poll(() => hashIn(watcher)).toBe(image!.hash);
    expect(await watcher.images.get(image!.hash!)).toEqual(await sheet(20));
    await server.restart();
    expect(hashIn(await open(linkTo(await api.duplicate(third), server.url)))).toBe(image!.hash);
    expect(hashIn(await open(third))).toBe(image!.hash);
    expect(hashIn(await open(await add()))).toBe(image!.hash);
    await editor.synced();
    editor.undo();
    await expect.poll(() => hashIn(watcher)).toBe(tileset.image!.hash);
  });

  it("merges edits to different fields of one record, made in different maps", async () => {
    const { first, second } = await setUp(), maps = [await open(first), await open(second)];
    const { id } = maps[0].terrains[0];
    maps[0].records.terrains.update(id, { name: "Moss" });
    maps[1].records.terrains.update(id, { seed: 5 });
    await expect.poll(() => maps.map((map) => map.records.terrains.get(id)))
      .toMatchObject([{ name: "Moss", seed: 5 }, { name: "Moss", seed: 5 }]);
  });

  it("keeps other maps' objects with their type when it is renamed", async () => {
    const { first, second } = await setUp(), editor = await open(first), other = await open(second);
    const { id } = editor.records.objectTypes.add({ name: "Bat" });
    await expect.poll(() => other.records.objectTypes.get(id)).toBeDefined();
    const layer = other.addLayer({ kind: "object" });
    for (const type of ["Bat", "Door"]) layer.addObject({ type, x: 0, y: 0 });
    await other.saved();
    editor.records.objectTypes.update(id, { name: "Vampire" });
    await expect.poll(() => layer.objects.map(({ type }) => type)).toEqual(["Vampire", "Door"]);
  });

  it("lets a map's own link paint and add art, but not change what is shared", async () => {
    const { second, contractor } = await setUp(), map = await open(contractor);
    const { id, name } = map.terrains[0];
    expect(() => map.records.terrains.update(id, { name: "Mine" })).toThrow("only a project link");
    map.doc.getMap("terrains").set(`${id}/name`, "Forced");
    const own = await map.addTileset(await sheet(30), TILES);
    paint(map, 0);
    await map.saved();
    await expect.poll(() => map.terrains[0].name).toBe(name);
    const other = await open(second);
    expect([other.terrains[0].name, other.records.tilesets.get(own.id)]).toEqual([name, undefined]);
  });

  it("shares a map's own tileset once a shared terrain relies on it", async () => {
    const { first, second, contractor } = await setUp(), map = await open(contractor);
    const own = await map.addTileset(await sheet(40), TILES);
    await map.saved();
    const editor = await open(first), other = await open(second);
    editor.records.terrains.add({ name: "New", tileset: own.id });
    await expect.poll(() => other.records.tilesets.get(own.id)).toEqual(own);
  });

  it("leaves deleted or undone art in the maps that have used it, open or not", async () => {
    const { add, first, second } = await setUp(), [third, fourth] = [await add(), await add()];
    const editor = await open(first), draft = await editor.prepareTileset(await sheet(50), TILES);
    const terrain = editor.edit(() =>
      editor.records.terrains.add({ name: "New", tileset: editor.records.tilesets.add(draft).id })
    );
    await editor.saved();
    const [user, leaver, other] = [await open(second), await open(third), await open(fourth)];
    for (const map of [user, leaver]) {
      map.layers[0].paint([{ x: 0, y: 0 }], terrain);
      await map.saved();
    }
    leaver.close();
    await expect.poll(() => server.metric("rooms")).toBe(4);
    editor.undo();
    await editor.saved();
    const held = ({ records }: TileMap) =>
      [records.terrains.get(terrain.id), records.tilesets.get(terrain.tileset)].map(Boolean);
    await expect.poll(() => held(other)).toEqual([false, false]);
    expect(held(await open(await add()))).toEqual([false, false]);
    for (const link of [second, third]) expect(held(await open(link))).toEqual([true, true]);
  });

  it("leaves what is shared alone when one map is restored", async () => {
    const { first } = await setUp(),
      map = await open(first),
      [version] = await api.listVersions(first);
    map.records.terrains.update(map.terrains[0].id, { name: "Moss" });
    paint(map, 0);
    map.restore(await api.readVersion(first, version.id));
    expect([row(map), map.terrains[0].name]).toEqual(["........", "Moss"]);
  });

  it("cuts off a replaced project link in each of its maps, and a trashed project altogether", async () => {
    const { owner, first, contractor } = await setUp();
    const editor = await open(first), guest = await open(contractor);
    await api.replaceLink(owner, "edit");
    await stateOf(editor).toBe("refused");
    expect(guest.status.state).toBe("saved");
    await api.moveToTrash(owner);
    await expect.poll(() => guest.status.reason).toContain("project is in the trash");
  });
});

describe("history", () => {
  const rowIn = async (link: Parameters<typeof api.readVersion>[0], version: string) =>
    row(TileMap.from({ snapshot: await api.readVersion(link, version), images: new Map() }));

  it("keeps the map before a fill and after a session, each with who made it so", async () => {
    const { edit } = await server.createMap(STRIP), ann = await open(edit), bo = await open(edit);
    ann.setPresence({ name: "Ann" });
    bo.setPresence({ name: "Bo" });
    paint(ann, 0);
    await expect.poll(() => row(bo)).toBe("#.......");
    bo.layers[0].paint([2, 3, 4, 5, 6, 7].map((x) => ({ x, y: 0 })), bo.terrains[0]);
    await bo.saved();
    ann.close();
    bo.close();
    await unloaded();
    const versions = await api.listVersions(ann.link);
    expect(versions.map(({ reason, contributors }) => [reason, contributors]))
      .toEqual([["", ["Bo"]], ["Before a large change", ["Ann"]], ["", []]]);
    expect(await Promise.all(versions.map(({ id }) => rowIn(ann.link, id))))
      .toEqual(["#.######", "#.......", "........"]);
  });

  it("restores as an ordinary edit: live, undoable, and with a version before it", async () => {
    const { edit } = await server.createMap(STRIP), ann = await open(edit), bo = await open(edit);
    paint(ann, 0);
    await ann.saved();
    const named = await api.addVersion(ann.link, "Good");
    paint(ann, 1);
    ann.restore(await api.readVersion(ann.link, named.id));
    await ann.saved();
    await expect.poll(() => row(bo)).toBe("#.......");
    await expect.poll(async () => (await api.listVersions(ann.link))[0].reason).toBe(
      "Before restoring",
    );
    expect(await rowIn(ann.link, (await api.listVersions(ann.link))[0].id)).toBe("##......");
    ann.undo();
    await expect.poll(() => row(bo)).toBe("##......");
  });

  it("makes up for the version that a crash prevented", async () => {
    const map = await open((await server.createMap(STRIP)).edit);
    map.setPresence({ name: "Ann" });
    paint(map, 0);
    await map.saved();
    await server.restart();
    await expect.poll(async () => (await api.listVersions(map.link))[0].contributors).toEqual([
      "Ann",
    ]);
  });
});
