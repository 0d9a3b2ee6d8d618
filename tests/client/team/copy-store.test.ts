import { expect, it } from "vitest";
import * as Y from "yjs";
import { encodeInSlices } from "../../../client/encode-doc.ts";
import { applyLog } from "../../../client/team/offline/copy-store.ts";
import { joiner, meaning } from "../../support/peers.ts";
import { plainMap } from "../../support/text-map.ts";

it("reads a row's first update only for a document that lacks some of it", async () => {
  const { map } = plainMap(), layer = map.addLayer({ kind: "object" }), behind = joiner(map);
  map.records.objects.remove(layer.addObject({}).id);
  const level = joiner(map);
  // This only deletes, so `level` has reached the row's state and still needs the rest.
  map.undo();
  const base = Y.encodeStateVector(map.doc), [bulk, deletions] = await encodeInSlices(map.doc);
  await applyLog(behind.doc, [{ base, updates: [bulk, deletions] }]);
  await applyLog(level.doc, [{ base, updates: [Uint8Array.of(255), deletions] }]);
  expect(map.view.objects).toHaveLength(1);
  expect([meaning(behind), meaning(level)]).toEqual([meaning(map), meaning(map)]);
});
