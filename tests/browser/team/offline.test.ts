import { describe, expect, it } from "vitest";
import { readMap } from "../../../shared/mod.ts";
import { deleteForGood, moveToTrash, replaceLink } from "../../../shared/sync/api.ts";
import { linksOf } from "../../../shared/sync/listing.ts";
import { parseLink } from "../../../shared/sync/link.ts";
import {
  accessibilityFaults,
  cellOnScreen,
  dragCells,
  drawn,
  mapElement,
  press,
  statusIs,
} from "../../support/browser.ts";
import { paint, row, sheet } from "../../support/live.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

const goOffline = (page) => page.evaluate(() => grout.map.provider.disconnect());
const goOnline = (page) => page.evaluate(() => grout.map.provider.connect());
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();

const rowIn = (page) =>
  page.evaluate(() =>
    Array.from({ length: 8 }, (_, x) => grout.map.layers[0].terrainAt(x, 0) ? "#" : ".").join("")
  );

/** Whether closing the tab would bring up the browser's warning. */
const warns = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** The number of rows in each table of the browser's store. */
const stored = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((got) => request.onsuccess = () => got(request.result));
    if ((await indexedDB.databases()).length === 0) return {};
    const database = await done(indexedDB.open("grout")), counts = {};
    for (const name of database.objectStoreNames) {
      counts[name] = await done(database.transaction(name).objectStore(name).count());
    }
    database.close();
    return counts;
  });
const NOTHING = { copies: 0, log: 0, unsent: 0, images: 0 };

async function tabBeside(page, url?: string) {
  const tab = await page.context().newPage();
  if (url) await tab.goto(url);
  return tab;
}

async function closeOnceSafe(page) {
  await expect.poll(() => warns(page)).toBe(false);
  await page.close();
}

async function downloaded(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download my copy"),
  ]);
  return await readMap({ [file.suggestedFilename()]: await Deno.readFile(await file.path()) });
}

/** The pages are served, as by a proxy, but no socket reaches the server. Returns what ends that. */
async function cutSockets(page) {
  let isCut = true;
  await page.routeWebSocket(
    /api\/sync/,
    (socket) => isCut ? socket.close() : socket.connectToServer(),
  );
  return () => isCut = false;
}

