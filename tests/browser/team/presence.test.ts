import { describe, expect, it } from "vitest";
import {
  accessibilityFaults,
  cellOnScreen,
  choose,
  dragCells,
  press,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

const viewOf = (page) => page.evaluate(() => grout.camera.view.value);
const ADA = /^<b>Ada<\/b>: /;

describe.skipIf(lacks("chromium"))("presence", () => {
  const { edit, open, join } = useWorkspace();

  it("shows each person's tool, layer and selection", async () => {
    const { page, links, map } = await edit(), bo = await open(links.edit);
    await bo.keyboard.press("r");
    await dragCells(bo, [1, 1], [3, 2]);
    const activity = `on ${map.view.layers[0].name}, 3 × 2 selected`;
    await page.getByRole("button", { name: new RegExp(`: Select.* ${activity}`) }).waitFor();
    await open(links.view);
    await page.getByRole("button", { name: /: Viewing$/ }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("jumps to a teammate, and follows them until I move or they leave", async () => {
    const { page, map } = await edit({ width: 200, height: 200 });
    const bar = page.getByRole("group", { name: "Following" });
    const look = (x) => map.setPresence({ view: { x, y: 50, zoom: 2 } });
    map.setPresence({
      name: "<b>Ada</b>",
      cursor: { x: 10, y: 20 },
      view: { x: 0, y: 0, zoom: 3 },
    });
    await choose(page, ADA, "Jump to <b>Ada</b>");
    expect(await viewOf(page)).toEqual({ x: 160, y: 320, zoom: 3 });

    await choose(page, ADA, "Follow <b>Ada</b>");
    for (const x of [100, 900]) {
      look(x);
      await expect.poll(() => viewOf(page)).toEqual({ x, y: 50, zoom: 2 });
    }
    expect(await bar.innerText()).toContain("Following <b>Ada</b>");
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, "Zoom in");
    await bar.waitFor({ state: "detached" });

    await choose(page, ADA, "Follow <b>Ada</b>");
    await bar.waitFor();
    map.close();
    await bar.waitFor({ state: "detached" });
  });

  it("pings where the pointer is, or where I then click", async () => {
    const { page, links } = await edit(), bo = await open(links.edit);
    const lastPing = () =>
      bo.evaluate(() => grout.display.pings.value.slice(-1).flatMap(({ x, y }) => [x | 0, y | 0]));
    await bo.getByRole("button", { name: /: Brush/ }).waitFor();
    const { x, y } = await cellOnScreen(page, 5, 2);
    await page.mouse.move(x, y);
    await page.keyboard.press("q");
    await expect.poll(lastPing).toEqual([5, 2]);
    await press(page, "Ping a spot");
    await dragCells(page, [1, 3]);
    await expect.poll(lastPing).toEqual([1, 3]);
    expect(await page.evaluate(() => grout.map.layers[0].terrainAt(1, 3))).toBe(null);
  });

  it("reaches everyone in a crowd", async () => {
    const { page, links } = await edit();
    for (let nth = 1; nth <= 7; nth++) {
      (await join(links.view)).setPresence({
        name: `Guest ${nth}`,
        view: { x: nth, y: 0, zoom: 1 },
      });
      await page.waitForFunction(
        (name) => grout.teammates.value.some((one) => one.name === name),
        `Guest ${nth}`,
      );
    }
    await choose(page, "2 more", "Guest 7");
    await page.getByRole("menuitem", { name: "Jump to Guest 7" }).click();
    expect((await viewOf(page)).x).toBe(7);
  });
});
