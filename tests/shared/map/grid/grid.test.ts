import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { chunkKeyAt } from "../../../../shared/map/cells/chunk.ts";
import { Region } from "../../../../shared/map/cells/region.ts";
import { decodeEntry, encodeEntry, Writes } from "../../../../shared/map/grid/entry.ts";
import { Fold } from "../../../../shared/map/grid/fold.ts";
import { isInUse } from "../../../../shared/map/usage.ts";
import { joiner, meaning, syncAll } from "../../../support/peers.ts";
import { seededRandom } from "../../../support/random.ts";
import { cellsOf, draw, plainMap } from "../../../support/text-map.ts";

/** Writes into the grid as a stranger's script would. */
function addLane(map, ...entries) {
  map.doc.getArray("grid").push([Y.Array.from(entries)]);
}

function entries(map) {
  return map.doc.getArray("grid").toArray().flatMap((lane) => lane.toArray());
}

function firstCellEntry(layer, source, stamp) {
  const fold = new Fold();
  fold.values[0] = source;
  fold.stamps[0] = stamp;
  return encodeEntry(
    { layer: layer.id, plane: "tiles", key: chunkKeyAt(0, 0) },
    fold,
    Uint16Array.of(0),
  );
}

test("an entry decodes to the values and stamps that it was made from", async () => {
  await fc.assert(fc.property(fc.integer(), (seed) => {
    const next = seededRandom(seed), fold = new Fold();
    const [density, variety, stickiness] = [1 + next(100), 2 ** next(12), next(100)];
    for (let slot = 0, value = 0; slot < 1024; slot++) {
      if (slot !== 7 && next(100) >= density) continue;
      if (next(100) >= stickiness) value = next(variety);
      fold.values.set([0xfffffff0 + value % 3, value | 0x40000000, value % 16], slot * 3);
      fold.stamps[slot] = value % 7 === 6 ? 2n ** 53n << BigInt(value) : 1 + value * 2 ** 40;
    }
    const entry = encodeEntry({ layer: 1, plane: "tiles", key: 0 }, fold, fold.writtenSlots());
    const copy = new Fold();
    copy.apply(decodeEntry(entry, "tiles", new Writes()));
    expect(copy).toEqual(fold);
  }));
});

test.each([2 ** 53 - 70, 2 ** 53 - 1, 2n ** 53n, 2n ** 4000n])(
  "no stamp freezes a cell: %#",
  (stamp) => {
    const { map, ground, rock, water } = plainMap(1, 1);
    addLane(map, firstCellEntry(ground, water.id, stamp));
    expect(draw(map)).toBe("~");
    ground.paint(cellsOf("#"), null);
    ground.paint(cellsOf("#"), rock);
    expect(draw(joiner(map))).toBe("#");
    map.undo();
    map.undo();
    map.grid.compact("all");
    expect(draw(joiner(map))).toBe("~");
  },
);

test("a tie goes to the higher value, in either order", () => {
  for (const turn of [(list) => list, (list) => list.reverse()]) {
    const { map, ground, rock, water } = plainMap(1, 1);
    for (const { id } of turn([rock, water])) addLane(map, firstCellEntry(ground, id, 64));
    expect(draw(map)).toBe(rock.id > water.id ? "#" : "~");
  }
});

test("a merged entry keeps an erased cell's stamp, so that an older write stays beaten", () => {
  const { map, ground, rock, water } = plainMap(1, 1), late = joiner(map);
  late.layers[0].paint(cellsOf("#"), water);
  ground.paint(cellsOf("#"), rock);
  ground.paint(cellsOf("#"), null);
  map.grid.compact("all");
  syncAll(map, late);
  expect([draw(map), draw(late)]).toEqual([".", "."]);
});

test("a writer whose lane was deleted loses its cells, as everyone does, and starts another", () => {
  const { map, ground, rock, water } = plainMap(2, 1), other = joiner(map);
  ground.paint(cellsOf("#."), rock);
  syncAll(map, other);
  other.doc.getArray("grid").delete(0);
  syncAll(map, other);
  ground.paint(cellsOf(".#"), water);
  syncAll(map, other);
  expect([map, other, joiner(map)].map((each) => draw(each))).toEqual([".~", ".~", ".~"]);
});

