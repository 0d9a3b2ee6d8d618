// A stroke from the pointer to the pixels, and the tab's memory, on maps of 4 filled layers.
import { withMap } from "./canvas-host.ts";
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

/** Megabytes that the tab's process holds, once every cell has been on screen at several zooms. */
async function tabMemory(page, browser) {
  await page.evaluate(async () => {
    for (const zoom of [0.015, 0.03, 0.06, 0.125, 0.25, 0.5, 1]) {
      editor.camera.zoomTo(zoom);
      await grout.drawn();
    }
  });
  await page.requestGC();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const { stdout } = await new Deno.Command("ps", { args: ["-o", "rss=", "-p", ids.join()] })
    .output();
  return Math.max(...new TextDecoder().decode(stdout).trim().split(/\s+/).map(Number)) / 1024;
}

export default async function () {
  const figures: Figure[] = [];
  let small;
  for (const side of [64, 2048, 4096]) {
    await withMap({ side }, async (page, browser) => {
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
      if (side < 4096) return;
      const value = await tabMemory(page, browser);
      figures.push(under(1024, { what: `the tab's memory with ${size}`, value, unit: "MB" }));
    });
  }
  return figures;
}
