import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as Y from "yjs";
import { applySnapshot } from "../../../../shared/map/apply-snapshot.ts";
import { RECORD_SCHEMAS } from "../../../../shared/map/records/record.ts";
import { makeSnapshot } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { joiner, meaning, syncAll } from "../../../support/peers.ts";
import { cellsOf, draw, plainMap } from "../../../support/text-map.ts";

const names = (list) => list.map(({ name }) => name).join("");

test("edits to different fields and properties of one object merge", () => {
  const { map } = plainMap();
  const { id } = map.addLayer({ kind: "object" }).addObject({ properties: { gold: 1, key: "a" } });
  const other = joiner(map);
  map.records.objects.update(id, {
    x: 5,
    properties: [{ name: "gold", value: 9 }, { name: "key", value: "a" }],
  });
  other.records.objects.update(id, {
    name: "Chest",
    properties: [{ name: "gold", type: "number", value: 1 }, { name: "__proto__/x", value: "b" }],
  });
  syncAll(map, other);
  expect(meaning(map)).toEqual(meaning(other));
  const { x, name, properties } = map.records.objects.get(id);
  expect([x, name]).toEqual([5, "Chest"]);
  expect(properties.map(({ name, value }) => [name, value])).toEqual([["gold", 9], [
    "__proto__/x",
    "b",
  ]]);
});

test("two people who add one tileset at once keep each other's edits to it", () => {
  const { map } = plainMap(), other = joiner(map);
  for (const each of [map, other]) each.records.tilesets.add({ id: 7, name: "Pasted" });
  map.records.tilesets.update(7, { offsetX: 1 });
  other.records.tilesets.update(7, { offsetY: 2 });
  syncAll(map, other);
  expect(other.records.tilesets.get(7)).toMatchObject({ name: "Pasted", offsetX: 1, offsetY: 2 });
});

test("a record is stored without its blank fields, and reads the same", () => {
  const { map } = plainMap(), layer = map.addLayer({ kind: "object" }).id;
  const made = map.records.objects.add({ id: 7, layer, x: 3, visible: false });
  expect(map.doc.getMap("objects").get("7"))
    .toEqual({ id: 7, layer, x: 3, visible: false, shape: "point" });
  expect(joiner(map).records.objects.get(7)).toEqual(made);
  expect(made).toMatchObject({ name: "", y: 0, points: [], extra: {} });
});

test("moves keep working after the gap between two neighbours is used up", () => {
  const map = new TileMap();
  for (const name of "abc") map.addLayer({ name });
  map.layers[0].update({ order: 0.5 });
  for (let move = 0; move < 200; move++) {
    map.records.layers.move(map.layers[2].id, 1);
    expect(names(map.layers)).toBe(move % 2 ? "abc" : "acb");
  }
});

test("two groups moved into each other at once both stay, the same way for everyone", () => {
  const map = new TileMap();
  const [a, b] = ["a", "b"].map((name, i) => map.addLayer({ id: i + 1, name, kind: "group" }));
  const other = joiner(map);
  a.update({ parent: b.id });
  other.layer(b.id).update({ parent: a.id });
  syncAll(map, other);
  expect([names(map.layers), names(other.layers)]).toEqual(["ba", "ba"]);
});

test("deleting a group hides all that it holds, however deep", () => {
  const map = new TileMap(), outer = map.addLayer({ name: "a", kind: "group" });
  const inner = map.addLayer({ name: "b", kind: "group", parent: outer.id });
  map.addLayer({ name: "c", kind: "object", parent: inner.id }).addObject({});
  outer.remove();
  expect([map.layers, map.view.objects]).toEqual([[], []]);
  map.undo();
  expect([names(map.layers), map.view.objects.length]).toEqual(["abc", 1]);
});

