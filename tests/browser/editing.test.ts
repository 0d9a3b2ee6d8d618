import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  accessibilityFaults,
  cellOnScreen,
  dragCells,
  drawn,
  mapElement,
  press,
  useBrowser,
} from "../support/browser.ts";
import { lacks } from "../support/programs.ts";
import { startServer, type TestServer } from "../support/server.ts";
import { picture } from "../support/text-map.ts";

/** Not localhost, so the page is not a secure context: as on a LAN. */
const LAN_HOST = "grout.test";

/** The first layer: a terrain is its initial, and any tile is t. */
function cells(page: Page) {
  return page.evaluate(() => {
    const { width, height } = grout.map.settings.bounds, [layer] = grout.map.layers;
    const cell = (x, y) => layer.terrainAt(x, y)?.name[0] ?? (layer.tileAt(x, y) ? "t" : ".");
    const row = (y) => Array.from({ length: width }, (_, x) => cell(x, y)).join("");
    return Array.from({ length: height }, (_, y) => row(y)).join("\n");
  });
}

async function shows(page: Page, drawing: string) {
  await expect.poll(() => cells(page)).toBe(picture(drawing));
}

async function type(page: Page, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function pointAt(page: Page, x: number, y: number) {
  const at = await cellOnScreen(page, x, y);
  await page.mouse.move(at.x, at.y);
  return at;
}

const viewOf = (page: Page) => page.evaluate(() => grout.camera.view.value);

describe.skipIf(lacks("chromium"))("editing in Chromium", () => {
  const { open } = useBrowser([
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
    "--no-proxy-server",
  ]);
  let server: TestServer;
  beforeAll(async () => void (server = await startServer()));
  afterAll(() => server.close());
  const newMap = (options = {}) => server.createMap({ width: 6, height: 3, ...options });

  it.each([["orthogonal", "G", "W"], ["isometric", "F", "W"]])(
    "paints, fills, picks, moves and undoes on an %s map, live for a teammate",
    async (orientation, a, b) => {
      const { edit } = await newMap({ orientation }),
        page = await open(edit),
        teammate = await open(edit);
      const as = (drawing: string) => drawing.replaceAll("a", a).replaceAll("b", b);
      await pointAt(page, 0, 1);
      await page.mouse.down();
      await pointAt(page, 5, 1);
      await shows(teammate, as("......\naaaaaa\n......"));
      await page.mouse.up();
      await type(page, "+ f");
      await dragCells(page, [0, 0]);
      await type(page, "e");
      await dragCells(page, [5, 0]);
      await pointAt(page, 0, 1);
      await page.mouse.down({ button: "right" });
      await page.mouse.up({ button: "right" });
      await dragCells(page, [0, 2]);
      await type(page, "r");
      await dragCells(page, [0, 0], [1, 0]);
      await dragCells(page, [0, 0], [3, 2]);
      await shows(teammate, as("..bbb.\naaaaaa\na..bb."));
      await type(page, "Control+z Control+z Control+z Control+y");
      await shows(teammate, as("bbbbb.\naaaaaa\n......"));
    },
  );

  it("edits from the keyboard alone, and Escape leaves the map", async () => {
    const page = await open((await newMap()).edit);
    await mapElement(page).focus();
    await type(page, "ArrowLeft Space ArrowRight Space + ArrowDown ArrowDown ArrowDown Space");
    await type(page, "- - ArrowRight Space ArrowUp ArrowUp ArrowLeft Delete");
    await shows(page, "G.....\n......\n.WG...");
    await type(page, "p Space ArrowRight Escape");
    expect(await mapElement(page).evaluate((map) => map === document.activeElement)).toBe(true);
    await type(page, "Escape ArrowRight Space");
    expect(await mapElement(page).evaluate((map) => map === document.activeElement)).toBe(false);
    await shows(page, "G.....\n......\n.WG...");
  });

  it("pans and zooms without painting", async () => {
    const { edit, view } = await newMap(), page = await open(edit);
    const dragBy = async (page: Page, button: "left" | "middle") => {
      const from = await pointAt(page, 2, 1);
      await page.mouse.down({ button });
      await page.mouse.move(from.x + 40, from.y + 20);
      await page.mouse.up({ button });
      const to = await cellOnScreen(page, 2, 1);
      expect([to.x - from.x, to.y - from.y].map(Math.round)).toEqual([40, 20]);
    };
    await dragBy(page, "middle");
    await page.keyboard.down("Space");
    await dragBy(page, "left");
    await page.keyboard.up("Space");
    const { zoom } = await viewOf(page), at = await pointAt(page, 1, 1);
    await page.mouse.wheel(0, -120);
    await expect.poll(async () => (await viewOf(page)).zoom).toBeGreaterThan(zoom);
    expect(Math.abs((await cellOnScreen(page, 1, 1)).x - at.x)).toBeLessThan(1);
    await dragBy(await open(view), "left");
    await shows(page, "......\n......\n......");
  });

  it("paints with a finger and a pen, and pinches with two fingers", async () => {
    const page = await open((await newMap()).edit, { hasTouch: true });
    const device = await page.context().newCDPSession(page);
    // With a time of their own, a busy machine cannot stretch the gap between two fingers.
    const timestamp = Date.now() / 1000;
    const touch = (type, ...places) =>
      device.send("Input.dispatchTouchEvent", {
        type,
        timestamp,
        touchPoints: places.map((at, id) => ({ ...at, id })),
      });
    const [a, b, c] = [
      await cellOnScreen(page, 0, 0),
      await cellOnScreen(page, 2, 0),
      await cellOnScreen(page, 4, 2),
    ];
    await touch("touchStart", a);
    await touch("touchMove", b);
    await touch("touchEnd");
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      await device.send("Input.dispatchMouseEvent", {
        type,
        ...c,
        button: "left",
        pointerType: "pen",
      });
    }
    const { zoom } = await viewOf(page), left = { x: c.x - 200, y: c.y };
    await touch("touchStart", left);
    await touch("touchStart", left, c);
    await touch("touchMove", { x: c.x - 100, y: c.y }, c);
    await touch("touchEnd");
    await expect.poll(async () => (await viewOf(page)).zoom).toBeCloseTo(zoom / 2);
    await shows(page, "GGG...\n......\n....G.");
  });

  it("copies to another map in another tab over plain http, art included", async () => {
    const onLan = (link: string) => link.replace("127.0.0.1", LAN_HOST);
    const page = await open(onLan((await newMap({ orientation: "isometric" })).edit));
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await dragCells(page, [0, 0], [1, 0]);
    await type(page, "r Control+a");
    await type(page, "Control+x");
    await shows(page, "......\n......\n......");

    const target = await newMap(), tab = await page.context().newPage();
    await tab.goto(onLan(target.edit));
    await drawn(tab);
    await pointAt(tab, 3, 2);
    await type(tab, "Control+v");
    await tab.waitForFunction(() => grout.toolbox.gesture.value);
    await dragCells(tab, [3, 2]);
    await type(tab, "Control+Shift+v");
    const teammate = await open(target.view);
    await shows(teammate, "FF....\n.FF...\n......");
    expect(
      await teammate.evaluate(async () => {
        const { tileset } = grout.map.layers[0].tileAt(0, 0);
        return (await grout.map.images.get(tileset.image.hash)).length;
      }),
    ).toBeGreaterThan(0);
  });

  it("draws and drags an object", async () => {
    const page = await open((await newMap()).edit);
    await press(page, "Select objects");
    await press(page, "Rectangle object");
    await dragCells(page, [0, 0], [1, 1]);
    await type(page, "v");
    await dragCells(page, [0, 0], [3, 1]);
    expect(await page.evaluate(() => grout.map.view.objects))
      .toMatchObject([{ x: 48, y: 16, width: 32, height: 32 }]);
  });

  it("says why a locked layer refuses", async () => {
    const page = await open((await newMap()).edit);
    await page.evaluate(() => grout.map.layers[0].update({ locked: true }));
    await dragCells(page, [0, 0]);
    await page.locator(".toast").getByText("is locked").waitFor();
    await shows(page, "......\n......\n......");
  });

  it("runs commands from the palette, and lists the shortcuts", async () => {
    const page = await open((await newMap()).edit);
    await type(page, "Control+a Control+k");
    await page.getByRole("combobox", { name: "Command" }).pressSequentially("fill sel");
    expect(await accessibilityFaults(page)).toEqual([]);
    await type(page, "Enter");
    await shows(page, "GGGGGG\nGGGGGG\nGGGGGG");
    await type(page, "?");
    await page.getByRole("dialog", { name: "Keyboard shortcuts" }).getByText("Magic wand")
      .waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
