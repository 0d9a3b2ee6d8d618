import { describe, expect, test } from "vitest";
import { LAYOUTS } from "../../../shared/autotile/layouts.ts";
import { ROTATE } from "../../../shared/map/cells/cell.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { compose } from "../../../shared/picture/compose.ts";
import { decodePng, encodePng, encodeStrips } from "../../../shared/picture/png.ts";
import { pictureBox, pictureStrips, rasterize } from "../../../shared/picture/rasterize.ts";
import { objectsIn, sceneOf } from "../../../shared/picture/scene.ts";
import { touches } from "../../../shared/picture/polygon.ts";
import { SpriteCache } from "../../../shared/picture/sprite-cache.ts";
import { starterMap } from "../../../shared/starter/starter.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { filledWorld } from "../../support/canvas/world.ts";
import { seededRandom } from "../../support/random.ts";
import { picture } from "../../support/text-map.ts";

/** A letter is a pixel whose red is its character code; a dot is transparent. */
function png(drawing) {
  const rows = picture(drawing).split("\n");
  const data = [...rows.join("")].flatMap((c) =>
    c === "." ? [0, 0, 0, 0] : [c.charCodeAt(0), 0, 0, 255]
  );
  return encodePng({ width: rows[0].length, height: rows.length, data: Uint8Array.from(data) });
}

async function text(map, options) {
  const { width, height, data } = await rasterize(await map.whole(), options);
  const letter = (at) => data[at * 4 + 3] ? String.fromCharCode(data[at * 4]) : ".";
  const row = (_, y) => Array.from({ length: width }, (_, x) => letter(y * width + x)).join("");
  return Array.from({ length: height }, row).join("\n");
}

/** A map of 2x2 pixel cells, with one layer and one sheet. */
async function tiny(width, height, sheet, cut = {}, settings = {}) {
  const map = new TileMap(), bounds = { x: 0, y: 0, width, height };
  map.updateSettings({ tileWidth: 2, tileHeight: 2, bounds, ...settings });
  const tileset = await map.addTileset(await png(sheet), { tileWidth: 2, tileHeight: 2, ...cut });
  const layer = map.addLayer();
  return {
    map,
    layer,
    tileset,
    put: (x, y, data, on = layer) => on.paint([{ x, y }], { tileset, data }),
  };
}

describe("tiles", () => {
  test("lie in all eight orientations", async () => {
    const { map, put } = await tiny(8, 1, "ab\ncd");
    for (let x = 0; x < 8; x++) put(x, 0, x << 28);
    expect(await text(map)).toBe(picture(`
      abbacddccadbacbd
      cddcabbadbcabdac`));
  });

  test("stand on their cell's bottom-left corner, also on their side", async () => {
    const { map, put } = await tiny(3, 2, "ab\ncd\nef", { tileHeight: 3 });
    put(0, 1, 0), put(1, 1, ROTATE);
    expect(await text(map)).toBe(picture(`
      ......
      ab....
      cdeca.
      effdb.`));
  });

  test.each([["right-down", "aabb"], ["left-down", "aaab"]])(
    "overlap %s",
    async (renderOrder, row) => {
      const { map, put } = await tiny(2, 1, "aaabbb", { tileWidth: 3, tileHeight: 1 }, {
        renderOrder,
      });
      put(0, 0, 0), put(1, 0, 1);
      expect(await text(map)).toBe(`....\n${row}`);
    },
  );

  test("in front cover those behind on an isometric map", async () => {
    const settings = { orientation: "isometric", tileWidth: 4 };
    const { map, put } = await tiny(
      2,
      2,
      "aaaabbbb\n".repeat(3),
      { tileWidth: 4, tileHeight: 3 },
      settings,
    );
    put(1, 1, 1), put(0, 1, 0);
    expect(await text(map)).toBe(picture(`
      aaaa....
      aabbbb..
      aabbbb..
      ..bbbb..`));
  });

  test("are masked, and show an animation's first frame", async () => {
    const { map, put, tileset } = await tiny(2, 1, "aabbcc\naabbcc");
    const animation = [{ tile: 2, duration: 50 }, { tile: 1, duration: 50 }];
    map.records.tilesets.update(tileset.id, { tiles: [{ id: 0, animation }] });
    map.updateSettings({ mask: 0xff });
    put(0, 0, 0x301), put(1, 0, 0);
    expect(await text(map)).toBe("bbcc\nbbcc");
  });

  test("are numbered where the image is missing", async () => {
    const map = new TileMap();
    map.updateSettings({ bounds: { x: 0, y: 0, width: 1, height: 1 } });
    map.addLayer().paint([{ x: 0, y: 0 }], { tileset: map.records.tilesets.add({}), data: 17 });
    const inked = await text(map, { box: { x: 4, y: 5, width: 7, height: 5 } });
    expect(inked.replace(/[^&\n]/g, ".")).toBe(picture(`
      .&..&&&
      &&....&
      .&...&.
      .&...&.
      &&&..&.`));
  });
});