test("junk in the grid reads the same to a watcher and a joiner, and cells can still be painted", async () => {
  await fc.assert(
    fc.property(fc.integer(), (seed) => {
      const next = seededRandom(seed), { map, ground, rock, tileset } = plainMap(32, 32);
      for (let i = 0; i < 40; i++) {
        ground.paint([{ x: next(32), y: next(32) }], { tileset, data: next(9) });
      }
      map.grid.compact("all");
      meaning(map);
      const [good] = entries(map);
      for (let i = 0; i < 20; i++) {
        const bad = good.slice(0, next(3) ? good.length : next(good.length));
        bad[next(bad.length)] = next(256);
        addLane(map, bad, "text", { object: 1 }, new Y.Map(), new Uint8Array());
      }
      map.doc.getArray("grid").push([7, good, new Y.Text("no lane")]);
      const watched = meaning(map);
      expect(meaning(joiner(map))).toEqual(watched);
      map.grid.compact("all");
      expect(meaning(joiner(map))).toEqual(watched);
      ground.paint(Region.ofRect(map.settings.bounds), rock);
      expect(draw(joiner(map))).toMatch(/^[#\n]+$/);
    }),
    { numRuns: 40 },
  );
});

test("compaction leaves entries of an unknown version alone", () => {
  const { map, ground, rock, water } = plainMap(2, 1);
  const future = firstCellEntry(ground, water.id, 640).with(0, 2);
  addLane(map, future);
  ground.paint(cellsOf("#."), rock);
  ground.paint(cellsOf(".#"), rock);
  map.grid.compact("all");
  expect(draw(map)).toBe("##");
  expect(entries(map)).toHaveLength(2);
  expect(entries(map)).toContainEqual(future);
});

test("compacting what is due keeps a much-edited map small, and reports no change", () => {
  const { map, ground, rock, water } = plainMap(32, 32),
    server = joiner(map),
    next = seededRandom(1);
  meaning(map);
  let reported = 0, compactions = 0;
  map.cellChanges.on(() => reported++);
  server.doc.on("update", (update, _origin, _doc, { local }) => {
    if (!local) return;
    const before = reported;
    Y.applyUpdate(map.doc, update);
    compactions++;
    expect(reported).toBe(before);
  });
  map.doc.on(
    "update",
    (update, _origin, _doc, { local }) => local && Y.applyUpdate(server.doc, update),
  );
  for (let i = 0; i < 5000; i++) {
    ground.paint([{ x: next(32), y: next(32) }], next(2) ? rock : water);
    server.grid.compact("due");
  }
  expect(compactions).toBeGreaterThan(20);
  expect(compactions).toBeLessThan(100);
  server.grid.compact("all");
  expect(Y.encodeStateAsUpdate(server.doc).length).toBeLessThan(2500);
  expect(draw(joiner(server))).toBe(draw(map));
});

test("one changed cell is reported as that cell, here and to a teammate", () => {
  const { map, ground, rock } = plainMap(64, 64), other = joiner(map), areas = [];
  for (const each of [map, other]) each.cellChanges.on((changes) => areas.push(...changes));
  ground.paint([{ x: 40, y: 31 }], rock);
  syncAll(other, map);
  const change = { layer: ground.id, plane: "tiles", area: { x: 40, y: 31, width: 1, height: 1 } };
  expect(areas).toEqual([change, change]);
});

test("painting bits and painting tiles never overwrite each other", () => {
  const { map, ground, rock } = plainMap(1, 1), other = joiner(map);
  ground.paint(cellsOf("#"), rock);
  other.layers[0].paintBits(cellsOf("#"), 0x80000000, true);
  syncAll(map, other);
  expect(ground.tileAt(0, 0).data).toBe(0x80000000 + 44);
  ground.paint(cellsOf("#"), null);
  expect(ground.wordAt(0, 0)).toBe(0x80000000);
});

test("an entry for a chunk beyond the map's limits is ignored", () => {
  const { map, ground, rock } = plainMap(), before = meaning(map);
  for (const key of [0, chunkKeyAt(500_000, 0), 2 ** 30, 2 ** 32 - 1]) {
    const entry = firstCellEntry(ground, rock.id, 64);
    new DataView(entry.buffer).setUint32(6, key, true);
    addLane(map, entry);
  }
  expect(meaning(map)).toEqual(before);
});

test("a terrain is in use exactly while a cell shows it, whatever its id's bytes", async () => {
  await fc.assert(fc.property(fc.integer({ min: 1, max: 2 ** 32 - 1 }), (id) => {
    const { map, ground, rock } = plainMap(100, 1), terrain = map.records.terrains.add({ id });
    const usedBy = ({ view }) => isInUse(view, "terrains", id);
    ground.paint([{ x: 0, y: 0 }, { x: 70, y: 0 }], rock);
    expect(usedBy(joiner(map))).toBe(false);
    ground.paint([{ x: 71, y: 0 }], terrain);
    expect(usedBy(joiner(map))).toBe(true);
    ground.paint([{ x: 71, y: 0 }], rock);
    expect(usedBy(joiner(map))).toBe(false);
  }));
});
