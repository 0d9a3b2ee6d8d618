import { describe, expect, it } from "vitest";
import { readMap } from "../../../shared/mod.ts";
import { replaceLink } from "../../../shared/sync/api.ts";
import { parseLink } from "../../../shared/sync/link.ts";
import {
  accessibilityFaults,
  cellOnScreen,
  choose,
  dragCells,
  drawn,
  mapElement,
  press,
  statusIs,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { draw } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

const shownLink = (page, name) => page.getByRole("textbox", { name }).inputValue();
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const CLIPBOARD = { permissions: ["clipboard-read"] };
const pasted = (page) => page.evaluate(() => navigator.clipboard.readText());

describe.skipIf(lacks("chromium"))("links", () => {
  const { edit, open, visit, server } = useWorkspace();

  it("are shown up to my own, with a word that they only work on this machine", async () => {
    const links = await server().createMap(), page = await open(links.edit, CLIPBOARD);
    await press(page, "Share");
    expect(await shownLink(page, "Edit link")).toBe(links.edit);
    const dialog = page.getByRole("dialog");
    expect(await dialog.innerText()).toMatch(
      /only work on this machine.*--host 0\.0\.0\.0.*--public-url/s,
    );
    expect(await dialog.getByText("Owner link").count()).toBe(0);
    expect(await dialog.getByRole("button", { name: /Replace/ }).count()).toBe(0);
    await press(page, "Copy the view link");
    expect(await pasted(page)).toBe(links.view);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("cut off someone in mid-stroke when replaced, and say why", async () => {
    const { page: guest, links } = await edit(), owner = await open(links.owner);
    const { x, y } = await cellOnScreen(guest, 1, 1);
    await guest.mouse.move(x, y);
    await guest.mouse.down();
    await press(owner, "Share");
    await press(owner, "Replace the edit link");
    await press(owner, "Replace");
    await heading(guest, "This link does not work");
    expect(await guest.getByRole("alert").innerText()).toMatch(/replaced/);
    expect(await accessibilityFaults(guest)).toEqual([]);
    await expect.poll(() => shownLink(owner, "Edit link")).not.toBe(links.edit);
    await guest.goto(await shownLink(owner, "Edit link"));
    await statusIs(guest, "Saved");
  });

  it("keep the owner in when they replace the link that they are using", async () => {
    const links = await server().createMap(), page = await open(links.owner);
    await press(page, "Share");
    await press(page, "Replace the owner link");
    await press(page, "Replace");
    await expect.poll(() => shownLink(page, "Owner link")).not.toBe(links.owner);
    expect(page.url()).toBe(await shownLink(page, "Owner link"));
    await press(page, "Close");
    await statusIs(page, "Saved");
  });

  it("offer edits that can no longer be delivered as a file", async () => {
    const { page, links } = await edit();
    await page.evaluate(() => grout.map.provider.disconnect());
    await dragCells(page, [0, 0], [2, 0]);
    await replaceLink(parseLink(links.owner), "edit");
    await page.evaluate(() => grout.map.provider.connect());
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download my copy"),
    ]);
    const copy = await readMap({
      [download.suggestedFilename()]: await Deno.readFile(await download.path()),
    });
    expect(draw(copy).slice(0, 4)).toBe("GGG.");
  });

  it("that are wrong, cut short or for no map each get a page that says so", async () => {
    const { edit: link } = await server().createMap(), [address, secret] = link.split("#");
    const page = await visit(`${address}#${"0".repeat(secret.length)}`);
    await heading(page, "This link does not work");
    await page.goto(address);
    await page.getByText("the secret after its # is missing").waitFor();
    await page.goto(`${server().url}/?map=0123456789abcdef#${secret}`);
    await heading(page, "No such map");
  });

  it("can point at a place", async () => {
    const links = await server().createMap({ width: 200, height: 200 });
    const page = await open(links.edit, CLIPBOARD);
    await page.evaluate(() => grout.camera.centreOn({ x: 150.5 * 16, y: 20.5 * 16 }));
    await choose(page, "Untitled", "Copy a view link to this place");
    await page.getByText("Copied a view link").waitFor();
    const viewer = await open(await pasted(page));
    await statusIs(viewer, "View only");
    const box = await mapElement(viewer).boundingBox();
    expect(await cellOnScreen(viewer, 150, 20)).toEqual({
      x: box.x + box.width / 2,
      y: box.y + box.height / 2,
    });
  });

  it("to view give a phone the live map and nothing that edits", async () => {
    const { map, links } = await edit();
    const phone = await open(links.view, {
      viewport: { width: 375, height: 667 },
      hasTouch: true,
      isMobile: true,
    });
    expect((await mapElement(phone).boundingBox()).width).toBe(375);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect(await phone.getByRole("button", { name: /^(Share|Brush|Undo)/ }).count()).toBe(0);
    const { x, y } = await cellOnScreen(phone, 1, 1);
    await phone.touchscreen.tap(x, y);
    map.layers[0].paint([{ x: 0, y: 0 }], map.terrains[0]);
    await expect.poll(() =>
      phone.evaluate(() => [0, 1].map((at) => grout.map.layers[0].terrainAt(at, at)?.name))
    ).toEqual(["Grass", undefined]);
    await press(phone, "Side panel");
    await press(phone, "Hide for me");
    await drawn(phone);
    expect(await phone.evaluate(() => grout.display.hiddenLayers.value.size)).toBe(1);
    expect(await accessibilityFaults(phone)).toEqual([]);
  });
});
