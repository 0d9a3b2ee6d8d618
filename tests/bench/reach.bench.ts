// Each format and scripting call through each way that users reach it, on a usual map and on one with
// ten times its cells and objects. Time must grow no faster than the job.
import { join } from "node:path";
import { writeFiles } from "../../server/cli/disk.ts";
import { zip } from "../../shared/formats/archive.ts";
import { uploadMaps } from "../../shared/formats/upload.ts";
import { connect, newMap, readMap } from "../../shared/mod.ts";
import { linksOf } from "../../shared/sync/listing.ts";
import { ROOM } from "../shared/formats/gamemaker/project.ts";
import { drawn, launchChromium, newPage, press } from "../support/browser.ts";
import { seededRandom } from "../support/random.ts";
import { runGrout } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { watchTasks } from "./editors.ts";
import { engineFiles } from "./engine-files.ts";
import { type Figure, time, under } from "./measure.ts";

const SIZES = [{ side: 256, objects: 500 }, { side: 810, objects: 5000 }];
/** Ten times the job, with room for noise and for caches that the larger job outgrows. */
const MOST_GROWTH = 15;
/** By extension, each with its name in the Export dialog. */
const FORMATS = {
  grout: /^Grout/,
  tmx: /\.tmx/,
  tmj: /\.tmj/,
  tscn: /Godot/,
  map: /Blitz/,
  csv: /CSV/,
  png: /\.png/,
};
const WRITE_ONLY = ["tscn", "png"];

async function grout(...args) {
  const { code, err } = await runGrout(...args);
  if (code !== 0) throw new Error(err);
}

async function http(server, path, secret, body?) {
  const headers = { authorization: `Bearer ${secret}` };
  const answer = await fetch(`${server.url}/api/${path}`, {
    headers,
    body,
    method: body ? "POST" : "GET",
  });
  const bytes = await answer.bytes();
  if (!answer.ok) throw new Error(new TextDecoder().decode(bytes));
}

async function script({ side, objects }, note) {
  const map = newMap({ name: "Level", width: side, height: side }), next = seededRandom(side);
  const [ground] = map.layers, scenery = map.addLayer(), things = map.addLayer({ kind: "object" });
  const cells = Array.from(
    { length: side * side },
    (_, i) => ({ x: i % side, y: Math.floor(i / side) }),
  );
  const pools = cells.filter(({ x, y }) =>
    Math.sin(x / 7) + Math.cos(y / 5) + Math.sin((x + y) / 11) > 0.5
  );
  const [land, water] = map.terrains, tileset = map.tilesets.at(-1);
  await note("script: paint every cell in two calls", () => {
    ground.paint(cells, land);
    ground.paint(pools, water);
  });
  await note("script: paint a tenth of the cells, a call each", () => {
    for (const cell of cells) {
      if (next(10) === 0) scenery.paint([cell], { tileset, data: 1 + next(24) });
    }
  });
  await note(
    "script: tileAt on every cell",
    () => cells.forEach(({ x, y }) => ground.tileAt(x, y)),
  );
  await note("script: add the objects, a call each", () => {
    for (let i = 0; i < objects; i++) {
      things.addObject({
        type: "Coin",
        x: next(side * 16),
        y: next(side * 16),
        properties: { worth: i },
      });
    }
  });
  await note("script: move each object, a call each", () => {
    for (const { id, x } of things.objects) map.records.objects.update(id, { x: x + 1 });
  });
  return map;
}

async function withoutEditor(map, link, server, folder, note) {
  const { searchParams, hash } = new URL(link), width = map.settings.bounds.width;
  await note("script: connect", async () => (await connect(link)).close());
  for (const format of Object.keys(FORMATS)) {
    const name = `Level.${format}`,
      files = await note(`script: export ${format}`, () => map.export(name));
    await note(
      `HTTP: export ${format}`,
      () => http(server, `maps/${searchParams.get("map")}/export/${format}`, hash.slice(1)),
    );
    await note(
      `command: export ${format}`,
      () => grout("export", link, join(folder, "live", name)),
    );
    if (WRITE_ONLY.includes(format)) continue;
    writeFiles(join(folder, format), files);
    const archive = zip(
      new Map([...files].filter(([path]) => path === name || /\.(png|tsx)$/.test(path))),
    );
    await note(
      `script: read ${format}`,
      () => readMap(files, { width: format === "map" ? width + 1 : width }),
    );
    const flags = format === "map" ? ["--width", `${width + 1}`] : [];
    const out = join(folder, format, "out", "Level.grout");
    await note(
      `command: convert ${format}`,
      () => grout("convert", join(folder, format, name), out, ...flags),
    );
    await note(
      `HTTP: import ${format}`,
      () => http(server, `maps?file=level.zip&width=${flags[1] ?? width}`, server.key, archive),
    );
  }
}

async function fromEngines({ side }, server, folder, note) {
  for (const [format, path, files] of await engineFiles(side)) {
    writeFiles(join(folder, format), files);
    await note(`script: read ${format}`, () => readMap(files, { path }));
    await note(
      `command: convert ${format}`,
      () => grout("convert", join(folder, format, path), join(folder, `${format}.grout`)),
    );
    const archive = zip(files);
    await note(
      `HTTP: import ${format}`,
      () => http(server, "maps?file=level.zip", server.key, archive),
    );
  }
  await note(
    "command: patch a yy room",
    () => grout("convert", join(folder, "yy.grout"), join(folder, "yy", ROOM)),
  );
}

async function inEditor(link, browser, note) {
  const page = await newPage(browser, []);
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watchTasks);
  await note("editor: open", () => page.goto(link).then(() => drawn(page)));
  for (const [format, name] of Object.entries(FORMATS)) {
    await press(page, /^Export/);
    await note(`editor: export ${format}`, async () => {
      await page.getByRole("radio", { name }).check();
      await Promise.all([page.waitForEvent("download"), press(page.getByRole("dialog"), "Export")]);
    });
  }
  const longest = await page.evaluate(() => longestTask);
  await page.close();
  return longest;
}

export default async function (): Promise<Figure[]> {
  const server = await startServer(),
    browser = await launchChromium(),
    folder = await Deno.makeTempDir();
  const times = new Map<string, number[]>(), tasks = [];
  async function note(what, work) {
    let result;
    times.set(what, [...times.get(what) ?? [], await time(async () => result = await work())]);
    return result;
  }
  try {
    for (const size of SIZES) {
      const map = await script(size, note);
      const { edit } = linksOf(
        await uploadMaps(server.access, [await map.whole()], "Level"),
        server.url,
      );
      await withoutEditor(map, edit, server, join(folder, `${size.side}`), note);
      await fromEngines(size, server, join(folder, `${size.side}`), note);
      const what = `editor: longest task, ${size.side}x${size.side} (0: under 50)`;
      tasks.push(under(100, { what, value: await inEditor(edit, browser, note), unit: "ms" }));
    }
  } finally {
    await Promise.all([browser.close(), server.close(), Deno.remove(folder, { recursive: true })]);
  }
  const growth = [...times].map(([what, [small, large]]) =>
    under(MOST_GROWTH, {
      what: `${what}: ${Math.round(small)} ms, then ${Math.round(large)} ms`,
      value: large / small,
      unit: "x",
    })
  );
  return [...growth, ...tasks];
}
