import { Buffer } from "node:buffer";
import { describe, expect, it } from "vitest";
import { blankPixels } from "../../../shared/picture/pixels.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { accessibilityFaults, choose, dragCells, enter, press } from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

/** Leaves the map with one tileset, of this many columns and rows. */
const withSheet = (side: number) => async (map) => {
  for (const { id } of map.terrains) map.records.terrains.remove(id);
  for (const { id } of map.tilesets) map.records.tilesets.remove(id);
  const pixels = blankPixels(side * 16, side * 16);
  pixels.data.fill(200);
  await map.addTileset(await encodePng(pixels), { name: "Sheet", tileWidth: 16, tileHeight: 16 });
};

async function dragOver(page, element, side, ...places) {
  const box = await element.boundingBox();
  for (const [at, [x, y]] of places.entries()) {
    await page.mouse.move(box.x + x * box.width / side, box.y + y * box.height / side);
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const sheetIn = (within) => within.getByRole("group", { name: "Tiles of Sheet" });
const chooseTiles = (page, side, places, within = page) =>
  dragOver(
    page,
    sheetIn(within).locator(".sheet"),
    side,
    ...places.map(([x, y]) => [x + 0.5, y + 0.5]),
  );
const tile = (map, id) => map.tilesets[0].tiles.find((tile) => tile.id === id);

describe.skipIf(lacks("chromium"))("the palette", () => {
  const { edit } = useWorkspace();

  it("paints with the tiles that I drag over, and saves them as a brush for the team", async () => {
    const { page, map } = await edit({}, withSheet(8));
    await chooseTiles(page, 8, [[1, 1], [2, 2]]);
    await press(page, "Save the brush in hand");
    await page.keyboard.type("Hut\n");
    await expect.poll(() => map.view.brushes).toMatchObject([{ name: "Hut", width: 2, height: 2 }]);
    await chooseTiles(page, 8, [[0, 0]]);
    await press(page, "Hut");
    await dragCells(page, [3, 1]);
    const painted = () =>
      Array.from({ length: 32 }, (_, at) => map.layers[0].wordAt(at % 8, at >> 3)).filter(Boolean);
    await expect.poll(painted).toEqual([9, 10, 17, 18]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("reaches the last of 10,000 tiles, by scrolling or by the keyboard, at any zoom", async () => {
    const { page } = await edit({}, withSheet(100));
    await press(page, "Larger tiles");
    await sheetIn(page).evaluate((sheet) => sheet.scrollTo(1e6, 1e6));
    await chooseTiles(page, 100, [[99, 99]]);
    await page.getByRole("heading", { name: "Tile 9999" }).waitFor();
    const corner = () =>
      sheetIn(page).locator("canvas").evaluate((
        canvas,
      ) => [
        canvas.width < 300,
        canvas.getContext("2d").getImageData(canvas.width - 4, canvas.height - 4, 1, 1).data[3],
      ]);
    await expect.poll(corner).toEqual([true, 200]);
    await page.keyboard.press("ArrowUp");
    await page.getByRole("heading", { name: "Tile 9899" }).waitFor();
    await page.keyboard.press("Shift+ArrowLeft");
    await page.getByRole("heading", { name: "2 tiles" }).waitFor();
  });

  it("marks several tiles solid and gives them default bits, in one step each", async () => {
    const { page, map } = await edit({}, async (map) => {
      await withSheet(8)(map);
      map.updateSettings({ bitNames: [{ bit: 31, name: "ice", colour: "#00ffff" }] });
    });
    await chooseTiles(page, 8, [[0, 0], [2, 0]]);
    await page.getByRole("checkbox", { name: "Solid" }).check();
    await page.getByRole("checkbox", { name: "ice" }).check();
    const marks = () => map.tilesets[0].tiles.map(({ solid, bits }) => [solid, bits]);
    await expect.poll(marks).toEqual(Array(3).fill([true, 2 ** 31]));
    await page.keyboard.press("Control+z");
    await expect.poll(marks).toEqual(Array(3).fill([true, 0]));
  });

  it("animates a tile", async () => {
    const { page, map } = await edit({}, withSheet(8));
    await chooseTiles(page, 8, [[1, 0], [2, 0]]);
    await press(page, "Make these the frames of tile 1");
    await press(page, "Add frames");
    await sheetIn(page.getByRole("dialog")).locator("canvas[width]:not([width='0'])").waitFor();
    await chooseTiles(page, 8, [[5, 1]], page.getByRole("dialog"));
    await press(page, "Choose");
    await enter(page, "Milliseconds of frame 3", 40);
    await press(page, "Remove frame 1");
    await expect.poll(() => tile(map, 1)?.animation).toEqual([{ tile: 2, duration: 150 }, {
      tile: 13,
      duration: 40,
    }]);
  });

  it("draws a collision rectangle and polygon", async () => {
    const { page, map } = await edit({}, withSheet(8));
    await chooseTiles(page, 8, [[3, 0]]);
    await press(page, "Draw a collision shape…");
    const stage = page.getByRole("img", { name: "The tile and its shapes" });
    await dragOver(page, stage, 16, [12, 14], [2, 8]);
    await dragOver(page, stage, 16, [12, 14], [14, 15]);
    await press(page.getByRole("dialog"), "Polygon");
    for (const corner of [[1, 1], [9, 1], [1, 6], [1, 1]]) await dragOver(page, stage, 16, corner);
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, "Save");
    await expect.poll(() => tile(map, 3)?.collision).toMatchObject([
      { shape: "rectangle", x: 2, y: 8, width: 12, height: 7 },
      { shape: "polygon", points: [{ x: 1, y: 1 }, { x: 9, y: 1 }, { x: 1, y: 6 }] },
    ]);
  });

  it("changes a tileset's settings, and refuses a sheet that is no PNG", async () => {
    const { page, map } = await edit({}, withSheet(8)), { hash } = map.tilesets[0].image;
    await press(page, "Tileset settings");
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page, "Replace the sheet…"),
    ]);
    await chooser.setFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("hello") });
    await page.getByRole("alert").getByText(/PNG/).waitFor();
    await enter(page, "Draw offset y", -4);
    await expect.poll(() => map.tilesets[0]).toMatchObject({ offsetY: -4, image: { hash } });
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("adds, changes and deletes a terrain", async () => {
    const { page, map } = await edit();
    await choose(page, "Add a terrain", "A plain colour, with art to come");
    await enter(page, "Name", "Lava");
    await page.getByRole("checkbox", { name: "Solid" }).check();
    await dragCells(page, [1, 1]);
    await expect.poll(() => map.layers[0].terrainAt(1, 1)).toMatchObject({
      name: "Lava",
      solid: true,
    });
    await choose(page, "Terrain actions", "Delete");
    await expect.poll(() => map.terrains.map(({ name }) => name)).not.toContain("Lava");
  });
});
