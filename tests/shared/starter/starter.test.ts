import { expect, test } from "vitest";
import { casesOf } from "../../../shared/autotile/cases.ts";
import { imageHash } from "../../../shared/map/image-hash.ts";
import { contentBounds } from "../../../shared/map/snapshot.ts";
import { tilePicture } from "../../../shared/map/tile-geometry.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { isBlank } from "../../../shared/picture/pixels.ts";
import { decodePng } from "../../../shared/picture/png.ts";
import { rasterize } from "../../../shared/picture/rasterize.ts";
import { sampleMaps, starterMap } from "../../../shared/starter/starter.ts";

test("a new map has an empty tile layer first, and terrains that paint", () => {
  const map = TileMap.from(starterMap({ name: "Cave", width: 5, height: 4 }));
  expect(map.settings).toMatchObject({ name: "Cave", bounds: { width: 5, height: 4 } });
  expect(map.layers.map(({ kind }) => kind)).toEqual(["tile"]);
  expect(contentBounds(map.view)).toBeNull();
  expect(map.terrains.map(({ name }) => name).join()).toBe("Grass,Water,Path,Wall,Earth,Fence");
  map.layers[0].paint([{ x: 1, y: 1 }], map.terrains[0]);
  expect(map.layers[0].tileAt(1, 1)?.data).toBe(47);
});

test.each(
  [
    [{}, "16x16"],
    [{ tileWidth: 32 }, "32x32"],
    [{ tileWidth: 8, tileHeight: 8 }, "8x8"],
    [{ tileWidth: 25, tileHeight: 18 }, "25x18"],
    [{ orientation: "isometric" }, "32x16"],
    [{ orientation: "isometric", tileHeight: 32 }, "64x32"],
    [{ orientation: "staggered" }, "32x16"],
    [{ orientation: "hexagonal" }, "32x32"],
  ] as const,
)("with %j the art is %s and every case has a picture", async (options, size) => {
  const { snapshot, images } = starterMap(options);
  expect(`${snapshot.settings.tileWidth}x${snapshot.settings.tileHeight}`).toBe(size);
  expect(`${snapshot.tilesets[0].tileWidth}x${snapshot.tilesets[0].tileHeight}`).toBe(size);
  for (const tileset of snapshot.tilesets) {
    const { hash, width, height } = tileset.image!, pixels = await decodePng(images.get(hash!)!);
    expect([imageHash(images.get(hash!)!), pixels.width, pixels.height])
      .toEqual([hash, width, height]);
    expect(isBlank(pixels, tilePicture(tileset, 0)!)).toBe(tileset.keepsNumbers);
    for (const terrain of snapshot.terrains.filter((terrain) => terrain.tileset === tileset.id)) {
      const faulty = [...casesOf(terrain, tileset)].filter(([mask, { drawnFor, variants }]) =>
        drawnFor !== mask ||
        variants.some(({ data }) => isBlank(pixels, tilePicture(tileset, data)!))
      );
      expect(faulty).toEqual([]);
    }
  }
});

test("ids are the same for one tile size, and differ between two", () => {
  const ids = (options) => starterMap(options).snapshot.terrains.map(({ id }) => id);
  expect(ids({ name: "A" })).toEqual(ids({ name: "B", infinite: true }));
  expect(new Set([...ids({}), ...ids({ tileWidth: 32 })]).size).toBe(12);
});

test("very large tiles get terrains of plain colour", () => {
  const { snapshot, images } = starterMap({ tileWidth: 4096, infinite: true });
  expect([images.size, snapshot.tilesets.length, snapshot.terrains.length]).toEqual([0, 0, 6]);
  expect(snapshot.settings.bounds).toBeNull();
});

test.each([
  [{ width: 0 }, "width is a whole number from 1 to 65536, not 0"],
  [{ height: 2.5 }, "height is a whole number"],
  [{ tileWidth: -16 }, "tile width is a whole number"],
  [{ tileHeight: NaN }, "tile height is a whole number"],
  [{ width: 60_000, height: 60_000 }, "at most 67108864 cells"],
  [{ orientation: "oblique" }, 'no orientation "oblique"'],
  [{ name: 7 }, "Bad name"],
])("%j is refused", (options, message) => {
  expect(() => starterMap(options)).toThrow(message);
});

test("the samples are a village with no gaps and an isometric dungeon", async () => {
  const [village, dungeon] = sampleMaps();
  expect([village, dungeon].map(({ snapshot }) => snapshot.settings.orientation))
    .toEqual(["orthogonal", "isometric"]);
  const { data } = await rasterize(village);
  expect(data.filter((value, at) => at % 4 === 3 && value < 255).length).toBe(0);
  for (const { snapshot } of [village, dungeon]) {
    expect(new Set(snapshot.objects.map(({ type }) => type)))
      .toEqual(new Set(snapshot.objectTypes.map(({ name }) => name)));
  }
});

test("an isometric wall's frame is the sum of the floors beside it, on any layer", () => {
  const map = TileMap.from(starterMap({ orientation: "isometric" }));
  const [floor, wall] = map.terrains, [ground] = map.layers, walls = map.addLayer();
  walls.paint([{ x: 5, y: 5 }, { x: 5, y: 6 }], wall);
  ground.paint([{ x: 5, y: 4 }, { x: 4, y: 5 }], floor);
  expect(walls.tileAt(5, 5)?.data).toBe(1 + 8);
});
