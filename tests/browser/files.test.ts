import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { writeFiles } from "../../server/cli/disk.ts";
import { unzip, zip } from "../../shared/formats/archive.ts";
import type { Files } from "../../shared/formats/format.ts";
import { uploadMaps } from "../../shared/formats/upload.ts";
import { decodeText } from "../../shared/formats/text.ts";
import { NO_FILES } from "../../shared/formats/sources.ts";
import { writeMaps } from "../../shared/formats/write-many.ts";
import { readMap } from "../../shared/mod.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { readGrout } from "../../static/loaders/grout.ts";
import { projectFiles, ROOM } from "../shared/formats/gamemaker/project.ts";
import {
  accessibilityFaults,
  dragCells,
  drawn,
  mapElement,
  press,
  useBrowser,
} from "../support/browser.ts";
import { fullMap, sheetMap, sheetPng, SOLID_BIT } from "../support/export-samples.ts";
import { lacks } from "../support/programs.ts";
import { startServer, type TestServer } from "../support/server.ts";

async function saved(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return {
    name: download.suggestedFilename(),
    bytes: new Uint8Array(readFileSync(await download.path())),
  };
}

async function pick(page: Page, action: () => Promise<unknown>, files: Files | string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles(
    typeof files === "string"
      ? files
      : [...files].map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })),
  );
}

function drop(page: Page, files: Files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([bytes], name));
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, [...files]);
}

