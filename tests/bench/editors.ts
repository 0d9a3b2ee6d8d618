// Two people in the real editor, and how long what one of them does holds up each browser.
import type { Page } from "playwright-core";
import { uploadMaps } from "../../shared/formats/upload.ts";
import type { WholeMap } from "../../shared/map/snapshot.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { drawn, launchChromium, newPage, statusIs } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { type Figure, time, under } from "./measure.ts";

const LONGEST_TASK_MS = 100;

/** The browser reports no task shorter than 50 ms, so 0 stands for less than that. */
export function watchTasks() {
  globalThis.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });
}

export async function runCommand(page: Page, title: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Command" }).fill(title);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Find a command" }).waitFor({ state: "detached" });
}

/** Differs after any edit by a writer: undoing a deletion moves no clock, but removes a key. */
function progressOf(writer: number) {
  const { doc } = grout.map, last = doc.store.clients.get(writer)?.at(-1);
  return `${last ? last.id.clock + last.length : 0} ${doc.getMap("objects").size}`;
}

async function settled(page: Page) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForFunction(() => !grout.toolbox.writing.value);
  await statusIs(page, "Saved");
  await drawn(page);
}

type Measure = (what: string, work: () => Promise<unknown>) => Promise<void>;

export interface Editors {
  /** The page of the one who acts, who has the server's key. */
  page: Page;
  /** Measures work that leaves the map as it is. */
  look: Measure;
  /** Measures work that changes the map, in the teammate's browser too. */
  edit: Measure;
}

/** Opens a map in two browsers. A time runs from the first input until all is saved and drawn. */
export async function inEditors(
  size: string,
  whole: WholeMap,
  use: (editors: Editors) => Promise<unknown>,
): Promise<Figure[]> {
  const server = await startServer(), browser = await launchChromium(), errors: string[] = [];
  try {
    const link = linksOf(await uploadMaps(server.access, [whole], ""), server.url).edit!;
    const pages = [await newPage(browser, errors), await newPage(browser, errors)];
    const [page, theirs] = pages, figures: Figure[] = [];
    await page.goto(server.home);
    for (const page of pages) {
      page.setDefaultTimeout(60_000);
      await page.addInitScript(watchTasks);
      await page.goto(link);
      await drawn(page);
    }
    const noteTask = async (what: string, page: Page, whose: string) => {
      const value = await page.evaluate(() => longestTask);
      const label = `${what}, ${size}: longest task in ${whose} browser (0: under 50)`;
      figures.push(under(LONGEST_TASK_MS, { what: label, value, unit: "ms" }));
    };
    const look: Measure = async (what, work) => {
      for (const page of pages) await page.evaluate(() => longestTask = 0);
      const value = await time(() => work().then(() => settled(page)));
      figures.push({ what: `${what}, ${size}`, value, unit: "ms" });
      await noteTask(what, page, "my");
    };
    const edit: Measure = async (what, work) => {
      const me = await page.evaluate(() => grout.map.doc.clientID);
      const before = await page.evaluate(progressOf, me);
      await look(what, async () => {
        await work();
        while (await page.evaluate(progressOf, me) === before) await page.waitForTimeout(20);
      });
      const after = await page.evaluate(progressOf, me);
      while (await theirs.evaluate(progressOf, me) !== after) await theirs.waitForTimeout(20);
      await settled(theirs);
      await noteTask(what, theirs, "a teammate's");
    };
    await use({ page, look, edit });
    if (errors.length > 0) throw new Error(errors[0]);
    return figures;
  } finally {
    await browser.close();
    await server.close();
  }
}
