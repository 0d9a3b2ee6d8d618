import { describe, expect, it } from "vitest";
import { listAll } from "../../../shared/sync/api.ts";
import {
  accessibilityFaults,
  choose,
  dragCells,
  drawn,
  enter,
  press,
  statusIs,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

const card = (page, name) => page.getByRole("listitem").filter({ hasText: name });
const names = (page) => page.getByRole("listitem").getByRole("heading").allInnerTexts();

describe.skipIf(lacks("chromium"))("the home page", () => {
  const { visit, open, join, server } = useWorkspace();

  it("has a newcomer painting in the sample after one click", async () => {
    const page = await visit(server().home);
    await card(page, "Willow Brook").locator("canvas[data-drawn]").waitFor();
    expect(page.url()).not.toContain(server().key);
    expect(await accessibilityFaults(page)).toEqual([]);
    await card(page, "Willow Brook").click();
    await drawn(page);
    await dragCells(page, [1, 8], [30, 8]);
    await statusIs(page, "Saved");
    expect(await page.evaluate(() => grout.map.history.canUndo)).toBe(true);
    // What the address bar shows gets passed on, so it is not the owner's link.
    expect((await join(page.url())).role).toBe("edit");
    await press(page, "Share");
    await page.getByRole("textbox", { name: "Owner link" }).waitFor();
  });

  it.each([
    [/One screen/, { bounds: { width: 20, height: 15 }, tileWidth: 32, tileHeight: 32 }],
    [/^Isometric 32/, { orientation: "isometric", tileWidth: 32, tileHeight: 16 }],
    [/^Infinite/, { bounds: null }],
  ])("makes a map from the preset %s", async (preset, settings) => {
    const page = await visit(server().home);
    await press(page, "New map");
    await enter(page, "Name", "Cave");
    await press(page, preset);
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, "Create");
    await drawn(page);
    expect((await join(page.url())).settings).toMatchObject({ name: "Cave", ...settings });
  });

  it("says why a map is too large, and keeps the dialog", async () => {
    const page = await visit(server().home);
    await press(page, "New map");
    await enter(page, "Cells width", 60000);
    await enter(page, "Cells height", 60000);
    await press(page, "Create");
    await page.getByRole("dialog").getByRole("alert").getByText(/holds at most/).waitFor();
  });

  it("searches, shows who is there, and shows markup as text", async () => {
    const name = '<img src=x onerror="alert(1)"> lair';
    const map = await join((await server().createMap({ name })).edit);
    map.setPresence({ name: "<i>Bo</i>", colour: "#1f6fd6" });
    const page = await visit(server().home);
    await page.getByRole("searchbox").fill("LAIR");
    await expect.poll(() => names(page)).toEqual([name]);
    await card(page, "lair").getByRole("img", { name: "<i>Bo</i>" }).waitFor();
    await card(page, "lair").getByText("Changed just now").waitFor();
  });

  it("renames, duplicates, moves to the trash, restores and deletes", async () => {
    const guest = await open((await server().createMap({ name: "Old" })).edit),
      page = await visit(server().home);
    await page.getByRole("searchbox").fill("old");
    await choose(page, "Actions for Old", "Rename…");
    await page.keyboard.type("Older\n");
    await guest.getByRole("heading", { name: "Older" }).waitFor();
    await choose(page, "Actions for Older", "Duplicate");
    await card(page, "Older copy").waitFor();
    for (const name of ["Older", "Older copy"]) {
      await choose(page, `Actions for ${name}`, "Move to the trash");
    }
    await guest.getByRole("heading", { name: "This map was deleted" }).waitFor();
    await expect.poll(() => names(page)).toEqual([]);

    await press(page, "Trash");
    await choose(page, "Actions for Older", "Restore");
    await choose(page, "Actions for Older copy", "Delete for good…");
    await press(page, "Delete");
    await expect.poll(async () =>
      (await listAll(server().access)).filter(({ name }) => name.startsWith("Old"))
    ).toMatchObject([{ name: "Older", trashed: null }]);
  });

  it("shows someone without the key only what they have opened, until they enter it", async () => {
    const page = await open((await server().createMap({ name: "Lent" })).view);
    await page.getByRole("link", { name: "All maps" }).click();
    await expect.poll(() => names(page)).toEqual(["Lent"]);
    expect(await page.getByRole("button", { name: "New map" }).count()).toBe(0);
    await press(page, "Enter the server's key");
    await page.keyboard.type("wrong\n");
    await page.getByRole("alert").getByText(/key/).waitFor();
    await page.getByLabel("Key", { exact: true }).fill(server().home);
    await press(page, "Use it");
    await card(page, "Willow Brook").waitFor();
  });

  it("makes more cards as the list is scrolled", async () => {
    for (let nth = 0; nth < 90; nth++) {
      await server().createMap({ name: `Room ${nth}`, width: 2, height: 2 });
    }
    const page = await visit(server().home);
    await page.getByRole("searchbox").fill("Room");
    await card(page, "Room 89").waitFor();
    expect((await names(page)).length).toBeLessThan(90);
    await expect.poll(async () => (await page.mouse.wheel(0, 5000), (await names(page)).length))
      .toBe(90);
  });
});