describe("layers", () => {
  test("take their group's offset and visibility, and may have their own cell size", async () => {
    const { map, put } = await tiny(3, 1, "ab\ncd");
    const group = map.addLayer({ kind: "group", offsetY: 1 });
    put(1, 0, 0, map.addLayer({ parent: group.id, cellWidth: 3 }));
    expect(await text(map)).toBe("......\n...ab.\n...cd.");
    group.update({ visible: false });
    expect(await text(map)).toBe("......\n......\n......");
  });

  test("blend by their opacity, over the background", async () => {
    const { map, put, layer } = await tiny(1, 1, "dd\ndd", {}, { background: "#0000ff" });
    put(0, 0, 0);
    layer.update({ opacity: 0.2 });
    expect([...(await rasterize(await map.whole())).data.slice(0, 4)]).toEqual([20, 0, 204, 255]);
  });

  test("hold images and stretched tile objects, in order", async () => {
    const { map, tileset } = await tiny(3, 1, "ab\ncd");
    map.addLayer({ kind: "image", image: tileset.image, offsetX: 1 });
    map.addLayer({ kind: "object" })
      .addObject({ shape: "tile", tileset: tileset.id, x: 2, y: 2, width: 4, height: 2 });
    expect(await text(map)).toBe(".aaabb\n.cccdd");
  });
});

describe("terrains", () => {
  test("without art show as their colour", async () => {
    const { map, layer } = await tiny(2, 1, "ab\ncd");
    layer.paint([{ x: 1, y: 0 }], map.records.terrains.add({ colour: "#7a0000" }));
    expect(await text(map)).toBe("..zz\n..zz");
  });

  test("of corners lie half a cell off", async () => {
    const { map, layer, tileset } = await tiny(3, 3, "aaaaaaaa\n".repeat(8));
    const layout = LAYOUTS.find(({ kind }) => kind === "corner16").id;
    layer.paint([{ x: 1, y: 1 }], map.addTerrain({ tileset, layout }));
    expect(await text(map)).toBe(`......\n${".aaaa.\n".repeat(4)}......`);
  });
});

describe.each(["orthogonal", "isometric", "staggered", "hexagonal"])("%s", (orientation) => {
  test.each([1, 0.37, 0.11, 0.03])("at scale %f, parts equal the whole", async (scale) => {
    const { snapshot, images } = filledWorld({ side: 96, orientation, objects: 60 });
    const pixels = new Map();
    for (const [hash, file] of images) pixels.set(hash, await decodePng(file));
    const sprites = new SpriteCache(({ hash }) => pixels.get(hash));
    const scene = sceneOf(snapshot, { icons: true }), box = pictureBox(snapshot);
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map((at) =>
      Math.round(at * scale) - 32
    );
    const colours = (area) =>
      compose(scene, sprites, area, {
        scale,
        outlines: true,
        memory: new Int32Array(area.width * area.height),
      }).bitmap.colours;
    const whole = colours({ x, y, width: 64, height: 64 }), joined = new Int32Array(whole.length);
    for (let part = 0; part < 64; part++) {
      const left = part % 8 * 8, top = (part >> 3) * 8;
      colours({ x: x + left, y: y + top, width: 8, height: 8 })
        .forEach((colour, at) => joined[(top + (at >> 3)) * 64 + left + at % 8] = colour);
    }
    expect(new Set(whole).size).toBeGreaterThan(5);
    expect(joined).toEqual(whole);
  });
});

test("a picture written in strips is the whole picture", async () => {
  const world = filledWorld({ side: 37, objects: 20 }), whole = await rasterize(world);
  const read = await decodePng(await encodeStrips(pictureStrips(world)));
  expect([read.width, read.height]).toEqual([592, 592]);
  expect(Buffer.compare(read.data, whole.data)).toBe(0);
});

test("the objects in a box are all those that touch it, in order", () => {
  const { snapshot } = filledWorld({ side: 200, orientation: "isometric", objects: 400 });
  const objects = sceneOf(snapshot).objects.get(5), next = seededRandom(1);
  const ids = (list) => list.map(({ object }) => object.id);
  for (let run = 0; run < 500; run++) {
    const box = { x: next(6000) - 3500, y: next(3200), width: next(1500), height: next(700) };
    const touching = objects.filter((shown) => touches(shown.box, box));
    expect(ids(objectsIn(objects, box))).toEqual(ids(touching));
  }
});

describe("thumbnails", () => {
  test.each([790, 700, 517, 333, 200, 150, 91, 77, 40])(
    "of a diamond floor have no seams at %i pixels",
    async (width) => {
      const map = TileMap.from(starterMap({ orientation: "isometric", width: 64, height: 64 }));
      map.layers[0].paint(Region.ofRect(map.settings.bounds), map.terrains[0]);
      const box = { x: -400, y: 312, width: 800, height: 400 };
      const { data } = await rasterize(await map.whole(), {
        box,
        within: { width, height: width },
      });
      expect(data.filter((alpha, at) => at % 4 === 3 && alpha < 245)).toHaveLength(0);
    },
  );

  test("are made of a map whose whole picture is refused", async () => {
    const map = TileMap.from(starterMap({ width: 8192, height: 4096 }));
    const water = map.terrains.find(({ name }) => name === "Water");
    map.layers[0].paint(Region.ofRect({ x: 0, y: 0, width: 256, height: 256 }), water);
    await expect(rasterize(await map.whole())).rejects.toThrow("131072x65536 pixels");
    const { width, height, data } = await rasterize(await map.whole(), {
      within: { width: 64, height: 64 },
    });
    expect([width, height]).toEqual([64, 32]);
    expect([data[2] > data[0], data[3], data[7], data[11]]).toEqual([true, 255, 255, 0]);
  });
});
