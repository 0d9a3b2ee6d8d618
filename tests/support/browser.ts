// Drives the real pages in Chromium.
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { inherited } from "../../shared/map/layer-tree.ts";
import { projectionOf } from "../../shared/picture/projection.ts";
import { findProgram } from "./programs.ts";

export function launchChromium(args: string[] = []) {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", ...args],
  });
}

/** A page in a profile of its own, as another person has. What goes wrong in it is put in `errors`. */
export async function newPage(
  browser: Browser,
  errors: string[],
  options: BrowserContextOptions = {},
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    // The browser reports each refused or failed request, which the page itself deals with.
    const isNetwork = /^(Failed to load resource|WebSocket connection to)/.test(message.text());
    if (message.type() === "error" && !isNetwork) errors.push(message.text());
  });
  const page = await context.newPage();
  // Playwright starts to intercept choosers only once someone listens, which can be too late.
  return page.on("filechooser", () => {});
}

/**
 * Call once in a suite. After each test its pages are closed, and it fails if any of them threw or
 * logged an error.
 */
export function useBrowser(args: string[] = []) {
  let browser: Promise<Browser> | undefined;
  const errors: string[] = [];
  afterEach(async () => {
    for (const context of (await browser)?.contexts() ?? []) await context.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => await (await browser)?.close());

  async function visit(url: string, options?: BrowserContextOptions) {
    const page = await newPage(await (browser ??= launchChromium(args)), errors, options);
    await page.goto(url);
    return page;
  }

  /** Visits a map's link, and waits until the map is drawn. */
  async function open(link: string, options?: BrowserContextOptions) {
    const page = await visit(link, options);
    await drawn(page);
    return page;
  }

  return { visit, open };
}

export function mapElement(page: Page) {
  return page.getByRole("application", { name: "Map" });
}

export async function drawn(page: Page) {
  await mapElement(page).locator("canvas:not([data-drawing])").first().waitFor();
}

/** Where a place in the active layer's cells is in the window. A cell's centre is x + 0.5, y + 0.5. */
export async function placeOnScreen(page: Page, x: number, y: number) {
  const { settings, layers, layer } = await page.evaluate(() => {
    const { settings, layers } = grout.map.view;
    return { settings, layers, layer: grout.activeLayer.value };
  });
  const { offsetX, offsetY } = inherited(layers, layer);
  const place = projectionOf({ settings }, layer).fromCells(x, y);
  const picture = { x: place.x + offsetX, y: place.y + offsetY };
  const screen = await page.evaluate((picture) => grout.camera.toScreen(picture), picture);
  const box = await mapElement(page).boundingBox();
  return { x: box.x + screen.x, y: box.y + screen.y };
}

export function cellOnScreen(page: Page, x: number, y: number) {
  return placeOnScreen(page, x + 0.5, y + 0.5);
}

/** Presses the mouse on the first cell, moves through the rest, and lets go. One cell is a click. */
export async function dragCells(page: Page, ...cells: [x: number, y: number][]) {
  for (const [at, cell] of cells.entries()) {
    const { x, y } = await cellOnScreen(page, ...cell);
    await page.mouse.move(x, y);
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function statusIs(page: Page, status: "Saved" | "Saving…" | "Offline" | "View only") {
  await page.getByRole("status", { name: "Connection" }).getByText(status, { exact: true })
    .waitFor();
}

/** Types into a labelled field, and commits it. */
export async function enter(within: Pick<Page, "getByRole">, label: string, text: string | number) {
  const field = within.getByRole("textbox", { name: label, exact: true });
  await field.fill(String(text));
  await field.blur();
}

export function press(within: Pick<Page, "getByRole">, button: string | RegExp) {
  return within.getByRole("button", { name: button, exact: true }).click();
}

export function openTab(page: Page, name: string) {
  return page.getByRole("tab", { name, exact: true }).click();
}

/** Presses a button that opens a menu, and chooses from that. */
export async function choose(page: Page, button: string, item: string | RegExp) {
  await press(page, button);
  await page.getByRole("menu").getByText(item, { exact: true }).click();
}

/** The serious and critical violations that axe-core finds, in the light theme and in the dark. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(axe.source);
  const faults: string[] = [];
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ resultTypes: ["violations"] })
    );
    for (const { id, impact, nodes } of violations) {
      if (impact !== "serious" && impact !== "critical") continue;
      faults.push(
        ...nodes.map(({ html, failureSummary }) =>
          `${colorScheme} ${id}: ${html} ${failureSummary}`
        ),
      );
    }
  }
  return faults;
}
