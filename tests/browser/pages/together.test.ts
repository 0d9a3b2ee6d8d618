import { describe, expect, it } from "vitest";
import {
  cellOnScreen,
  dragCells,
  drawn,
  enter,
  mapElement,
  press,
  statusIs,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { draw, picture } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

/** The resolved word of every cell, as a page has it. */
const tilesIn = (page) =>
  page.evaluate(() =>
    Array.from({ length: 32 }, (_, at) => grout.map.layers[0].wordAt(at % 8, at >> 3))
  );
const tilesOf = (map) =>
  Array.from({ length: 32 }, (_, at) => map.layers[0].wordAt(at % 8, at >> 3));

describe.skipIf(lacks("chromium"))("two browsers on one link", () => {
  const { edit, open, join, server } = useWorkspace();

  it("paint at once, and see the same tiled map", async () => {
    const { page: ada, map, links } = await edit(), bo = await open(links.edit);
    await Promise.all([dragCells(ada, [1, 1], [6, 1]), dragCells(bo, [1, 2], [6, 2])]);
    await expect.poll(() => draw(map)).toBe(picture(`
      ........
      .GGGGGG.
      .GGGGGG.
      ........
    `));
    // Each stroke's tiles have changed to join the other's.
    const alone = await join((await server().createMap({ width: 8, height: 4 })).edit);
    alone.layers[0].paint([1, 2, 3, 4, 5, 6].map((x) => ({ x, y: 1 })), alone.terrains[0]);
    expect(map.layers[0].wordAt(3, 1)).not.toBe(alone.layers[0].wordAt(3, 1));
    for (const page of [ada, bo]) {
      await expect.poll(() => tilesIn(page)).toEqual(tilesOf(map));
      await page.mouse.move(0, 0);
    }
    const shot = (page) =>
      mapElement(page).locator("canvas").first().evaluate((canvas) => canvas.toDataURL());
    await expect.poll(async () => await shot(ada) === await shot(bo)).toBe(true);
  });

  it("see each other's names, cursors and unfinished strokes", async () => {
    const { page: ada, map, links } = await edit(), bo = await open(links.edit);
    await press(ada, "Your name, colour and theme");
    await enter(ada.getByRole("dialog"), "Name", "<b>Ada</b>");
    await press(ada, "Teal");
    await press(ada, "Done");
    await bo.getByRole("img", { name: "<b>Ada</b>" }).waitFor();

    const { x, y } = await cellOnScreen(ada, 2, 3);
    await ada.mouse.move(x, y);
    await ada.mouse.down();
    await expect.poll(async () => (await tilesIn(bo))[3 * 8 + 2]).not.toBe(0);
    await expect.poll(() => map.teammates.find(({ name }) => name === "<b>Ada</b>")).toMatchObject({
      colour: "#0b7f8c",
      tool: "brush",
      cursor: { x: expect.closeTo(2.5, 1), y: expect.closeTo(3.5, 1) },
    });
    await ada.close();
    await bo.getByRole("img", { name: "<b>Ada</b>" }).waitFor({ state: "detached" });
  });

  it("lose nothing that showed as saved when the server is killed", async () => {
    const { page, map, links } = await edit();
    map.close();
    await dragCells(page, [0, 0], [7, 0]);
    await statusIs(page, "Saved");
    await server().kill();
    await statusIs(page, "Offline");
    // With the page gone, only the disk can bring the stroke back.
    await page.close();
    await server().restart();
    expect(draw(await join(links.view)).split("\n")[0]).toBe("GGGGGGGG");
  });

  it("merge what each painted while the server was down", async () => {
    const { page: ada, map, links } = await edit(), bo = await open(links.edit);
    await press(bo, "Path");
    await server().kill();
    for (const page of [ada, bo]) await statusIs(page, "Offline");
    await dragCells(ada, [0, 0], [3, 0]);
    await dragCells(bo, [4, 3], [7, 3]);
    await statusIs(ada, "Offline");
    await server().restart();
    await expect.poll(() => draw(map)).toBe(picture(`
      GGGG....
      ........
      ........
      ....PPPP
    `));
    for (const page of [ada, bo]) {
      await statusIs(page, "Saved");
      await expect.poll(() => tilesIn(page)).toEqual(tilesOf(map));
    }
  });

  it("go on sending unsaved edits after leaving the map for the home page", async () => {
    const { page, map } = await edit();
    await page.evaluate(() => (globalThis.left = grout.map).provider.disconnect());
    await dragCells(page, [0, 0], [1, 0]);
    await page.getByRole("link", { name: "All maps" }).click();
    await page.getByRole("heading", { name: "Maps you have opened" }).waitFor();
    expect(draw(map)).not.toContain("G");
    await page.evaluate(() => left.provider.connect());
    await expect.poll(() => draw(map).slice(0, 3)).toBe("GG.");
  });

  it("keep the view, tool, brush and panels over a reload", async () => {
    const { page } = await edit();
    await press(page, "Wall");
    await press(page, "Zoom out");
    await page.keyboard.press("f");
    await page.getByRole("separator", { name: "Width of the palette" }).press("ArrowRight");
    const state = () =>
      page.evaluate(
        () => [
          grout.camera.view.value,
          grout.toolbox.tool.value,
          grout.toolbox.brush.value,
          document.querySelector("aside").offsetWidth,
        ],
      );
    const before = await state();
    expect([before[1], before[3]]).toEqual(["fill", 280]);
    await page.reload();
    await drawn(page);
    expect(await state()).toEqual(before);
  });
});
