import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { decodePng, encodePng } from "../../../shared/picture/png.ts";
import { rasterize } from "../../../shared/picture/rasterize.ts";
import { findProgram, lacks } from "../../support/programs.ts";
import { seededRandom } from "../../support/random.ts";

async function drawnByTiled(map) {
  const folder = mkdtempSync(join(tmpdir(), "grout-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, bytes] of await map.export("map.tmx")) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  const options = { cwd: folder, env: { QT_QPA_PLATFORM: "offscreen" }, stdio: "ignore" };
  execFileSync(findProgram("tmxrasterizer"), ["--no-smoothing", "map.tmx", "out.png"], options);
  return decodePng(readFileSync(join(folder, "out.png")));
}

describe.skipIf(lacks("tmxrasterizer"))("tall, offset and turned tiles agree with Tiled", () => {
  test.each([
    { orientation: "orthogonal" },
    { orientation: "orthogonal", renderOrder: "left-up" },
    { orientation: "isometric" },
    { orientation: "staggered", staggerAxis: "y", staggerIndex: "even" },
    { orientation: "staggered", staggerAxis: "x" },
    { orientation: "hexagonal", staggerAxis: "y", hexSideLength: 4 },
    { orientation: "hexagonal", staggerAxis: "x", staggerIndex: "even", hexSideLength: 8 },
  ])("%j", async (settings) => {
    const map = new TileMap(), next = seededRandom(3);
    const bounds = { x: 0, y: 0, width: 40, height: 35 };
    map.updateSettings({ ...settings, tileWidth: 16, tileHeight: 8, bounds });
    const noise = Uint32Array.from(
      { length: 64 * 24 },
      () => next(3) && 0xff000000 + next(1 << 24),
    );
    const png = await encodePng({ width: 64, height: 24, data: new Uint8Array(noise.buffer) });
    const cut = { tileWidth: 16, tileHeight: 24, drawOffset: { x: -2, y: 3 } };
    const tileset = await map.addTileset(png, cut);
    const poses = settings.orientation === "hexagonal" ? 4 : 8;
    for (const layer of [map.addLayer(), map.addLayer({ offsetX: 5, offsetY: -9 })]) {
      for (let count = 0; count < 500; count++) {
        layer.paint([{ x: next(40), y: next(35) }], { tileset, data: next(4) | next(poses) << 28 });
      }
    }
    const objects = map.addLayer({ kind: "object" });
    for (const rotation of [0, 90, 180]) {
      const place = { x: 64 + 2 * next(40), y: 64 + 2 * next(40), width: 32, height: 48, rotation };
      objects.addObject({ shape: "tile", tileset: tileset.id, data: 1 << 28, ...place });
    }

    const theirs = await drawnByTiled(map), ours = await rasterize(await map.whole());
    expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height]);
    expect(ours.data.filter((byte, at) => byte !== theirs.data[at]).length).toBe(0);
  });
});
