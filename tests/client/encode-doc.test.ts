import { expect, it, onTestFinished, vi } from "vitest";
import * as Y from "yjs";
import { encodeWhole } from "../../client/encode-doc.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { joiner, meaning, syncAll } from "../support/peers.ts";
import { seededRandom } from "../support/random.ts";
import { plainMap } from "../support/text-map.ts";

it("encodes a map that two people go on editing meanwhile", async () => {
  const { map, ground, rock } = plainMap(64, 64), layer = map.addLayer({ kind: "object" });
  const ids = Array.from({ length: 1000 }, (_, x) => layer.addObject({ x }).id);
  const other = joiner(map), next = seededRandom(1);
  const edit = () => {
    for (const { records } of [map, other]) {
      for (const id of ids.slice(0, 50)) records.objects.update(id, { y: next(100) });
      records.objects.remove(ids[next(ids.length)]);
    }
    ground.paint([{ x: next(64), y: next(64) }], rock);
    if (next(3) === 0) map.undo();
    syncAll(map, other);
  };
  edit();
  // With this clock, every chance to pause is taken.
  let now = 0, edits = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now += 1000);
  onTestFinished(() => clock.mockRestore());
  const timer = setInterval(() => (edit(), edits++));
  const updates = await encodeWhole(map.doc).finally(() => clearInterval(timer));
  const copy = new TileMap();
  for (const update of updates) Y.applyUpdate(copy.doc, update);
  expect(edits).toBeGreaterThan(0);
  expect([copy.doc.store.pendingStructs, copy.doc.store.pendingDs]).toEqual([null, null]);
  expect(meaning(copy)).toEqual(meaning(map));
});
