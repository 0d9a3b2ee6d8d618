// The functions given to `evaluate` run in the page, where support/canvas/page.ts defines these.
/* global grout, editor, map */
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/browser.ts";
import { bundled, hostPage } from "../support/canvas/host.ts";
import { lacks } from "../support/programs.ts";

describe.skipIf(lacks("chromium"))("the canvas", () => {
  let browser, script, hosted;
  beforeAll(async () => {
    script = await bundled(new URL("../support/canvas/page.ts", import.meta.url));
    browser = await launchChromium();
  });
  afterEach(async () => {
    await hosted.page.close();
    expect(hosted.errors).toEqual([]);
  });
  afterAll(() => browser.close());

  const open = async (options) => (hosted = await hostPage(browser, script, options)).page;

  const views = ["orthogonal", "isometric", "hexagonal"]
    .flatMap((orientation) => [2, 0.3, 0.04].map((zoom) => [orientation, zoom]));
  test.each(views)("%s at zoom %f: edits drawn bit by bit equal a fresh start", async (...view) => {
    const page = await open();
    const { changed, wrong } = await page.evaluate(async ([orientation, zoom]) => {
      const { camera, display } = grout.open(
        grout.filledWorld({ side: 64, orientation, objects: 40 }),
      );
      camera.zoomTo(zoom);
      display.shownBits.value = 1 << 19;
      const first = await grout.shot(), next = grout.seededRandom(5);
      const patch = () =>
        grout.Region.ofRect({
          x: 20 + next(20),
          y: 20 + next(20),
          width: 1 + next(6),
          height: 1 + next(3),
        });
      const tile = { tileset: map.tilesets.at(-1), data: 2 };
      const edits = [
        (layer) => layer.paint(patch(), map.terrains[next(5)] ?? tile),
        (layer) => layer.paint(patch(), null),
        () => map.layers[0].paintBits(patch(), 1 << 19, true),
        () => map.undo(),
        () =>
          map.records.objects.update(100 + next(40), { x: 400 + next(200), rotation: next(360) }),
        ({ id }) => {
          const cell = { source: (map.terrains[1] ?? tile.tileset).id, data: 0, flags: 0 };
          display.preview.value = [{ layer: id, plane: "tiles", patch: patch().filledWith(cell) }];
        },
        () =>
          display.previewRecords.value = {
            objects: [{ ...map.view.objects[4], x: 400 + next(200), y: 500 }],
          },
        // Panes go out of sight, and are edited there.
        () => camera.panBy(next(2) ? 500 : -500, 0),
      ];
      const home = camera.view.value;
      for (let step = 0; step < 80; step++) {
        edits[next(edits.length)](map.layers[next(4)]);
        if (step % 3 === 0) await grout.nextFrame();
        if (step % 10 === 9) camera.moveTo(home);
      }
      const edited = [await grout.shot(), await grout.shot("aside canvas")];
      // The tools clear their previews for a new canvas.
      const previews = [display.preview.value, display.previewRecords.value];
      grout.show(editor);
      await Promise.resolve();
      [display.preview.value, display.previewRecords.value] = previews;
      const fresh = [await grout.shot(), await grout.shot("aside canvas")];
      return {
        changed: grout.differences(first, edited[0]),
        wrong: edited.map((shot, nth) => grout.differences(shot, fresh[nth])),
      };
    }, view);
    expect(changed).toBeGreaterThan(20);
    expect(wrong).toEqual([0, 0]);
  });

  test.each([0, 1])("sample map %i looks as its PNG does", async (sample) => {
    const page = await open({ viewport: { width: 1500, height: 1000 } });
    // The line round the bounds is no part of the picture.
    await page.addStyleTag({ content: "main canvas { color: transparent !important }" });
    const { wrong, colours } = await page.evaluate(async (sample) => {
      const { camera, display } = grout.open(grout.sampleMaps()[sample]);
      map.updateSettings({ background: "#203040" });
      map.layers[1].update({ opacity: 0.6 });
      for (const layer of map.layers) if (layer.kind === "object") layer.remove();
      display.grid.value = display.animation.value = false;
      camera.zoomTo(1);
      await grout.drawn();
      const png = await grout.rasterize(await map.whole());
      const { x, y } = camera.toScreen(grout.pictureBox(map.view));
      const context = document.querySelector("main canvas").getContext("2d");
      const shown = context.getImageData(Math.round(x), Math.round(y), png.width, png.height);
      return { wrong: grout.differences(shown, png, 1), colours: new Set(png.data).size };
    }, sample);
    expect(colours).toBeGreaterThan(20);
    expect(wrong).toBe(0);
  });

  test.each([1, 1.25, 2])("has no seams at any zoom at density %f", async (deviceScaleFactor) => {
    const page = await open({ deviceScaleFactor, viewport: { width: 401, height: 303 } });
    const seams = await page.evaluate(async () => {
      const map = new grout.TileMap(), bounds = { x: -400, y: -400, width: 800, height: 800 };
      map.updateSettings({ tileWidth: 23, tileHeight: 17, bounds });
      const png = await grout.plainPng(23, 17, [200, 0, 0]);
      const tileset = await map.addTileset(png, { tileWidth: 23, tileHeight: 17 });
      map.addLayer().paint(grout.Region.ofRect(bounds), { tileset, data: 0 });
      const { camera, display } = grout.open(map), seams = [];
      display.grid.value = false;
      for (const zoom of [0.03, 0.071, 0.33, 0.77, 1, 1.37, 7.3, 32]) {
        camera.moveTo({ x: 0.3, y: -0.7, zoom });
        const shot = await grout.shot();
        const red = { data: shot.data.map((_, at) => at % 4 === 0 ? 200 : 0) };
        if (grout.differences(shot, red) > 0) seams.push(zoom);
      }
      return seams;
    });
    expect(seams).toEqual([]);
  });

  test("a tall isometric tile is whole across chunks and panes, and goes when erased", async () => {
    const page = await open({ viewport: { width: 400, height: 700 } });
    const counts = await page.evaluate(async () => {
      const map = grout.TileMap.from(grout.starterMap({ orientation: "isometric", height: 64 }));
      const png = await grout.plainPng(32, 300, [200, 0, 0]), cell = [{ x: 32, y: 32 }];
      const tileset = await map.addTileset(png, { tileWidth: 32, tileHeight: 300 });
      const { camera, display } = grout.open(map), counts = [];
      display.grid.value = false;
      camera.moveTo({ x: 0, y: 400, zoom: 1 });
      for (const brush of [null, { tileset, data: 0 }, null]) {
        map.layers[0].paint(cell, brush);
        counts.push(
          new Uint32Array((await grout.shot()).data.buffer).filter((c) => c === 0xff0000c8).length,
        );
      }
      return counts;
    });
    expect(counts).toEqual([0, 32 * 300, 0]);
  });

  test("draws nothing while idle, and moves only while an animation is in sight", async () => {
    const page = await open();
    const { idle, looks, away } = await page.evaluate(async () => {
      const { camera, display } = grout.open(grout.starterMap());
      let frames = 0;
      display.addOverlay(() => frames++);
      const framesIn = async (count) => {
        await grout.drawn();
        frames = 0;
        while (count-- > 0) await grout.nextFrame();
        return frames;
      };
      const tileset = map.tilesets.at(-1), { id } = tileset.tiles.find((tile) => tile.animation[1]);
      const idle = await framesIn(30);
      map.layers[0].paint([{ x: 9, y: 9 }], { tileset, data: id });
      const first = await grout.shot();
      let looks = 0;
      for (let wait = 0; wait < 600 && !looks; wait++) {
        looks = grout.differences(first, await grout.shot());
      }
      camera.panBy(5000, 0);
      return { idle, looks, away: await framesIn(30) };
    });
    expect(looks).toBeGreaterThan(0);
    expect([idle, away]).toEqual([0, 0]);
  });

  test("shows numbers until an image arrives, and follows one that is replaced", async () => {
    const page = await open();
    const colours = await page.evaluate(async () => {
      const held = new grout.TileMap().images, arrivals = new grout.Emitter();
      let online = false;
      const get = async (hash) => online ? await held.get(hash) : undefined;
      const map = new grout.TileMap(undefined, { get, add: (png) => held.add(png), arrivals });
      map.updateSettings({ bounds: { x: 0, y: 0, width: 1, height: 1 } });
      const cut = { tileWidth: 16, tileHeight: 16 };
      const tileset = await map.addTileset(await grout.plainPng(16, 16, [200, 0, 0]), cut);
      map.addLayer().paint([{ x: 0, y: 0 }], { tileset, data: 0 });
      grout.open(map);
      const middle = async () =>
        [...(await grout.shot()).data.slice(4 * (300 * 800 + 400))].slice(0, 3);
      const colours = [await middle()];
      online = true;
      arrivals.emit(tileset.image.hash);
      await editor.map.images.get("");
      colours.push(await middle());
      await map.replaceImage(tileset, await grout.plainPng(32, 16, [0, 0, 200]));
      return [...colours, await middle()];
    });
    expect(colours[0]).not.toEqual([200, 0, 0]);
    expect(colours.slice(1)).toEqual([[200, 0, 0], [0, 0, 200]]);
  });

  test("each personal setting changes the picture, and puts it back", async () => {
    const page = await open();
    const results = await page.evaluate(async () => {
      const { display, teammates } = grout.open(grout.filledWorld({ side: 24, objects: 9 }));
      map.layers[0].paintBits([{ x: 3, y: 3 }], 1 << 20, true);
      const ada = (state) => [grout.teammate(1, { name: "Ada", colour: "#ff00ff", ...state })];
      const settings = [
        [display.grid, false],
        [display.hiddenLayers, new Set([2])],
        [display.dimOthers, true],
        [display.shownBits, 1 << 20],
        [display.objectNames, false],
        [display.substitute, grout.starterMap().snapshot],
        [teammates, ada({ cursor: { x: 5, y: 5 } })],
        [teammates, ada({ selection: { x: 1, y: 1, width: 3, height: 3 } })],
      ];
      const plain = await grout.shot(), results = [];
      for (const [setting, value] of settings) {
        const usual = setting.value;
        setting.value = value;
        const changed = grout.differences(plain, await grout.shot()) > 0;
        setting.value = usual;
        results.push([changed, grout.differences(plain, await grout.shot())]);
      }
      teammates.value = ada({ ping: { x: 1, y: 1, count: 1 } });
      teammates.value = ada({ ping: { x: 2, y: 2, count: 2 } });
      return { settings: results, pings: display.pings.value.map(({ x }) => x) };
    });
    expect(results).toEqual({ settings: Array(8).fill([true, 0]), pings: [2] });
  });

  test("follows the theme and its own size", async () => {
    const page = await open();
    const corner = () =>
      page.evaluate(async () => {
        const { width, data } = await grout.shot();
        return [width, data[0] > 128];
      });
    await page.evaluate(() => void grout.open(grout.starterMap()));
    expect(await corner()).toEqual([800, true]);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 900, height: 600 });
    await expect.poll(corner).toEqual([900, false]);
    await page.evaluate(() => document.documentElement.dataset.theme = "light");
    await expect.poll(corner).toEqual([900, true]);
  });

  test("dragging on the minimap moves the view", async () => {
    const page = await open();
    await page.evaluate(() => (grout.open(grout.starterMap()), grout.drawn()));
    const { x, y, width, height } = await page.getByRole("img", { name: "Minimap" }).boundingBox();
    const centre = () => page.evaluate(() => editor.camera.view.value.x / 16);
    await page.mouse.move(x + width / 4, y + height / 2);
    expect(await centre()).toBe(32);
    await page.mouse.down();
    expect(await centre()).toBeLessThan(20);
    await page.mouse.move(x + width * 3 / 4, y + height / 2);
    expect(await centre()).toBeGreaterThan(44);
  });
});
