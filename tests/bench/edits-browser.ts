// How long a large edit holds up the browser that makes it, and a teammate's.
import type { Page } from "playwright-core";
import { dragCells, drawn, launchChromium, newPage, statusIs } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { type Figure, under } from "./measure.ts";

const LONGEST_TASK_MS = 100;

/** The browser reports no task shorter than 50 ms, so 0 stands for less than that. */
export function watchTasks() {
  globalThis.longestTask = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTask = Math.max(longestTask, duration);
  }).observe({ type: "longtask" });
}

export async function pausesInBrowsers(side: number): Promise<Figure[]> {
  const server = await startServer(), browser = await launchChromium(), errors: string[] = [];
  try {
    const { edit } = await server.createMap({ width: side, height: side });
    const [mine, theirs] = [await newPage(browser, errors), await newPage(browser, errors)];
    for (const page of [mine, theirs]) {
      await page.goto(edit);
      await drawn(page);
      await page.evaluate(watchTasks);
    }
    const figures: Figure[] = [], { keyboard } = mine;
    const filledCorners = (page: Page) =>
      page.evaluate(
        (last) => [0, last].map((at) => +!!grout.map.layers[0].terrainAt(at, at)).join(""),
        side - 1,
      );
    const measure = async (what: string, corners: string, work: () => Promise<unknown>) => {
      for (const page of [mine, theirs]) await page.evaluate(() => longestTask = 0);
      await work();
      await mine.waitForFunction(() => !grout.toolbox.writing.value);
      await statusIs(mine, "Saved");
      for (const [page, whose] of [[mine, "my"], [theirs, "a teammate's"]] as const) {
        while (await filledCorners(page) !== corners) await page.waitForTimeout(20);
        await page.evaluate(() => new Promise(requestAnimationFrame));
        await drawn(page);
        const value = await page.evaluate(() => longestTask);
        const label = `${what}, ${side}x${side}: longest task in ${whose} browser (0: under 50)`;
        figures.push(under(LONGEST_TASK_MS, { what: label, value, unit: "ms" }));
      }
    };
    await keyboard.press("f");
    await measure("fill", "11", () => dragCells(mine, [50, 50]));
    await keyboard.press("r");
    await keyboard.press("ControlOrMeta+a");
    await measure("move", "01", () => dragCells(mine, [50, 50], [60, 60], [70, 70]));
    await measure("undo the move", "11", () => keyboard.press("ControlOrMeta+z"));
    await measure("undo the fill", "00", () => keyboard.press("ControlOrMeta+z"));
    if (errors.length > 0) throw new Error(errors[0]);
    return figures;
  } finally {
    await browser.close();
    await server.close();
  }
}
