// Panning and zooming 1024x1024 with 4 filled layers and 5,000 objects, while 20 others paint.
import { fileURLToPath } from "node:url";
import { withMap } from "./canvas-host.ts";
import { atLeast, type Figure, percentile, under } from "./measure.ts";

const ZOOMS = [32, 8, 2, 1.37, 1, 0.5, 0.25, 0.125, 0.06, 0.03];
const PEER_ZOOMS = [1, 0.25];
const PHASER = new URL("../../node_modules/phaser/dist/phaser.min.js", import.meta.url);
const seconds = 3;

export default async function () {
  const figures: Figure[] = [];
  for (const orientation of ["orthogonal", "isometric"]) {
    const world = { side: 1024, objects: 5000, orientation }, ours = new Map<number, number>();
    await withMap(world, async (page) => {
      // Setting up the map and the painters leaves garbage that is none of the editor's.
      await page.evaluate(() => bench.pan({ zoom: 4, seconds: 0.5 }));
      await page.requestGC();
      let slowestFill = 0, unfinished = 0;
      for (const zoom of ZOOMS) {
        const run = await page.evaluate((options) => bench.pan(options), { zoom, seconds });
        const value = percentile(run.times, 95);
        figures.push(
          under(16, { what: `${orientation}, zoom ${zoom}: p95 frame`, value, unit: "ms" }),
        );
        ours.set(zoom, value);
        slowestFill = Math.max(slowestFill, run.fill);
        unfinished = Math.max(unfinished, run.unfinished);
      }
      const { times } = await page.evaluate(() => bench.pan({ zoom: 8, to: 0.03, seconds: 5 }));
      figures.push(
        under(16, {
          what: `${orientation}, zooming 800% to 3% and back: p95 frame`,
          value: percentile(times, 95),
          unit: "ms",
        }),
        {
          what: `${orientation}: slowest jump to another zoom, until fully drawn`,
          value: slowestFill,
          unit: "ms",
        },
        {
          what: `${orientation}: frames not fully drawn while panning, at the worst zoom`,
          value: unfinished * 100,
          unit: "%",
        },
      );
    });
    for (const peer of ["a drawImage per tile", "Phaser", "Phaser's WebGL layer"]) {
      const isWebGl = peer.includes("WebGL");
      if (isWebGl && orientation !== "orthogonal") continue;
      await withMap(world, async (page) => {
        await page.addScriptTag({ path: fileURLToPath(PHASER) });
        for (const zoom of PEER_ZOOMS) {
          const times = await page.evaluate((options) => bench.peerPan(options), {
            peer,
            zoom,
            seconds,
          });
          const what = `${orientation}, zoom ${zoom}: ${peer}`, value = percentile(times, 95);
          const ratio = {
            what: `${what} against Grout`,
            value: value / ours.get(zoom)!,
            unit: "x",
          };
          figures.push(
            { what: `${what}, p95 frame`, value, unit: "ms" },
            zoom < 1 ? atLeast(10, ratio) : ratio,
          );
        }
      }, isWebGl ? ["--enable-unsafe-swiftshader"] : []);
    }
  }
  return figures;
}
