import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { recognise } from "../../shared/autotile/recognise.ts";
import { maskPicture } from "../../shared/autotile/template.ts";
import { blankPixels, type Pixels } from "../../shared/picture/pixels.ts";
import { decodePng, encodePng } from "../../shared/picture/png.ts";
import {
  accessibilityFaults,
  choose,
  dragCells,
  drawn,
  enter,
  mapElement,
  press,
  statusIs,
  useBrowser,
} from "../support/browser.ts";
import { lacks } from "../support/programs.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { jumble, painted, pasted, sheetIn, speckled, starterArt } from "../support/sheets.ts";

async function drop(page: Page, sheets: Record<string, Pixels | number[]>) {
  const files = await Promise.all(
    Object.entries(sheets).map(async ([name, content]) => ({
      name,
      bytes: Array.isArray(content) ? content : [...await encodePng(content)],
    })),
  );
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of files) {
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    }
    document.body.dispatchEvent(
      new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
    );
  }, files);
  return page.getByRole("dialog");
}

function islandIn(page: Page, layout: string) {
  return page.getByRole("img", { name: `A sample island in the layout ${layout}` }).waitFor();
}

async function confirm(page: Page, button: string) {
  await press(page.getByRole("dialog"), button);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** Where a pixel of the sheet is in the window. */
async function onSheet(page: Page, x: number, y: number): Promise<[number, number]> {
  const sheet = page.getByRole("dialog").getByRole("group", { name: "Sheet", exact: true });
  const box = (await sheet.boundingBox())!;
  const scale = box.width / Number(await sheet.locator("canvas").getAttribute("width"));
  return [box.x + x * scale, box.y + y * scale];
}

async function dragBox(page: Page, x: number, y: number, width: number, height: number) {
  await page.mouse.move(...await onSheet(page, x, y));
  await page.mouse.down();
  await page.mouse.move(...await onSheet(page, x + width, y + height));
  await page.mouse.up();
}

async function editTerrain(page: Page, name: string) {
  await page.getByRole("button", { name, exact: true }).click({ button: "right" });
  await page.getByRole("menu").getByText("Edit tiles and rules…").click();
  await page.getByRole("group", { name: "Neighbourhoods" }).waitFor();
  return page.getByRole("dialog");
}

const lastTerrain = (page: Page) => page.evaluate(() => grout.map.terrains.at(-1));
const tileAt = (page: Page, x: number, y: number) =>
  page.evaluate(([x, y]) => grout.map.layers.at(-1).tileAt(x, y)?.data, [x, y]);

describe.skipIf(lacks("chromium"))("autotiling in the editor", () => {
  const { open } = useBrowser();
  let server: TestServer;
  beforeAll(async () => void (server = await startServer()));
  afterAll(() => server.close());
  const openMap = async (options = {}) =>
    open((await server.createMap({ width: 12, height: 10, ...options })).edit);

  test("drop a sheet, confirm, paint", async () => {
    const page = await openMap();
    await drop(page, {
      "cave_rock.png": sheetIn("nocturne47", starterArt("Earth"), { spacing: 1 }),
    });
    await islandIn(page, "Nocturne 47");
    expect(await accessibilityFaults(page)).toEqual([]);
    await confirm(page, "Add terrain");
    await dragCells(page, [2, 2], [4, 2]);
    expect(await lastTerrain(page)).toMatchObject({ name: "Cave rock", layout: "nocturne47" });
    expect([await tileAt(page, 2, 2), await tileAt(page, 3, 2)]).toEqual([1, 46]);
  });

  test("a sheet of several bands is shown whole, without its keyed colour", async () => {
    const page = await openMap(), sheet = blankPixels(1024, 2560);
    const colours = new Uint32Array(sheet.data.buffer).fill(0xffff00ff);
    colours.fill(0xff0000ff, 1024 * 2100, 1024 * 2200);
    const dialog = await drop(page, { "tall.png": sheet });
    const bands = dialog.getByRole("group", { name: "Sheet", exact: true }).locator("canvas");
    const lastBand = () =>
      bands.last().evaluate((canvas) =>
        [0, 100].map((y) => canvas.getContext("2d").getImageData(9, y, 1, 1).data.join())
      );
    await expect.poll(lastBand).toEqual(["0,0,0,0", "255,0,0,255"]);
    expect(await bands.evaluateAll((all) => all.map(({ height }) => height)))
      .toEqual([1024, 1024, 512]);
  });

  test("a runner-up is one click away, and larger tiles resize an empty map's cells", async () => {
    const page = await openMap();
    const dialog = await drop(page, { "rock.png": sheetIn("tilesetter-blob", speckled(24)) });
    await press(dialog, "16 edges, box first");
    await confirm(page, "Add terrain");
    const state = () =>
      page.evaluate(() => [grout.map.settings.tileWidth, grout.map.terrains.length]);
    expect((await lastTerrain(page)).layout).toBe("edge16-box-first");
    expect(await state()).toEqual([24, 1]);
    await mapElement(page).press("ControlOrMeta+z");
    expect(await state()).toEqual([16, 6]);
  });

  test("boxes pick several terrains from one sheet", async () => {
    const page = await openMap(), sheet = jumble(14, 8);
    pasted(sheet, sheetIn("dual-grid16", speckled(16, 16, true)), 16, 16);
    pasted(sheet, sheetIn("rpgmaker-a2", starterArt("Water")), 160, 64);
    const dialog = await drop(page, { "world.png": sheet });
    await islandIn(page, "Dual grid");
    await press(dialog, "Keep, and pick another");
    await dragBox(page, 158, 62, 35, 51);
    await islandIn(page, "RPG Maker ground (A2)");
    await enter(dialog, "Name", "Pond");
    await confirm(page, "Add 2 terrains");
    const { terrains, tilesets } = await page.evaluate(() => {
      const { terrains, tilesets } = grout.map;
      return { terrains: terrains.slice(-2), tilesets: tilesets.slice(2) };
    });
    expect(terrains).toMatchObject([{ name: "World", block: { column: 1, row: 1 } }, {
      name: "Pond",
    }]);
    expect(tilesets.map(({ image }) => image.quarters?.x)).toEqual(expect.arrayContaining([160]));
    expect(tilesets).toHaveLength(2);
  });

  test("a sheet that fits no layout says so, is cut as told, and can be replaced", async () => {
    const page = await openMap();
    const dialog = await drop(page, { "things.png": jumble(8, 6) });
    await dialog.getByText("No layout fits this sheet").waitFor();
    await enter(dialog, "Tile width", 500);
    await dialog.getByText("No whole 500x16 tile fits").waitFor();
    await enter(dialog, "Tile width", 16);
    await enter(dialog, "Spacing", 1);
    await dialog.getByText("7 × 5 tiles").waitFor();
    await confirm(page, "Add as plain tiles");
    await drop(page, { "things.png": jumble(12, 6) });
    await confirm(page, "Replace its image");
    expect(await page.evaluate(() => grout.map.tilesets.slice(2))).toMatchObject([
      { spacingX: 1, grids: [{ columns: 7, rows: 5 }, { columns: 11, rows: 5 }] },
    ]);
  });

  test("a keyed sheet with a margin is cut by its fields, and cut again later", async () => {
    const page = await openMap(), cyan = painted(69, 54, () => [0, 255, 255, 255]);
    const dialog = await drop(page, { "things.png": pasted(cyan, jumble(4, 3), 5, 3) });
    await dialog.getByRole("checkbox", { name: "Make one colour clear" }).check();
    const cut = { "Tile width": 16, "Tile height": 16, "Spacing": 0, "Margin": 3, "Offset x": 2 };
    for (const [field, value] of Object.entries({ ...cut, "Offset y": 0 })) {
      await enter(dialog, field, value);
    }
    await confirm(page, "Add as plain tiles");
    const tileset = () => page.evaluate(() => grout.map.tilesets.at(-1));
    expect(await tileset()).toMatchObject({
      originX: 5,
      originY: 3,
      image: { colourKey: "#00ffff" },
    });
    await press(page, "Tileset settings");
    await press(page, "Change the cut…");
    await dialog.getByRole("textbox", { name: "Tile width" }).fill("32");
    await page.keyboard.press("Enter");
    await expect.poll(tileset).toMatchObject({ tileWidth: 32, grids: [{ columns: 2, rows: 3 }] });
  });

  test("a tileset of the map gives more terrains, and stays one tileset", async () => {
    const page = await openMap();
    await choose(page, "Add a terrain", 'From "Terrains"…');
    await press(page.getByRole("dialog"), "Keep all 5 found");
    await confirm(page, "Add 5 terrains");
    const added = await page.evaluate(() => grout.map.terrains.slice(6));
    expect(added.map(({ block }) => block.row).sort((a, b) => a - b)).toEqual([0, 5, 10, 15, 20]);
    expect(await page.evaluate(() => grout.map.tilesets.length)).toBe(2);
  });

  test("larger tiles on a painted map get a layer with cells of their own", async () => {
    const page = await openMap();
    await dragCells(page, [0, 0]);
    await drop(page, { "rock.png": sheetIn("edge16-binary", speckled(32)) });
    await islandIn(page, "16 edges, binary");
    await confirm(page, "Add terrain");
    await dragCells(page, [1, 1], [2, 1]);
    expect(await page.evaluate(() => grout.activeLayer.value.cellWidth)).toBe(32);
    expect(await tileAt(page, 1, 1)).toBe(2);
  });

  test("a file that is no PNG is named, and changes nothing", async () => {
    const page = await openMap();
    await drop(page, { "notes.png": [1, 2, 3, 4, 5, 6, 7, 8, 9] });
    await page.getByRole("alert").getByText("notes.png: This file is not a PNG image.").waitFor();
    expect(await page.evaluate(() => grout.map.tilesets.length)).toBe(2);
  });

  test("numbered files become walls that face the floor", async () => {
    const page = await openMap({ orientation: "isometric" });
    const shape = { tileWidth: 32, tileHeight: 48, isIsometric: true };
    await dragCells(page, [4, 3]);
    await drop(
      page,
      Object.fromEntries(
        Array.from(
          { length: 15 },
          (_, nth) => [`${nth + 1}.png`, maskPicture("edge16", nth + 1, shape)],
        ),
      ),
    );
    await islandIn(page, "16 edges, binary");
    await confirm(page, "Add terrain");
    await dragCells(page, [4, 4], [5, 4]);
    expect([await tileAt(page, 4, 4), await tileAt(page, 5, 4)]).toEqual([1, 0]);
  });

  test("a custom terrain's tiles are assigned by clicking, and the missing ones flagged", async () => {
    const page = await openMap();
    const dialog = await drop(page, { "pipes.png": jumble(4, 4) });
    await dialog.getByText("No layout fits").waitFor();
    await dialog.getByRole("combobox", { name: "Layout" }).selectOption({
      label: "Custom, 16 edges",
    });
    await press(dialog, "Add terrain");
    await dialog.getByText("16 of 16 neighbourhoods have no tile").waitFor();
    await page.mouse.click(...await onSheet(page, 40, 8));
    await page.mouse.click(...await onSheet(page, 8, 24));
    await dialog.getByText("14 of 16 neighbourhoods have no tile").waitFor();
    await press(dialog, "On its own");
    await press(dialog, "Add variant");
    await page.mouse.click(...await onSheet(page, 56, 56));
    await enter(dialog, "Weight of tile 15", 3);
    expect((await lastTerrain(page)).cases).toEqual([
      { mask: 0, variants: [{ data: 2, weight: 1 }, { data: 15, weight: 3 }] },
      { mask: 1, variants: [{ data: 4, weight: 1 }] },
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("the terrain editor sets rules, rerolls, gives a template and deletes", async () => {
    const page = await openMap(), dialog = await editTerrain(page, "Fence");
    const wall = await page.evaluate(() => grout.map.terrains[3].id);
    await dialog.getByRole("checkbox", { name: "Wall", exact: true }).check();
    await dialog.getByRole("checkbox", { name: "Itself" }).uncheck();
    for (const button of ["Every layer", "Carries on", "Reroll variants"]) {
      await press(dialog, button);
    }
    await dialog.getByRole("combobox", { name: "Layout" }).selectOption({ label: "Dual grid" });
    const { seed, ...terrain } = await lastTerrain(page);
    expect(terrain).toMatchObject({
      ...{ neighbours: [wall], looksAt: "every-layer", outside: "filled" },
      layout: "dual-grid16",
    });
    expect(seed).not.toBe(0);

    const download = page.waitForEvent("download");
    await press(dialog, "Download template");
    const template = await decodePng(readFileSync(await (await download).path()));
    expect(recognise(template).best).toMatchObject({ layout: "dual-grid16", tileWidth: 16 });
    await confirm(page, "Delete");
    expect((await lastTerrain(page)).name).toBe("Earth");
  });

  test("a wider sheet from a teammate keeps every placed tile", async () => {
    const { edit } = await server.createMap({ width: 12, height: 10 });
    const [ada, ben] = [await open(edit), await open(edit)], sheet = sheetIn("gms47", speckled(16));
    await drop(ada, { "rock.png": sheet });
    await islandIn(ada, "GameMaker 47 (8x6)");
    await confirm(ada, "Add terrain");
    await dragCells(ada, [2, 2], [4, 2]);
    await expect.poll(() => tileAt(ben, 3, 2)).toBe(33);
    await drop(ben, { "rock.png": pasted(blankPixels(192, 96), sheet, 0, 0) });
    await confirm(ben, "Replace its image");
    await expect.poll(() => ada.evaluate(() => grout.map.tilesets.at(-1).image.width)).toBe(192);
    expect(await tileAt(ada, 3, 2)).toBe(33);
  });

  test("one moves floors while another places walls, and both end on the same picture", async () => {
    const { edit } = await server.createMap({ width: 10, height: 10, orientation: "isometric" });
    const [ada, ben] = [await open(edit), await open(edit)];
    await press(ben, "Wall");
    await Promise.all([dragCells(ada, [2, 3], [6, 3]), dragCells(ben, [2, 4], [6, 4])]);
    await expect.poll(() => tileAt(ben, 4, 4)).toBe(1);

    await ada.getByRole("button", { name: /^Select/ }).first().click();
    await dragCells(ada, [2, 3], [6, 3]);
    await Promise.all([dragCells(ada, [4, 3], [4, 5]), dragCells(ben, [7, 4], [7, 6])]);
    await mapElement(ada).press("Escape");
    const faces = (page: Page) =>
      page.evaluate(() => {
        const [layer] = grout.map.layers, wall = grout.map.terrains[1];
        const maskOf = (data) =>
          wall.cases.find(({ variants }) => variants.some((one) => one.data === data))?.mask ??
            data;
        return [[4, 4], [7, 4], [7, 5]].map(([x, y]) => maskOf(layer.tileAt(x, y)?.data));
      });
    for (const page of [ada, ben]) {
      await statusIs(page, "Saved");
      await expect.poll(() => faces(page)).toEqual([4, 0, 8]);
    }

    const picture = async (page: Page) => {
      await page.mouse.move(0, 0);
      await drawn(page);
      return mapElement(page).locator("canvas").first().evaluate((canvas) => canvas.toDataURL());
    };
    await expect.poll(async () => await picture(ada) === await picture(ben)).toBe(true);
  });
});
