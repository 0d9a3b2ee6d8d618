// convert, inspect, import and export, as whole processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { folderSource, writeFiles } from "../../../server/cli/disk.ts";
import { writeMaps } from "../../../shared/formats/write-many.ts";
import { connect } from "../../../shared/mod.ts";
import { addMap, replaceLink } from "../../../shared/sync/api.ts";
import { parseLink } from "../../../shared/sync/link.ts";
import { sampleMaps } from "../../../shared/starter/starter.ts";
import { readGrout } from "../../../static/loaders/grout.ts";
import { fullMap, sheetPng } from "../../support/export-samples.ts";
import { MAIN, startServer, type TestServer } from "../../support/server.ts";

let folder: string, server: TestServer | undefined;
beforeEach(async () => {
  folder = await Deno.makeTempDir();
  writeFiles(folder, await (await fullMap()).map.export("cave.grout"));
  return () => Deno.remove(folder, { recursive: true });
});

function start(...args: string[]) {
  const env = { ...Deno.env.toObject(), GROUT_KEY: server?.key ?? "" };
  const child = spawn(Deno.execPath(), ["run", "-A", MAIN, ...args], { cwd: folder, env });
  const seen = { out: "", err: "" };
  child.stdout.on("data", (text) => seen.out += text);
  child.stderr.on("data", (text) => seen.err += text);
  onTestFinished(() => void child.kill());
  return { seen, ended: once(child, "close").then(([code]) => ({ code, ...seen })) };
}
const grout = (...args: string[]) => start(...args).ended;
const read = (path: string) => Deno.readFileSync(`${folder}/${path}`);
const listing = (path = "") => readdirSync(`${folder}/${path}`).sort();
const linkIn = (out: string, role: string) => new RegExp(`${role}: (\\S+)`).exec(out)![1];

describe("convert and inspect", () => {
  it("writes images beside the map, and leaves unchanged files and an artist's image alone", async () => {
    expect(await grout("convert", "cave.grout", "out/Cave.TMJ")).toMatchObject({
      code: 0,
      out: "",
    });
    expect(listing("out")).toEqual(expect.arrayContaining(["Cave.TMJ", "sheet.png"]));
    Deno.utimeSync(`${folder}/out/Cave.TMJ`, 5, 5);
    await grout("convert", "cave.grout", "out/Cave.TMJ");
    expect(Deno.statSync(`${folder}/out/Cave.TMJ`).mtime).toEqual(new Date(5000));

    const art = await sheetPng(99);
    Deno.writeFileSync(`${folder}/out/sheet.png`, art);
    expect((await grout("convert", "cave.grout", "out/Cave.TMJ")).err).toContain("left alone");
    expect(read("out/sheet.png")).toEqual(art);
  });

  it("finds files that a map spells in another case", async () => {
    await grout("convert", "cave.grout", "Art/cave.tmj");
    const text = Deno.readTextFileSync(`${folder}/Art/cave.tmj`);
    Deno.writeTextFileSync(`${folder}/a.tmj`, text.replace("sheet.png", "art\\\\Sheet.PNG"));
    expect(await grout("inspect", "a.tmj")).toMatchObject({ code: 0, err: "" });
  });

  it("describes a map", async () => {
    expect(JSON.parse((await grout("inspect", "cave.grout", "--json")).out)).toMatchObject({
      orientation: "orthogonal",
      width: 8,
      height: 6,
      tileWidth: 4,
      layers: [{ name: "Ground", kind: "tile", filled: 4 }, { kind: "object", objects: 2 }],
    });
  });

  it("fails with the file's name and the cause, and writes nothing", async () => {
    Deno.writeFileSync(`${folder}/bad.grout`, read("cave.grout").slice(0, 500));
    Deno.writeFileSync(`${folder}/odd.map`, new Uint8Array(48));
    expect(await grout("convert", "bad.grout", "a.tmx"))
      .toMatchObject({ code: 1, err: expect.stringMatching(/^bad.grout: .*cut short/) });
    expect((await grout("convert", "odd.map", "a.tmx")).err).toContain("--width");
    Deno.mkdirSync(`${folder}/sheet.png`);
    expect((await grout("convert", "cave.grout", "a.tmj")).err).toContain("cannot be written");
    expect(listing()).toEqual(["bad.grout", "cave.grout", "odd.map", "sheet.png"]);
  });

  it("does not draw a picture over the map's own sheet", async () => {
    await grout("convert", "cave.grout", "sheet.tmx");
    expect((await grout("convert", "sheet.tmx", "sheet.png")).err).toContain("own images");
    expect(read("sheet.png")).toEqual(await sheetPng());
  });
});

