// On maps of 4 filled layers: a stroke from the pointer to the pixels, and the tab's pauses and memory.
import { addMap } from "../../shared/sync/api.ts";
import { serverOf } from "../../shared/sync/link.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { drawn, launchChromium, newPage } from "../support/browser.ts";
import { filledWorld } from "../support/canvas/world.ts";
import { startServer } from "../support/server.ts";
import { withMap } from "./canvas-host.ts";
import { watchTasks } from "./editors.ts";
import { type Figure, percentile, under } from "./measure.ts";

const CELL = 32, COLUMNS = 30, ROWS = 6;

/** Drags back and forth, one new cell a move. */
async function stroke(page) {
  await page.evaluate(() => bench.timeStrokes());
  await page.mouse.move(496 - CELL, 364);
  await page.mouse.down();
  for (let nth = 0; nth < COLUMNS * ROWS; nth++) {
    const row = Math.floor(nth / COLUMNS),
      column = row % 2 ? COLUMNS - 1 - nth % COLUMNS : nth % COLUMNS;
    await page.mouse.move(496 + column * CELL, 364 + row * CELL);
    await page.waitForFunction((count) => bench.strokeTimes.length > count, nth, { polling: 5 });
  }
  await page.mouse.up();
  return await page.evaluate(() => bench.strokeTimes);
}

/** Megabytes that the tab's process holds. */
async function tabMemory(page, browser) {
  await page.requestGC();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "rss=", "-p", ids.join()] })
    .output();
  return Math.max(...new TextDecoder().decode(stdout).trim().split(/\s+/).map(Number)) / 1024;
}

/** The whole editor, opened from a server and zoomed until every cell has been on screen. */
async function visit(side: number): Promise<Figure[]> {
  const server = await startServer(), browser = await launchChromium(), errors: string[] = [];
  try {
    const access = { server: serverOf(server.url), secret: server.key };
    const { edit } = linksOf(await addMap(access, filledWorld({ side })), access.server);
    const page = await newPage(browser, errors, { viewport: { width: 1920, height: 1080 } });
    const figures: Figure[] = [], size = `${side}x${side}`;
    const notePause = async (doing: string) => {
      const value = await page.evaluate(() => [longestTask, longestTask = 0][0]);
      const what = `${doing} ${size}: longest task (0: under 50)`;
      figures.push(under(100, { what, value, unit: "ms" }));
    };
    page.setDefaultTimeout(120_000);
    await page.addInitScript(watchTasks);
    await page.goto(edit!);
    await drawn(page);
    await notePause("opening");
    for (const zoom of [0.03, 0.06, 0.125, 0.25, 0.5, 1]) {
      await page.evaluate((zoom) => {
        grout.camera.zoomTo(zoom);
        return new Promise(requestAnimationFrame);
      }, zoom);
      await drawn(page);
    }
    await notePause("zooming");
    const value = await tabMemory(page, browser);
    if (errors.length > 0) throw new Error(errors[0]);
    return [...figures, under(1024, { what: `the tab's memory with ${size}`, value, unit: "MB" })];
  } finally {
    await browser.close();
    await server.close();
  }
}

export default async function () {
  const figures: Figure[] = [];
  let small;
  for (const side of [64, 2048, 4096]) {
    await withMap({ side }, async (page) => {
      const times = await stroke(page), median = percentile(times, 50), size = `${side}x${side}`;
      figures.push(
        under(16, {
          what: `pointer to pixels on ${size}, p95`,
          value: percentile(times, 95),
          unit: "ms",
        }),
      );
      small ??= median;
      if (side > 64) {
        figures.push(
          under(1.2, { what: `median on ${size} against 64x64`, value: median / small, unit: "x" }),
        );
      }
    });
  }
  return [...figures, ...await visit(4096)];
}