test("objects placed at once get different numbers, which later edits do not shift", () => {
  const map = new TileMap(), layer = map.addLayer({ kind: "object" }), other = joiner(map);
  layer.addObject({});
  other.layers[0].addObject({});
  syncAll(map, other);
  const [first, second] = map.view.objects.toSorted((a, b) => a.number - b.number);
  expect(second.number).toBeGreaterThan(first.number);
  map.records.objects.remove(first.id);
  expect(layer.addObject({}).number).toBe(2);
  expect(map.view.objects).toContainEqual(second);
});

test("bad input names the field and changes nothing", () => {
  const { map, ground, rock, tileset } = plainMap(), before = meaning(map);
  const foreign = plainMap().rock;
  expect(() => map.updateSettings({ tileWidth: 0 })).toThrow(/tileWidth/);
  expect(() => map.updateSettings({ bounds: { x: 0, y: 0, width: 6e4, height: 6e4 } })).toThrow(
    /at most/,
  );
  expect(() => map.addTerrain({ tileset, layout: "blob" })).toThrow(/no layout "blob".*nocturne47/);
  expect(() => ground.paint([{ x: 0.5, y: 0 }], rock)).toThrow(/whole numbers/);
  expect(() => ground.paint(cellsOf("#"), { tileset, data: 2 ** 32 })).toThrow(/32-bit/);
  expect(() => ground.paint(cellsOf("#"), foreign)).toThrow(/not one of this map's terrains/);
  expect(() => ground.addObject({})).toThrow(/kind object/);
  expect(meaning(map)).toEqual(before);
});

test("junk among the records reads the same everywhere, and as a valid map", async () => {
  const junk = fc.oneof(
    fc.constantFrom(NaN, 1e300, -1, 0, 3, 0.5, 5n, "", "group", true, null),
    fc.constantFrom([], [1], [null], [{ id: 3 }], {}, { id: 3 }, { name: "a", value: NaN }),
    fc.constantFrom({ kind: "group", parent: 1 }, { width: 1e9, height: 1e9, x: 0, y: 0 }),
    fc.uint8Array(),
    fc.constant(null).map(() => new Y.Map()),
  );
  const write = fc.tuple(
    fc.constantFrom(...Object.keys(RECORD_SCHEMAS), "settings"),
    fc.nat(),
    fc.nat(),
    junk,
  );
  await fc.assert(fc.property(fc.array(write, { minLength: 20, maxLength: 40 }), (writes) => {
    const { map } = plainMap();
    for (const [table, pickId, pickField, value] of writes) {
      const fields = Object.keys(RECORD_SCHEMAS[table]?.entries ?? map.settings);
      const ids = [1, 0, 2 ** 32, "x", ...map.records[table]?.all.map(({ id }) => id) ?? []];
      const paths = [
        "",
        "/__proto__",
        "/properties/a",
        "/tiles/3",
        ...fields.map((field) => `/${field}`),
      ];
      map.doc.getMap(table).set(ids[pickId % ids.length] + paths[pickField % paths.length], value);
      meaning(map);
    }
    expect(meaning(joiner(map))).toEqual(meaning(map));
    expect(makeSnapshot(map.snapshot()).layers).toEqual(map.view.layers);
    for (const layer of map.layers) layer.tileAt(0, 0);
  }));
});

test("applying a snapshot is one ordinary edit", () => {
  const { map, ground, rock, water } = plainMap(3, 1);
  ground.paint(cellsOf("##."), rock);
  const snapshot = map.snapshot(), then = meaning(map);
  ground.paint(cellsOf(".##"), water);
  map.records.terrains.remove(rock.id);
  map.addLayer({ kind: "object" }).addObject({ type: "Chest" });
  map.updateSettings({ name: "Later" });
  const now = meaning(map);
  applySnapshot(map, snapshot);
  expect([draw(map), meaning(map)]).toEqual(["##.", then]);
  map.undo();
  expect(meaning(map)).toEqual(now);
});

test("layers past the limit are left out, so that the map stays valid", () => {
  const map = new TileMap();
  map.edit(() => Array.from({ length: 1030 }, () => map.records.layers.add({})));
  expect(makeSnapshot(map.snapshot()).layers).toHaveLength(1024);
});