describe.skipIf(lacks("chromium"))("the copy that a browser keeps", () => {
  const { edit, open, visit, join, server } = useWorkspace();
  const replaceEditLink = async (links) =>
    linksOf(await replaceLink(parseLink(links.owner), "edit"), server().url).edit;

  it("brings edits and images from a tab closed while the server was down", async () => {
    const { page, map, links } = await edit(), png = await sheet(77);
    const addSheet = (bytes) =>
      grout.map.addTileset(new Uint8Array(bytes), { name: "New", tileWidth: 16, tileHeight: 16 });
    await page.evaluate(addSheet, [...await sheet(1)]);
    await statusIs(page, "Saved");
    await server().kill();
    await statusIs(page, "Offline");
    await dragCells(page, [0, 0], [2, 0]);
    const { image } = await page.evaluate(addSheet, [...png]);
    await closeOnceSafe(page);
    await server().restart();
    paint(map, 7);
    await map.saved();

    const again = await tabBeside(page, links.edit);
    await expect.poll(() => row(map)).toBe("###....#");
    await statusIs(again, "Saved");
    expect(await rowIn(again)).toBe("###....#");
    expect(await (await join(links.view)).images.get(image.hash)).toEqual(png);
    await expect.poll(() => stored(again)).toMatchObject({ copies: 1, unsent: 0 });
  });

  it("opens the map while the server is out of reach", async () => {
    const { page, map, links } = await edit({}, (map) => paint(map, 7));
    await expect.poll(() => stored(page)).toMatchObject({ copies: 1 });
    const again = await tabBeside(page), reconnect = await cutSockets(again);
    await again.route("**/api/**", (route) => route.abort());
    await again.goto(links.edit);
    await drawn(again);
    await statusIs(again, "Offline");
    expect(await warns(again)).toBe(false);
    await dragCells(again, [0, 0]);
    expect([await rowIn(again), row(map)]).toEqual(["#......#", ".......#"]);
    await again.unroute("**/api/**");
    reconnect();
    await expect.poll(() => row(map)).toBe("#......#");
  });

  it("takes edits from several tabs, and any one of them delivers them all", async () => {
    const { page, map, links } = await edit(), other = await tabBeside(page, links.edit);
    await drawn(other);
    for (const [x, tab] of [page, other].entries()) {
      await goOffline(tab);
      await tab.bringToFront();
      await dragCells(tab, [2 * x, 0]);
    }
    await closeOnceSafe(page);
    await goOnline(other);
    await expect.poll(() => row(map)).toBe("#.#.....");
    await expect.poll(() => stored(other)).toMatchObject({ unsent: 0 });
  });

  it("does not grow with each visit", async () => {
    const { page } = await edit();
    for (let x = 0; x < 5; x++) await dragCells(page, [x, 0]);
    await statusIs(page, "Saved");
    await expect.poll(async () => (await stored(page)).log).toBeGreaterThan(2);
    await page.reload();
    await expect.poll(() => stored(page)).toMatchObject({ copies: 1, log: 1, unsent: 0 });
  });

  it("is not made for a viewer, nor shown to one", async () => {
    const { page, links } = await edit(), viewer = await open(links.view);
    await goOffline(page);
    await dragCells(page, [0, 0]);
    await closeOnceSafe(page);
    const tab = await tabBeside(page, links.view);
    await statusIs(tab, "View only");
    expect(await rowIn(tab)).toBe("........");
    expect(await stored(tab)).toMatchObject({ unsent: 1 });
    await viewer.getByRole("link", { name: "All maps" }).click();
    await expect.poll(() => stored(viewer)).toEqual(NOTHING);
  });

  it("goes with a replaced link if nothing is unsent", async () => {
    const { page, links } = await edit();
    await expect.poll(() => stored(page)).toMatchObject({ copies: 1 });
    await replaceEditLink(links);
    await heading(page, "This link does not work");
    await expect.poll(() => stored(page)).toEqual(NOTHING);
    expect(await page.getByRole("button", { name: "Download my copy" }).count()).toBe(0);
  });

  it("starts again in a tab whose link still works, after another's was replaced", async () => {
    const { page, map, links } = await edit(), owner = await tabBeside(page, links.owner);
    await drawn(owner);
    await dragCells(owner, [7, 0]);
    await expect.poll(() => row(map)).toBe(".......#");
    await expect.poll(() => stored(page)).toMatchObject({ copies: 1, unsent: 0 });
    await replaceEditLink(links);
    await heading(page, "This link does not work");
    await goOffline(owner);
    await dragCells(owner, [0, 0]);
    await closeOnceSafe(owner);
    await page.getByRole("link", { name: "Go to my maps" }).click();
    expect(row(await downloaded(page))).toBe("#......#");
  });

  it("keeps edits that a replaced link cannot send, and merges them through the new one", async () => {
    const { page, links } = await edit();
    await goOffline(page);
    await dragCells(page, [0, 0], [2, 0]);
    await closeOnceSafe(page);
    const newLink = await replaceEditLink(links);

    const old = await tabBeside(page, links.edit);
    await heading(old, "This link does not work");
    const copy = await downloaded(old);
    expect(row(copy)).toBe("###.....");
    expect((await copy.whole()).images.size).toBeGreaterThan(0);
    expect(await accessibilityFaults(old)).toEqual([]);
    await closeOnceSafe(old);

    const offline = await tabBeside(page);
    await cutSockets(offline);
    await offline.goto(links.edit);
    await heading(offline, "The map cannot be opened");
    expect(await mapElement(offline).count()).toBe(0);

    const map = await join(links.view);
    expect(row(map)).toBe("........");
    await tabBeside(page, newLink);
    await expect.poll(() => row(map)).toBe("###.....");
  });

  it("keeps a stroke as far as it got when the link is replaced during it", async () => {
    const { page, links } = await edit(), map = await join(links.view);
    const [from, to] = [await cellOnScreen(page, 0, 0), await cellOnScreen(page, 3, 0)];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await expect.poll(() => row(map)).toBe("#.......");
    await goOffline(page);
    await page.mouse.move(to.x, to.y);
    const newLink = await replaceEditLink(links);
    await goOnline(page);
    await heading(page, "This link does not work");
    await page.mouse.up();
    expect([row(await downloaded(page)), row(map)]).toEqual(["####....", "#......."]);
    await page.goto(newLink);
    await expect.poll(() => row(map)).toBe("####....");
  });

  it("of a deleted map waits on the home page until it is discarded", async () => {
    const { page, links } = await edit({ name: "<i>Cave</i>" });
    await goOffline(page);
    await dragCells(page, [1, 0]);
    await moveToTrash(parseLink(links.owner));
    await goOnline(page);
    await heading(page, "This map was deleted");
    await deleteForGood(parseLink(links.owner));
    await closeOnceSafe(page);

    const home = await tabBeside(page, server().url);
    await home.getByText("<i>Cave</i> has edits that are only in this browser").waitFor();
    expect(row(await downloaded(home))).toBe(".#......");
    expect(await accessibilityFaults(home)).toEqual([]);
    await press(home, "Discard…");
    await press(home, "Discard");
    await expect.poll(() => stored(home)).toEqual(NOTHING);
  });

  it("says so when the store is full, warns on closing, and catches up when there is room", async () => {
    const links = await server().createMap({ width: 8, height: 4 }), map = await join(links.view);
    const page = await visit(`${server().url}/health`);
    const devtools = await page.context().newCDPSession(page);
    const setQuota = (quotaSize?: number) =>
      devtools.send("Storage.overrideQuotaForOrigin", { origin: server().url, quotaSize });
    const warning = page.getByText("This browser cannot store your edits");
    await setQuota(1000);
    await page.goto(links.edit);
    await drawn(page);
    await dragCells(page, [0, 0]);
    await statusIs(page, "Saved");
    expect([await warns(page), await warning.count()]).toEqual([false, 0]);
    await goOffline(page);
    await dragCells(page, [2, 0]);
    await warning.waitFor();
    expect(await warns(page)).toBe(true);
    await setQuota();
    await warning.waitFor({ state: "detached" });
    await closeOnceSafe(page);
    await tabBeside(page, links.edit);
    await expect.poll(() => row(map)).toBe("#.#.....");
  });

  it("is done without where a later release has taken over the store", async () => {
    const { page, links } = await edit();
    await page.evaluate(() =>
      new Promise((opened) => indexedDB.open("grout", 99).onsuccess = () => opened(true))
    );
    await page.reload();
    await drawn(page);
    await goOffline(page);
    await dragCells(page, [0, 0]);
    await page.getByText("This browser cannot store your edits").waitFor();
    await replaceEditLink(links);
    await goOnline(page);
    await page.getByText("download them before you close this tab").waitFor();
    expect(await warns(page)).toBe(true);
    expect(row(await downloaded(page))).toBe("#.......");
    await press(page, "Discard my edits…");
    await press(page, "Discard");
    await expect.poll(() => warns(page)).toBe(false);
  });
});
