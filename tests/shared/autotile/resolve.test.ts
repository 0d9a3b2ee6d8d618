import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { casesOf } from "../../../shared/autotile/cases.ts";
import { LAYOUTS } from "../../../shared/autotile/layouts.ts";
import { resolveArea } from "../../../shared/autotile/resolve.ts";
import { MIRROR, PREFERRED, tileCell } from "../../../shared/map/cells/cell.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { joiner } from "../../support/peers.ts";
import { seededRandom } from "../../support/random.ts";
import { cellsOf, plainMap } from "../../support/text-map.ts";

/** Clockwise from north. */
const AROUND = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

function addSheet(map, columns, rows) {
  const image = { width: columns * 16, height: rows * 16 };
  return map.records.tilesets.add({ image, grids: [{ columns, rows }] });
}

function withLayout({ id, columns, rows }, options = {}, side = 64) {
  const { map, ground } = plainMap(side, side), tileset = addSheet(map, columns, rows);
  return { map, ground, tileset, terrain: map.addTerrain({ tileset, layout: id, ...options }) };
}

function frames(layer, drawing) {
  return cellsOf(drawing).map(({ x, y }) => layer.tileAt(x, y)?.data);
}

/** Worked out afresh from the layouts' conventions, and not with the resolver's tables. */
function expectedMask(kind, has) {
  const [n, ne, e, se, s, sw, w, nw] = has;
  const bits = {
    blob47: [n, n && ne && e, e, e && se && s, s, s && sw && w, w, w && nw && n],
    edge16: [n, e, s, w],
    corner16: [nw, n, w, true],
  }[kind];
  return bits.reduce((mask, set, bit) => mask + (set ? 2 ** bit : 0), 0);
}

describe.each(LAYOUTS)("$id", (layout) => {
  test("shows the right frame in all 256 neighbourhoods, at the corner of four chunks", () => {
    const { ground, terrain } = withLayout(layout);
    const cells = AROUND.map(([x, y]) => ({ x: 32 + x, y: 31 + y }));
    ground.paint([{ x: 32, y: 31 }], terrain);
    for (let around = 0; around < 256; around++) {
      const has = AROUND.map((_, bit) => (around >> bit & 1) === 1);
      cells.forEach((cell, bit) => ground.paint([cell], has[bit] ? terrain : null));
      const mask = expectedMask(layout.kind, has);
      expect(ground.tileAt(32, 31).data).toBe(
        layout.standIns?.[mask] ?? layout.frames.indexOf(mask),
      );
    }
  });

  test("has a frame for every mask", () => {
    const masks = new Set(layout.frames.filter((mask) => mask !== null));
    expect(layout.frames).toHaveLength(layout.columns * layout.rows);
    expect(layout.standIns?.length ?? masks.size).toBe(layout.kind === "blob47" ? 47 : 16);
  });
});

test("the tutorial's order: joined above is frame 0, joined to the right 1, surrounded 43", () => {
  const { ground, rock } = plainMap();
  ground.paint(cellsOf("#.##.###\n#....###\n...#.###"), rock);
  expect(frames(ground, "..#.....\n#.....#.\n...#....")).toEqual([1, 0, 43, 44]);
});

test("the outside of the map counts as wall only if asked, and cells left outside never count", () => {
  const { map, ground, rock } = plainMap(3, 3);
  ground.paint(cellsOf("###\n###\n###"), rock);
  map.updateSettings({ bounds: { x: 1, y: 1, width: 1, height: 1 } });
  expect(ground.tileAt(1, 1).data).toBe(44);
  map.updateTerrain(rock, { outside: "filled" });
  expect(ground.tileAt(1, 1).data).toBe(43);
});

test("the result depends neither on the order of painting nor on how the map is cut into areas", async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), fc.integer(), (layout, seed) => {
      const next = seededRandom(seed), outside = next(2) ? "filled" : "empty";
      const { map, ground, terrain } = withLayout(layout, { outside }, 36), other = joiner(map);
      const cells = Array.from({ length: 90 }, () => ({ x: 24 + next(12), y: 24 + next(12) }));
      ground.paint(cells, terrain);
      for (const cell of cells.reverse()) other.layers[0].paint([cell], terrain);
      const area = { x: 22, y: 22, width: 16, height: 16 };
      const whole = resolveArea(map.view, ground.record, area), { words } = whole.duals[0] ?? whole;
      const single = words.map((_, i) => {
        const cell = { x: area.x + i % 16, y: area.y + (i >> 4), width: 1, height: 1 };
        const one = resolveArea(other.view, ground.record, cell);
        return (one.duals[0] ?? one).words[0];
      });
      expect(single).toEqual(words);
    }),
    { numRuns: 40 },
  );
});

test("a corner terrain draws four tiles round a lone cell, one past the map's edge too", () => {
  const { map, ground, terrain } = withLayout(
    { id: "corner16-binary", columns: 16, rows: 1 },
    {},
    1,
  );
  ground.paint(cellsOf("#"), terrain);
  const { duals } = resolveArea(map.view, ground.record, { x: 0, y: 0, width: 3, height: 2 });
  expect([...duals[0].words]).toEqual([8, 4, 0, 2, 1, 0]);
});

