import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import * as Y from "yjs";
import { affectedArea, resolveArea } from "../../../shared/autotile/resolve.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { intersect } from "../../../shared/map/rect.ts";
import { joiner, meaning, syncAll } from "../../support/peers.ts";
import { seededRandom } from "../../support/random.ts";
import { plainMap } from "../../support/text-map.ts";

/** Spans four chunks, and is small enough for edits to collide. */
const BOUNDS = { x: -6, y: -5, width: 12, height: 10 };

afterEach(() => vi.restoreAllMocks());

/** Ids break ties, so they follow the seed too. */
function start(next) {
  vi.spyOn(crypto, "getRandomValues").mockImplementation((ids) => ids.fill(next(2 ** 32)));
  const made = plainMap();
  made.map.history.without(() => made.map.updateSettings({ bounds: BOUNDS }));
  return made;
}

/** One call that a person could make. */
function randomEdit(map, { tileset, rock, water }, next) {
  const layer = map.layers[next(map.layers.length)];
  const area = Region.ofRect({
    x: next(14) - 7,
    y: next(12) - 6,
    width: 1 + next(5),
    height: 1 + next(5),
  });
  const edits = [
    () => layer.paint(area, rock),
    () => layer.paint(area, water),
    () => layer.paint(area, null),
    () => layer.paint(area, { tileset, data: next(2 ** 32) }),
    () => layer.paintBits(area, 1 << 19 + next(2), next(2) === 0),
    () => layer.update({ name: `Name ${next(9)}` }),
    () => layer.update({ properties: [{ name: `p${next(3)}`, value: next(9) }] }),
    () => map.records.layers.move(layer.id, next(3)),
    () => map.addLayer(),
    () => map.layers.length > 1 && layer.remove(),
  ];
  if (layer) edits[next(next(3) === 0 ? edits.length : 4)]();
}

/** Keeps a layer's resolved tiles up to date as a canvas does: only round what changed. */
function watch(map, layer) {
  const { words } = resolveArea(map.view, layer.record, BOUNDS);
  const update = (area) => {
    const part = intersect(area, BOUNDS);
    const fresh = part && resolveArea(map.view, layer.record, part).words;
    fresh?.forEach((word, i) => {
      const x = part.x - BOUNDS.x + i % part.width,
        y = part.y - BOUNDS.y + Math.floor(i / part.width);
      words[y * BOUNDS.width + x] = word;
    });
  };
  map.cellChanges.on((changes) => changes.forEach(({ area }) => update(affectedArea(area))));
  map.recordChanges.on(() => update(BOUNDS));
  return words;
}

test("clients converge through partitions, reordering, undo and racing compactions", async () => {
  await fc.assert(fc.property(fc.integer(), (seed) => {
    const next = seededRandom(seed), made = start(next);
    const maps = [made.map, joiner(made.map), joiner(made.map), joiner(made.map)];
    for (const { doc } of maps) doc.clientID = next(2 ** 32);
    const watcher = maps[1], watchedLayer = watcher.layers[0];
    const watched = watch(watcher, watchedLayer);
    const inFlight = [];
    for (const from of maps) {
      from.doc.on("update", (update, _origin, _doc, { local }) => {
        if (local) inFlight.push(...maps.filter((to) => to !== from).map((to) => ({ to, update })));
      });
    }
    const deliver = (index) => {
      const [{ to, update }] = inFlight.splice(index, 1);
      Y.applyUpdate(to.doc, update);
    };
    let cutOff;
    for (let turn = 0; turn < 120; turn++) {
      const map = maps[next(maps.length)], action = next(20);
      if (action < 8) randomEdit(map, made, next);
      else if (action < 10) map.undo();
      else if (action < 11) map.redo();
      else if (action < 13) map.grid.compact("all", 1 + next(4));
      else if (action < 14) cutOff = maps[next(maps.length + 1)];
      else {
        for (let tries = next(12); tries > 0 && inFlight.length > 0; tries--) {
          const index = next(inFlight.length);
          if (inFlight[index].to !== cutOff) deliver(index);
        }
      }
    }
    while (inFlight.length > 0) deliver(next(inFlight.length));

    const expected = meaning(joiner(maps[0]));
    for (const map of maps) expect(meaning(map)).toEqual(expected);
    if (watcher.layer(watchedLayer.id)) {
      expect(watched).toEqual(resolveArea(watcher.view, watchedLayer.record, BOUNDS).words);
    }
    maps[0].grid.compact("all");
    syncAll(...maps);
    for (const map of [...maps, joiner(maps[0])]) expect(meaning(map)).toEqual(expected);
  }));
});

test("alone, N undos and then N redos pass through every earlier state exactly", async () => {
  await fc.assert(fc.property(fc.integer(), (seed) => {
    const next = seededRandom(seed), made = start(next), { map } = made;
    const states = [meaning(map)];
    let steps = 0;
    map.history.changes.on(() => steps++);
    while (states.length < 15) {
      const step = map.beginStep(), before = steps;
      for (let calls = 1 + next(4); calls > 0; calls--) randomEdit(map, made, next);
      if (next(6) === 0) step.cancel();
      step.commit();
      if (steps > before) states.push(meaning(map));
      else expect(meaning(map)).toEqual(states.at(-1));
      if (next(4) === 0) map.grid.compact("all");
      if (next(5) === 0 && states.length > 1) {
        map.undo();
        states.pop();
      }
    }
    for (let round = 0; round < 2; round++) {
      for (const state of states.toReversed().slice(1)) {
        map.undo();
        expect(meaning(map)).toEqual(state);
      }
      expect(map.history.canUndo).toBe(false);
      for (const state of states.slice(1)) {
        map.redo();
        expect(meaning(map)).toEqual(state);
      }
    }
  }));
});
