import { expect, test } from "vitest";
import { joiner, meaning, syncAll } from "../../support/peers.ts";
import { cellsOf, draw, plainMap } from "../../support/text-map.ts";

function pair() {
  const made = plainMap(4, 1), other = joiner(made.map);
  return { ...made, other, theirs: other.layers[0] };
}

test("undo leaves the cells that a teammate has painted since", () => {
  const { map, ground, rock, water, other, theirs } = pair();
  ground.paint(cellsOf("####"), rock);
  syncAll(map, other);
  theirs.paint(cellsOf(".##."), water);
  theirs.paint(cellsOf("..#."), rock);
  syncAll(map, other);
  map.undo();
  expect(draw(map)).toBe(".~#.");
  map.redo();
  expect(draw(map)).toBe("#~##");
});

test("a teammate's paint beats an undo that has not seen it", () => {
  const { map, ground, rock, water, other, theirs } = pair();
  ground.paint(cellsOf("##.."), rock);
  const stroke = map.beginStep();
  for (let pass = 0; pass < 101; pass++) ground.paint(cellsOf("##.."), pass % 2 ? rock : null);
  stroke.commit();
  syncAll(map, other);
  theirs.paint(cellsOf(".#.."), water);
  map.undo();
  syncAll(map, other);
  expect([draw(map), draw(other)]).toEqual(["#~..", "#~.."]);
});

test("undoing a stroke that crossed a teammate's paint twice gives their paint back", () => {
  const { map, ground, rock, water, other, theirs } = pair();
  const stroke = map.beginStep();
  ground.paint(cellsOf("##.."), rock);
  syncAll(map, other);
  theirs.paint(cellsOf(".#.."), water);
  syncAll(map, other);
  ground.paint(cellsOf(".##."), rock);
  stroke.commit();
  map.undo();
  expect(draw(map)).toBe(".~..");
});

test("a cancelled step leaves nothing behind, and keeps what could be redone", () => {
  const { map, ground, rock, water } = pair();
  ground.paint(cellsOf("#..."), rock);
  map.undo();
  const stroke = map.beginStep();
  ground.paint(cellsOf("##.."), water);
  stroke.cancel();
  expect([draw(map), map.history.canUndo]).toEqual(["....", false]);
  map.redo();
  expect(draw(map)).toBe("#...");
});

test("an edit that throws changes nothing", () => {
  const { map, ground, rock } = pair(), before = meaning(map);
  const failing = () =>
    map.edit(() => {
      ground.paint(cellsOf("##.."), rock);
      map.addLayer({ opacity: 7 });
    });
  expect(failing).toThrow(/opacity in the layer/);
  expect([meaning(map), map.history.canUndo]).toEqual([before, false]);
});

test("undoing a layer's deletion brings back its cells, and those painted meanwhile", () => {
  const { map, ground, rock, water, other, theirs } = pair();
  ground.paint(cellsOf("#..."), rock);
  ground.remove();
  theirs.paint(cellsOf("...#"), water);
  syncAll(map, other);
  expect(other.layers).toEqual([]);
  map.undo();
  syncAll(map, other);
  expect(draw(other)).toBe("#..~");
});

test("undo does not remove a layer, tileset or terrain that a teammate has since used", () => {
  const { map, other } = pair();
  const step = map.beginStep();
  const tileset = map.records.tilesets.add({ name: "Used" });
  map.records.tilesets.add({ name: "Unused" });
  const terrain = map.addTerrain({ name: "Used", tileset });
  const used = map.addLayer({ name: "Used" });
  map.addLayer({ name: "Unused" }).paint(cellsOf("#"), map.addTerrain({ name: "Unused", tileset }));
  step.commit();
  syncAll(map, other);
  other.layer(used.id).paint(cellsOf("#"), terrain);
  syncAll(map, other);
  map.undo();
  const names = (list) => list.map(({ name }) => name);
  expect([map.layers, map.tilesets, map.terrains].map(names))
    .toEqual([["Ground", "Used"], ["Sheet", "Used"], ["#", "~", "Used"]]);
});

test("undo leaves a field that a teammate has changed since", () => {
  const { map, ground, other, theirs } = pair();
  ground.update({ name: "Mine", opacity: 0.5 });
  syncAll(map, other);
  theirs.update({ name: "Theirs" });
  syncAll(map, other);
  map.undo();
  expect(ground.record).toMatchObject({ name: "Theirs", opacity: 1 });
});

test("a map that can only be viewed refuses every edit", () => {
  const { map, ground, rock } = pair();
  map.readOnly = true;
  const edits = [
    () => ground.paint([], rock),
    () => map.addLayer(),
    () => map.undo(),
    () => map.beginStep(),
  ];
  for (const edit of edits) expect(edit).toThrow(/view the map, but not edit/);
});

test("an undo in slices that is ended early puts everything back, and can be done again", () => {
  const { map, ground, rock } = plainMap(100, 1), empty = meaning(map);
  ground.paint(cellsOf("#".repeat(100)), rock);
  const painted = meaning(map), slices = map.history.inSlices("undo");
  expect(slices.next().value).toBe(0.25);
  expect(draw(map)).toBe(".".repeat(32) + "#".repeat(68));
  slices.return();
  expect([meaning(map), map.history.canRedo]).toEqual([painted, false]);
  map.history.inSlices("undo").next();
  map.redo();
  expect(meaning(map)).toEqual(painted);
  map.undo();
  expect(meaning(map)).toEqual(empty);
});

test.each([
  ["a saved brush", (map, { id }) => map.records.brushes.add({ cells: [id, 0, 0] })],
  [
    "what a terrain joins",
    (map, used) => map.updateTerrain(map.terrains[0], { neighbours: [used] }),
  ],
])("undo keeps a terrain that a teammate has put in %s", (_, use) => {
  const { map, other, tileset } = pair(), terrain = map.addTerrain({ tileset });
  syncAll(map, other);
  use(other, terrain);
  syncAll(map, other);
  map.undo();
  expect(map.terrains).toContainEqual(terrain);
});