describe("import and export", () => {
  beforeAll(async () => void (server = await startServer()));
  afterAll(() => server!.close());

  it("gives back the file that was imported", async () => {
    const { out } = await grout("import", "cave.grout", "--server", server!.url);
    expect((await grout("export", linkIn(out, "view"), "back.grout")).code).toBe(0);
    expect(read("back.grout")).toEqual(read("cave.grout"));
    expect(await grout("export", linkIn(out, "view") + "x", "no.grout")).toMatchObject({ code: 1 });
    expect(listing()).toEqual(["back.grout", "cave.grout"]);
  });

  it("keeps a map's own art when it joins a project that has other art under that id", async () => {
    const { map } = await fullMap();
    writeFiles(folder, await map.export("a.grout"));
    await map.replaceImage(map.tilesets[0], await sheetPng(50));
    writeFiles(folder, await map.export("b.grout"));
    const project = await grout("import", "a.grout", "a.grout", "--server", server!.url);
    await grout("import", "b.grout", "--name", "B", "--server", linkIn(project.out, "edit"));
    await grout("export", linkIn(project.out, "view"), "{name}.png");
    await grout("convert", "b.grout", "alone.png");
    expect(read("B.png")).toEqual(read("alone.png"));
    expect(read("B.png")).not.toEqual(read("Cave-2.png"));
  });

  it("watches through a restart, and stops when its link is replaced", async () => {
    const links = await server!.createMap({ width: 4, height: 4 }), map = await connect(links.edit);
    onTestFinished(() => map.close());
    const { ended } = start("export", links.view, "live.grout", "--watch");
    const filled = () => readGrout(read("live.grout")).tilemaps[0].words.filter(Boolean).length;
    const wall = map.terrains.find(({ name }) => name === "Wall")!;
    await expect.poll(filled).toBe(0);
    map.layers[0].paint([{ x: 0, y: 0 }], wall);
    await expect.poll(filled).toBe(1);
    await server!.restart();
    map.layers[0].paint([{ x: 1, y: 0 }], wall);
    await expect.poll(filled).toBe(2);
    await replaceLink(parseLink(links.owner), "view");
    expect((await ended).code).toBe(1);
  });

  it("makes a project of maps that share a tileset, and exports and watches it", async () => {
    const { map, tileset } = await fullMap();
    map.records.tilesets.update(tileset.id, { path: "shared.tsx" });
    for (const name of ["a", "b"]) {
      map.updateSettings({ name });
      const existing = folderSource(folder);
      writeFiles(folder, (await writeMaps([await map.whole()], "in/{name}.tmx", existing)).files);
    }
    const { out } = await grout("import", "in/a.tmx", "in/b.tmx", "--server", server!.home);
    expect((await grout("export", linkIn(out, "view"), "a.tmx")).err).toContain("{name}");
    const { seen } = start("export", linkIn(out, "view"), "out/{name}.tmx", "--watch");
    await expect.poll(() => seen.err).toContain("Watching");
    const named = (pattern: RegExp) => listing("out").filter((name) => pattern.test(name));
    expect(named(/^(.\.tmx|shared|sheet)/i)).toEqual(["a.tmx", "b.tmx", "shared.tsx", "sheet.png"]);
    await addMap(parseLink(linkIn(out, "edit")), sampleMaps()[0]);
    await expect.poll(() => named(/\.tmx$/).length).toBe(3);
  });
});
