// An export, loaded by Phaser itself the way that docs/engines/phaser.md says.
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { TileMap } from "../../shared/map/tile-map.ts";
import { decodePng } from "../../shared/picture/png.ts";
import { rasterize } from "../../shared/picture/rasterize.ts";
import { image, write } from "../shared/formats/tiled/fixtures.ts";
import { launchChromium } from "../support/browser.ts";
import { lacks } from "../support/programs.ts";
import { cellsOf, picture } from "../support/text-map.ts";
import { differingPixels } from "../support/tiled.ts";

const PHASER = fileURLToPath(
  new URL("../../node_modules/phaser/dist/phaser.min.js", import.meta.url),
);
const GUIDE = new URL("../../docs/engines/phaser.md", import.meta.url);
const DRAWING = `
  ........
  ###..#..
  ###.....
  .#......`;

async function level(isInfinite: boolean) {
  const map = new TileMap(), bounds = isInfinite ? null : { x: 0, y: 0, width: 8, height: 4 };
  map.updateSettings({ tileWidth: 8, tileHeight: 8, bounds });
  // Phaser would lose a column of this sheet, and has no colour key.
  const cut = { tileWidth: 8, tileHeight: 8, margin: 2, colourKey: "#040400" };
  const tileset = await map.addTileset(await image(98, 34), cut);
  const other = await map.addTileset(await image(32, 32, 200), { tileWidth: 8, tileHeight: 8 });
  const ground = map.addLayer({ name: "Ground" });
  const rock = map.addTerrain({ name: "Rock", tileset, layout: "nocturne47", solid: true });
  ground.paint(cellsOf(DRAWING), rock);
  for (let x = 0; x < 8; x++) ground.paint([{ x, y: 0 }], { tileset: other, data: 5 | x << 28 });
  const moss = map.addTerrain({ name: "Moss", tileset: other, layout: "dual-grid16" });
  ground.paint([{ x: 7, y: 3 }], moss);
  ground.paintBits([{ x: 4, y: 2 }], 2 ** 19, true);
  map.addLayer({ name: "Things", kind: "object" }).addObject({ type: "Start", x: 4, y: 6 });
  return await map.whole();
}

describe.skipIf(lacks("chromium"))("Phaser", () => {
  let launched: ReturnType<typeof launchChromium> | undefined;
  afterAll(async () => await (await launched)?.close());

  it.each([false, true])(
    "draws an export and collides with it (infinite: %s)",
    async (isInfinite) => {
      const whole = await level(isInfinite), { files } = await write(whole, "level.json");
      const [, scene] = (await Deno.readTextFile(GUIDE)).match(/```js\n([^]*?)```/)!;
      const page = await (await (launched ??= launchChromium())).newPage(), problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on(
        "console",
        (message) => message.type() === "warning" && problems.push(message.text()),
      );
      await page.route("**/*", (route) => {
        const file =
          files[decodeURI(new URL(route.request().url()).pathname).replace("/maps/", "")];
        return route.fulfill(
          file ? { body: Buffer.from(file) } : { contentType: "text/html", body: "" },
        );
      });
      await page.goto("http://game.test/");
      await page.addScriptTag({ path: PHASER });
      await page.addScriptTag({
        content: `${scene}
        const options = { width: 64, height: 32, pixelArt: true, transparent: true };
        window.game = new Phaser.Game({ ...options, type: Phaser.CANVAS, scene: Level });
        game.events.on("postrender", () => window.map = game.scene.scenes[0]?.map);`,
      });
      await page.waitForFunction("window.map");

      const marked = (layer: string, test: string) =>
        page.evaluate(`[0, 1, 2, 3].map((y) => [0, 1, 2, 3, 4, 5, 6, 7].map((x) =>
        map.getTileAt(x, y, false, "${layer}")?.${test} ? "#" : ".").join("")).join("\\n")`);
      expect(await marked("Ground", "collides")).toBe(picture(DRAWING));
      expect(cellsOf(await marked("Ground (bit19)", "properties.bit19"))).toEqual([{ x: 4, y: 2 }]);
      expect(await page.evaluate('map.findObject("Things", () => true)')).toMatchObject({
        type: "Start",
        x: 4,
        y: 6,
      });
      const png = Buffer.from(
        (await page.evaluate<string>("game.canvas.toDataURL()")).split(",")[1],
        "base64",
      );
      const ours = await rasterize(whole, { box: { x: 0, y: 0, width: 64, height: 32 } });
      expect(differingPixels(await decodePng(new Uint8Array(png)), ours)).toBe(0);
      expect(problems).toEqual([]);
      await page.close();
    },
  );
});
