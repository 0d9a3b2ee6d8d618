// The history in Chromium: a list of 500 versions, and looking at and restoring a large map.
import { connect } from "../../shared/mod.ts";
import { terrainCell } from "../../shared/map/cells/cell.ts";
import { Region } from "../../shared/map/cells/region.ts";
import { addVersion } from "../../shared/sync/api.ts";
import { choose, drawn, launchChromium, newPage, statusIs } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { watchTasks } from "./editors.ts";
import { type Figure, percentile, time, under } from "./measure.ts";

const VERSIONS = 500, RUNS = 5;

/** From the click on the tab until the first frame with versions in it has been drawn. */
function timeOpening() {
  const start = performance.now();
  [...document.querySelectorAll("[role=tab]")].find((tab) => tab.textContent === "History").click();
  return new Promise((resolve) => {
    const look = () => {
      if (!document.querySelector(".version")) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now() - start));
    };
    look();
  });
}

async function longList(server, open): Promise<Figure> {
  const { edit } = await server.createMap(), map = await connect(edit), times = [];
  for (let nth = 1; nth < VERSIONS; nth++) {
    map.setPresence({ name: `Painter ${nth % 7}` });
    map.layers[0].paint([{ x: nth % 25, y: Math.floor(nth / 25) }], map.terrains[0]);
    await map.saved();
    await addVersion(map.link, `Draft ${nth}`);
  }
  map.close();
  for (let run = 0; run < RUNS; run++) {
    const page = await open(edit);
    times.push(await page.evaluate(timeOpening));
    await page.context().close();
  }
  const what = `open a history of ${VERSIONS} versions, nothing cached`;
  return under(300, { what, value: percentile(times, 50), unit: "ms" });
}

async function largeMap(server, open, side: number): Promise<Figure[]> {
  const { edit } = await server.createMap({ width: side, height: side }), map = await connect(edit);
  const everywhere = Region.ofRect(map.settings.bounds), figures: Figure[] = [];
  for (const { id, name } of map.terrains.slice(0, 2)) {
    map.writeCells(map.layers[0].id, "tiles", everywhere.filledWith(terrainCell(id)));
    await map.saved();
    await addVersion(map.link, `All ${name}`);
  }
  map.close();
  const page = await open(edit);
  await page.getByRole("tab", { name: "History" }).click();
  await page.evaluate(watchTasks);
  const measure = async (step: string, work: () => Promise<unknown>) => {
    await page.evaluate(() => longestTask = 0);
    const what = `${step}, ${side}x${side} all changed`, taken = await time(work);
    const value = await page.evaluate(() => longestTask);
    figures.push(
      { what, value: taken, unit: "ms" },
      under(100, { what: `${what}: longest task (0: under 50)`, value, unit: "ms" }),
    );
  };
  await measure("preview a version", async () => {
    await page.getByText("All Grass").click();
    await page.getByText("Differs from the current map").waitFor();
    await drawn(page);
  });
  await measure("restore it", async () => {
    await choose(page, "Restore…", "The whole map");
    await page.waitForFunction(() => !grout.toolbox.writing.value);
    await statusIs(page, "Saved");
  });
  await page.context().close();
  return figures;
}

export default async function (): Promise<Figure[]> {
  const server = await startServer(), browser = await launchChromium(), errors: string[] = [];
  async function open(link: string) {
    const page = await newPage(browser, errors);
    page.setDefaultTimeout(120_000);
    await page.goto(link);
    await drawn(page);
    return page;
  }
  try {
    const figures = [await longList(server, open)];
    for (const side of [1024, 4096]) figures.push(...await largeMap(server, open, side));
    if (errors.length > 0) throw new Error(errors[0]);
    return figures;
  } finally {
    await browser.close();
    await server.close();
  }
}