function folderOf(files: Files) {
  const folder = mkdtempSync(join(tmpdir(), "grout-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

const dialog = (page: Page) => page.getByRole("dialog");
const openMapName = (page: Page) => page.evaluate(() => globalThis.grout?.map.name);

describe.skipIf(lacks("chromium"))("files in the editor", () => {
  const { open, visit } = useBrowser();
  let server: TestServer;
  beforeAll(async () => void (server = await startServer()));
  afterAll(() => server.close());

  async function linkTo(...made: Awaited<ReturnType<typeof sheetMap>>[]) {
    const maps = await Promise.all(made.map(({ map }) => map.whole()));
    return linksOf(await uploadMaps(server.access, maps, "Game"), server.url).edit!;
  }

  async function home() {
    const page = await visit(server.home);
    await page.getByRole("button", { name: /Import/ }).waitFor();
    return page;
  }

  it("exports a map, repeats that with F2, and opens the file with F1 as the same map", async () => {
    const page = await home(), { edit } = await server.createMap({ name: "Trip" });
    await page.goto(edit);
    await drawn(page);
    await dragCells(page, [1, 1], [5, 4]);
    await press(page, /^Export/);
    await dialog(page).getByText("Trip.grout").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const first = await saved(page, () => press(dialog(page), "Export"));
    await dragCells(page, [8, 1]);
    const second = await saved(page, () => page.keyboard.press("F2"));
    expect(second.name).toBe("Trip.grout");
    expect(readGrout(second.bytes).tilemaps).not.toEqual(readGrout(first.bytes).tilemaps);

    await pick(page, () => page.keyboard.press("F1"), new Map([[second.name, second.bytes]]));
    await page.waitForURL((url) => url.search !== new URL(edit).search);
    await drawn(page);
    await mapElement(page).focus();
    await page.keyboard.press("Control+s");
    const third = await saved(page, () => press(dialog(page), "Export"));
    expect(Buffer.compare(third.bytes, second.bytes)).toBe(0);
  });

  it("exports what was painted while the dialog was open", async () => {
    const page = await open(await linkTo(await sheetMap()));
    await press(page, /^Export/);
    await dialog(page).getByText("Cave.grout").waitFor();
    await page.evaluate(() => {
      const { layers, tilesets: [tileset] } = grout.map;
      layers[0].paint([{ x: 0, y: 0 }], { tileset, data: 4 });
    });
    const { bytes } = await saved(page, () => press(dialog(page), "Export"));
    expect((await readMap({ "a.grout": bytes })).layers[0].tileAt(0, 0)?.data).toBe(4);
  });

  it("leaves no project behind when its import is cancelled", async () => {
    const bytes = (await (await sheetMap()).map.export("a.grout")).get("a.grout")!;
    const page = await home(), headers = { authorization: `Bearer ${server.key}` };
    const listing = async () => await (await fetch(`${server.url}/api/maps`, { headers })).text();
    await drop(page, new Map(Array.from({ length: 300 }, (_, at) => [`Half/${at}.grout`, bytes])));
    await press(page, "Import 300 maps");
    await expect.poll(listing).toContain("Half");
    await press(page.getByRole("status").filter({ hasText: "Importing" }), "Cancel");
    await expect.poll(listing).not.toContain("Half");
  });

  it("lists what a format loses, and zips a loader with its sheets", async () => {
    const page = await open(await linkTo(await fullMap()));
    await press(page, /^Export/);
    await page.getByRole("radio", { name: /Blitz/ }).check();
    await dialog(page).getByRole("status").getByText(/object/).waitFor();
    await page.getByRole("radio", { name: /Grout/ }).check();
    await page.getByLabel("Loader").selectOption({ label: "GameMaker (GML)" });
    const { name, bytes } = await saved(page, () => press(dialog(page), "Export"));
    expect([name, ...unzip(bytes, name).keys()]).toEqual([
      "Cave.zip",
      "Cave.grout",
      "grout.gml",
      "Sheet.png",
    ]);
  });

  it("patches a GameMaker room from the project's folder", async () => {
    const words = Array(12).fill(1),
      files = await projectFiles({ layers: [{ name: "Ground", words }] });
    const page = await open(await linkTo({ map: await readMap(files, { path: ROOM }) }));
    await page.evaluate(() => grout.map.layers[0].paint([{ x: 0, y: 0 }], null));
    await press(page, /^Export/);
    await page.getByRole("radio", { name: /GameMaker/ }).check();
    await pick(page, () => press(page, /Choose the GameMaker/), folderOf(files));
    await dialog(page).getByText(ROOM).waitFor();
    const { name, bytes } = await saved(page, () => press(dialog(page), "Export"));
    expect(name).toBe("Cave.yy");
    expect(decodeText(bytes)).toMatch(/0,\s*-11,\s*1/);
  });

  it("imports a zip of maps as a project, and exports that in one step", async () => {
    const { map } = await fullMap(), files: Files = new Map();
    for (const name of ["a", "b", "c"]) {
      map.updateSettings({ name });
      for (const file of await map.export(`levels/${name}.tmx`)) files.set(...file);
    }
    const page = await home();
    await drop(page, new Map([["Game.zip", zip(files)]]));
    await page.getByRole("checkbox", { name: "b" }).uncheck();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, "Import 2 maps");
    await page.waitForURL(/project=/);
    await press(page, /^Export/);
    const { name, bytes } = await saved(page, () => press(dialog(page), "Export"));
    expect([name, ...unzip(bytes, name).keys()]).toEqual(["Game.zip", "a.grout", "c.grout"]);
  });

  it("names a missing image, and takes it before or after importing", async () => {
    const files = await (await fullMap()).map.export("Cave.tmj");
    const alone = new Map([["Cave.tmj", files.get("Cave.tmj")!]]);
    const sheet = new Map([["sheet.png", await sheetPng()]]);
    const hash = (page: Page) => page.evaluate(() => grout.map.tilesets[0].image.hash);
    for (const isBefore of [true, false]) {
      const page = await home();
      await drop(page, alone);
      const note = dialog(page).getByText("sheet.png is missing");
      await note.waitFor();
      if (isBefore) {
        await pick(page, () => press(page, "Add missing files…"), sheet);
        await note.waitFor({ state: "detached" });
      }
      await press(dialog(page), "Import");
      await drawn(page);
      expect(await hash(page) !== null).toBe(isBefore);
      if (!isBefore) await drop(page, sheet);
      await expect.poll(() => hash(page)).not.toBeNull();
    }
  });

  it("imports a dropped folder, with the images in its own folders", async () => {
    const { map, tileset } = await sheetMap();
    map.records.tilesets.update(tileset.id, { image: { ...tileset.image!, path: "art/a.png" } });
    const files = [folderOf(await map.export("levels/Cave.tmj"))];
    const page = await home(), session = await page.context().newCDPSession(page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 500, data });
    }
    await drawn(page);
    expect(await page.evaluate(() => grout.map.tilesets[0].image.hash)).toBe(tileset.image!.hash);
  });

  it("takes a missing tileset afterwards, and shows its tiles", async () => {
    const { map, ground, tileset } = await sheetMap();
    ground.paint([{ x: 1, y: 1 }], { tileset, data: 7 });
    const { files } = await writeMaps([await map.whole()], "{name}.tmx", NO_FILES);
    const alone = await readMap({ "Cave.tmx": files.get("Cave.tmx")! });
    const page = await open(await linkTo({ map: alone }));
    files.delete("Cave.tmx");
    await drop(page, files);
    await page.getByText("Sheet.tsx is no longer missing.").waitFor();
    expect(await page.evaluate(() => grout.map.layers[0].tileAt(1, 1)))
      .toMatchObject({ data: 7, tileset: { image: tileset.image } });
  });

  it("asks a Blitz map's width, and replaces the open map in one undo step", async () => {
    const page = await open(await linkTo(await fullMap()));
    const size = () => page.evaluate(() => grout.map.settings.bounds.width);
    await drop(
      page,
      new Map([["ODD.MAP", new Uint8Array(Int32Array.from({ length: 35 }, () => 1).buffer)]]),
    );
    await page.getByLabel("Width in cells").fill("7");
    await dialog(page).getByText("7 × 5").waitFor();
    await press(dialog(page), "Replace the map");
    await expect.poll(size).toBe(7);
    await page.evaluate(() => grout.map.undo());
    expect(await size()).toBe(8);
  });

  it("says what is wrong with a damaged file, and changes nothing", async () => {
    const made = await fullMap(), page = await open(await linkTo(made));
    const bytes = (await made.map.export("a.grout")).get("a.grout")!;
    await drop(page, new Map([["a.grout", bytes.with(300, bytes[300] ^ 1)]]));
    await page.getByRole("alert").getByText(/a\.grout: .*checksum/).waitFor();
    expect(await openMapName(page)).toBe("Cave");
  });

  it("plays a file, and stops at a cell with the solid bit", async () => {
    const { map, ground } = await sheetMap(20, 10);
    ground.paintBits([{ x: 15, y: 3 }, { x: 15, y: 4 }, { x: 15, y: 5 }], SOLID_BIT, true);
    const page = await visit(`${server.url}/examples/play.html`);
    await pick(page, () => page.getByLabel("A .grout file").click(), await map.export("a.grout"));
    await page.getByText("Cave: 40, 20").waitFor();
    await page.keyboard.down("ArrowRight");
    await page.getByText("Cave: 55, 20").waitFor();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    });
    expect(await page.getByRole("status").textContent()).toBe("Cave: 55, 20");
  });

  it("plays the cave that the example grows", async () => {
    const args = ["run", "-A", "static/examples/cave.ts", server.home];
    const { stdout, code } = await new Deno.Command(Deno.execPath(), { args }).output();
    expect(code).toBe(0);
    const page = await visit(/Play it: (\S+)/.exec(decodeText(stdout))![1]);
    await page.getByText("Cave: 384, 256").waitFor();
  });
});
