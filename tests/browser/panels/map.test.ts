import { describe, expect, it } from "vitest";
import {
  accessibilityFaults,
  choose,
  dragCells,
  drawn,
  enter,
  openTab,
  press,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { cellsOf, draw, picture } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

describe.skipIf(lacks("chromium"))("the map's own panels", () => {
  const { edit, join, server } = useWorkspace();

  it("resize from any side, and crop", async () => {
    const { page, map } = await edit(
      { width: 3, height: 2 },
      (map) => map.layers[0].paint(cellsOf("##.\n..."), map.terrains[0]),
    );
    await openTab(page, "Map");
    await press(page, "3 × 2");
    await enter(page, "Cells width", 5);
    await enter(page, "Cells height", 3);
    await press(page, "bottom right");
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, "Resize");
    await expect.poll(() => draw(map)).toBe(picture(`
      .....
      ..GG.
      .....
    `));
    await press(page, "Crop to content");
    await expect.poll(() => draw(map)).toBe("GG");
  });

  it("rename the map, colour its background and duplicate it", async () => {
    const { page, map, links } = await edit();
    await page.goto(server().home);
    await page.goto(links.edit);
    await openTab(page, "Map");
    await enter(page, "Name", "Keep");
    await page.getByLabel("Background colour").fill("#203040");
    await expect.poll(() => map.settings).toMatchObject({ name: "Keep", background: "#203040" });
    await dragCells(page, [0, 0]);
    await choose(page, "Keep", "Duplicate the map…");
    await press(page, "Duplicate");
    await page.getByRole("heading", { name: "Keep copy" }).waitFor();
    await drawn(page);
    expect(draw(await join(page.url()))).toBe(draw(map));
    expect(draw(map)[0]).toBe("G");
  });

  it("name a bit, paint it without changing the tile, and show the word", async () => {
    const { page, map } = await edit(
      {},
      (map) =>
        map.layers[0].paint([{ x: 1, y: 1 }], { tileset: map.tilesets[0], data: 0x10000105 }),
    );
    const [ground] = map.layers, word = page.getByRole("region", { name: "Word" });
    await openTab(page, "Tile data");
    await press(page, "Name a bit");
    await page.keyboard.type("harm\n");
    await enter(page.getByRole("group", { name: "Bit 19" }), "Name", "damage");
    await dragCells(page, [1, 1]);
    await expect.poll(() => ground.wordAt(1, 1)).toBe(0x10080105);
    await word.getByText("damage, mirror").waitFor();

    await enter(page, "Map mask", "$700001FF");
    await enter(page, "Layer mask", "0xFF");
    await word.getByText("0x00000005").waitFor();
    await expect.poll(() => [map.settings.mask, ground.record.mask]).toEqual([0x700001ff, 0xff]);
    expect(ground.wordAt(1, 1)).toBe(0x10080105);
    await enter(page, "Stored", "0x80000007");
    await expect.poll(() => ground.wordAt(1, 1)).toBe(0x80000007);
    await enter(page, "Map mask", "lots");
    await page.getByRole("alert").getByText("not a 32-bit word").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("show a shortcut in a tooltip, and keep the theme that I choose", async () => {
    const { page } = await edit(),
      background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.getByRole("button", { name: "Grid" }).hover();
    await expect.poll(() => page.locator(".tooltip:popover-open kbd").innerText()).toBe("G");
    const light = await background();
    await choose(page, "Test", "Switch between light and dark");
    await page.reload();
    await drawn(page);
    expect(await background()).not.toBe(light);
  });
});
