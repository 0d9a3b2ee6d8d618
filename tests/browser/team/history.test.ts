import { describe, expect, it } from "vitest";
import { readMap } from "../../../shared/mod.ts";
import { addVersion, listVersions, readVersion } from "../../../shared/sync/api.ts";
import {
  accessibilityFaults,
  cellOnScreen,
  choose,
  dragCells,
  drawn,
  enter,
  mapElement,
  press,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { cellsOf, draw, picture } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

/** Grass along the top row in the version "Thursday", and then water over the left half. */
async function floodAfterThursday(map) {
  const [grass, water] = map.terrains;
  map.setPresence({ name: MARKUP });
  map.layers[0].paint(cellsOf("########"), grass);
  await map.saved();
  await addVersion(map.link, "Thursday");
  map.layers[0].paint(cellsOf("####\n####"), water);
}

async function preview(page, name = "Thursday") {
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("tabpanel").getByText(name, { exact: true }).click();
  await page.getByRole("region", { name: "Earlier version" }).waitFor();
}

async function colourAt(page, column, row) {
  const { x, y } = await cellOnScreen(page, column, row);
  return await mapElement(page).locator("canvas").evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data.join();
  }, [x, y]);
}

const shows = (map, drawing) => expect.poll(() => draw(map)).toBe(picture(drawing));

describe.skipIf(lacks("chromium"))("history", () => {
  const { edit, open, join, server } = useWorkspace();

  it("lists versions with who contributed, and names them", async () => {
    const { page, map } = await edit({}, floodAfterThursday), panel = page.getByRole("tabpanel");
    await page.getByRole("tab", { name: "History" }).click();
    await panel.getByRole("button", { name: /Thursday/ }).getByText(MARKUP).waitFor();
    await press(panel, "Save a named version…");
    await enter(page.getByRole("dialog"), "Name", "<b>Friday</b>");
    await press(page, "Save");
    await panel.getByText("<b>Friday</b>").waitFor();
    await panel.getByRole("button", { name: "Version menu" }).last().click();
    await page.getByRole("menuitem", { name: "Name this version…" }).click();
    await enter(page.getByRole("dialog"), "Name", "Blank");
    await press(page, "Save");
    await panel.getByText("Blank").waitFor();
    const names = (await listVersions(map.link)).map(({ name }) => name).filter(Boolean);
    expect(names).toEqual(["<b>Friday</b>", "Thursday", "Blank"]);
    expect(await page.locator("aside img, aside b").count()).toBe(0);
  });

  it("previews a version for me alone, with the changed cells highlighted", async () => {
    const { page, map } = await edit({}, floodAfterThursday), before = draw(map);
    await preview(page);
    await page.getByText("Differs from the current map in 8 cells").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await dragCells(page, [6, 3]);
    await drawn(page);
    const [changed, same] = [await colourAt(page, 1, 1), await colourAt(page, 6, 1)];
    map.layers[0].paint([{ x: 7, y: 3 }], map.terrains[0]);
    await page.getByText("Differs from the current map in 9 cells").waitFor();
    map.undo();
    await choose(page, "What to highlight", "Highlight nothing");
    await expect.poll(() => colourAt(page, 1, 1)).not.toBe(changed);
    expect(await colourAt(page, 6, 1)).toBe(same);
    await choose(page, "What to highlight", "Highlight what changed since the version before");
    await page.getByText("Differs from the version before in 8 cells").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("region", { name: "Earlier version" }).waitFor({ state: "detached" });
    expect(draw(map)).toBe(before);
  });

  it("restores while a teammate paints, discards no version, and undoes", async () => {
    const { page, map, links } = await edit({}, floodAfterThursday), bo = await open(links.edit);
    const at = async (x, y) => Object.values(await cellOnScreen(bo, x, y));
    await preview(page);
    await bo.mouse.move(...await at(0, 3));
    await bo.mouse.down();
    await bo.mouse.move(...await at(2, 3));
    await page.getByText("in 11 cells").waitFor();
    const earlier = await listVersions(map.link);
    await choose(page, "Restore…", "The whole map");
    await bo.waitForFunction(() => !grout.map.layers[0].terrainAt(0, 1));
    await bo.mouse.move(...await at(3, 2));
    await bo.mouse.move(...await at(6, 2));
    await bo.mouse.up();
    await expect.poll(() => draw(map).split("\n")[2]).toMatch(/^\.\..GGGG\.$/);
    expect(draw(map)).toMatch(/^GGGGGGGG\n\.{8}\n.*\n\.\./);

    await page.getByText("Before restoring").waitFor();
    const [safety, ...rest] = await listVersions(map.link);
    expect(rest).toEqual(earlier);
    expect((await readVersion(map.link, safety.id)).cells).not.toEqual(map.snapshot().cells);
    await page.keyboard.press("ControlOrMeta+z");
    await expect.poll(() => draw(map)).toMatch(/^WWWWGGGG\nWWWW\.{4}\n\.\..GGGG\.\nGGG/);
  });

  it("restores just the selected area", async () => {
    const { page, map } = await edit({}, floodAfterThursday);
    await preview(page);
    await choose(page, "Restore…", "Select an area…");
    await dragCells(page, [5, 2], [2, 0]);
    await choose(page, "Restore…", "The selected area");
    await shows(
      map,
      `WWGGGGGG
       WW......
       ........
       ........`,
    );
  });

  it("lets a viewer look and export, but not restore", async () => {
    const { links } = await edit({}, floodAfterThursday), page = await open(links.view);
    await press(page, "Side panel");
    await preview(page);
    expect(await page.getByRole("button", { name: /Restore|Save a/ }).count()).toBe(0);
    await choose(page, "More", "Export…");
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("dialog").locator("button[type=submit]").click(),
    ]);
    const copy = await readMap({
      [file.suggestedFilename()]: await Deno.readFile(await file.path()),
    });
    expect(draw(copy)).toMatch(/^GGGGGGGG\n\.{8}/);
  });

  it("copies a version to a new map, and lets no secret into a log, a path or a Referer", async () => {
    const { page, links } = await edit({}, floodAfterThursday), sent: string[] = [];
    page.on(
      "request",
      (request) => sent.push(request.url().split("#")[0], request.headers().referer),
    );
    page.on("websocket", (socket) => sent.push(socket.url()));
    page.on("console", (message) => sent.push(message.text()));
    await page.goto(server().home);
    await page.goto(links.edit);
    await preview(page);
    await choose(page, "More", "Copy to a new map…");
    await press(page, "Copy");
    await page.getByRole("button", { name: "Test (Thursday)" }).waitFor();
    expect(draw(await join(page.url()))).toMatch(/^GGGGGGGG\n\.{8}/);

    const secrets = [page.url(), ...Object.values(links)].map((link) => link.split("#")[1]);
    const seen = sent.join("\n") + server().log;
    expect(seen).toContain("/copies");
    expect([server().key, ...secrets].filter((secret) => seen.includes(secret))).toEqual([]);
  });
});