test("a terrain joins those that it names", () => {
  const { map, ground, rock, water } = plainMap();
  ground.paint(cellsOf("##."), rock);
  ground.paint(cellsOf("..#"), water);
  map.updateTerrain(rock, { neighbours: ["self", water] });
  expect(frames(ground, "###")).toEqual([1, 46, 44]);
});

test("walls face floors, on their own layer or on any, and follow a floor that moves", () => {
  const { map, ground, rock: floor } = plainMap(), upper = map.addLayer();
  const tileset = addSheet(map, 4, 4);
  const wall = map.addTerrain({ tileset, layout: "edge16-binary", neighbours: [floor] });
  upper.paint(cellsOf("...\n.##"), wall);
  upper.paint(cellsOf(".#."), floor);
  ground.paint(cellsOf("...\n#.."), floor);
  expect(upper.tileAt(1, 1).data).toBe(1);
  map.updateTerrain(wall, { looksAt: "every-layer" });
  expect(upper.tileAt(1, 1).data).toBe(1 + 8);
  ground.paint(cellsOf("...\n#.."), null);
  ground.paint(cellsOf("...\n...\n.#."), floor);
  expect(upper.tileAt(1, 1).data).toBe(1 + 4);
});

test("frames are found in one long row, and in a block inside a larger sheet", () => {
  const { map, ground } = plainMap();
  const terrain = map.addTerrain({ tileset: addSheet(map, 47, 1), layout: "nocturne47" });
  ground.paint(cellsOf("#"), terrain);
  expect(ground.tileAt(0, 0).data).toBe(44);
  map.updateTerrain(terrain, { tileset: addSheet(map, 30, 10), block: { column: 5, row: 2 } });
  expect(ground.tileAt(0, 0).data).toBe((2 + 3) * 30 + 5 + 8);
});

test("a missing case borrows the nearest tile, and says so", () => {
  const { map, ground, tileset } = plainMap();
  const cases = [[0, 10], [255, 11], [4, 12]].map(([mask, data]) => ({
    mask,
    variants: [{ data }],
  }));
  const terrain = map.addTerrain({ tileset, layout: "custom-blob47", cases });
  ground.paint(cellsOf("###.##\n###...\n.##..."), terrain);
  expect(frames(ground, "....##\n.#....")).toEqual([12, 10, 11]);
  expect(casesOf(terrain, tileset).get(223).drawnFor).toBe(255);
});

describe("variants", () => {
  function field() {
    const { map, ground, rock } = plainMap(100, 100);
    const variants = [{ data: 1, weight: 3 }, { data: 2, weight: 1 }, { data: 3, weight: 0 }];
    map.updateTerrain(rock, { outside: "filled", cases: [{ mask: 255, variants }] });
    ground.paint(Region.ofRect(map.settings.bounds), rock);
    const words = (of = map) =>
      resolveArea(of.view, ground.record, { x: 0, y: 0, width: 100, height: 90 }).words;
    return { map, ground, rock, words };
  }

  test("follow their weights, the place and the seed, and nothing else", () => {
    const { map, ground, rock, words } = field(), first = words();
    const share = (data) => first.filter((word) => word === data).length / first.length;
    expect([share(1), share(2), share(3)]).toEqual([
      expect.closeTo(0.75, 1),
      expect.closeTo(0.25, 1),
      0,
    ]);
    ground.paint([{ x: 50, y: 95 }], null);
    expect(words(joiner(map))).toEqual(first);
    map.updateTerrain(rock, { seed: 1 });
    expect(words()).not.toEqual(first);
  });

  test("a preferred one shows while it fits", () => {
    const { ground, rock } = field();
    ground.write(
      "tiles",
      Region.ofPoints(cellsOf("#")).filledWith(tileCell(rock.id, 3, PREFERRED)),
    );
    expect(ground.tileAt(0, 0).data).toBe(3);
    ground.paint([{ x: 1, y: 1 }], null);
    expect(ground.tileAt(0, 0).data).toBe(41);
  });
});

test("a pinned cell keeps its tile and still counts for its neighbours", () => {
  const { ground, rock } = plainMap();
  ground.paint(cellsOf("##"), rock);
  ground.pin(1, 0, MIRROR | 7);
  expect(frames(ground, "##")).toEqual([1, MIRROR | 7]);
  ground.pin(1, 0, null);
  expect(frames(ground, "##")).toEqual([1, 3]);
});

test("a word gathers the default bits of its terrain and tile, and can be set by pixel", () => {
  const { map, ground, rock, tileset } = plainMap();
  map.updateTerrain(rock, { bits: 1 << 19 });
  map.records.tilesets.update(tileset.id, { tiles: [{ id: 44, bits: 1 << 20 }] });
  ground.paint(cellsOf(".#"), rock);
  expect(ground.wordAtPixel(31, 15)).toBe(44 | 3 << 19);
  ground.setWordAtPixel(16, 0, 5 | 1 << 21);
  expect([ground.wordAt(1, 0), ground.terrainAt(1, 0).id]).toEqual([5 | 5 << 19, rock.id]);
});
