import { expect, it } from "vitest";
import * as Y from "yjs";
import { applyAll, loadDoc } from "../../../server/rooms/load-doc.ts";
import { slicesOf } from "../../../shared/sync/slices.ts";
import { seededRandom } from "../../support/random.ts";

it.each([1, 2, 3])("cuts a document into updates that each apply in turn (seed %i)", (seed) => {
  const next = seededRandom(seed), docs = [0, 1, 2, 3].map(() => new Y.Doc());
  const pull = (to: Y.Doc, from: Y.Doc) =>
    Y.applyUpdate(to, Y.encodeStateAsUpdate(from, Y.encodeStateVector(to)));
  for (let step = 0; step < 6000; step++) {
    const doc = docs[next(4)], list = doc.getArray("list"), action = next(20);
    const at = next(list.length + 1), inner = list.get(at);
    if (action === 0) pull(doc, docs[next(4)]);
    else if (action < 3 && inner) list.delete(at);
    else if (action < 9 && inner instanceof Y.Array) inner.push([step, step]);
    else if (action < 14) list.insert(at, [new Y.Array()]);
    else doc.getMap("table").set(`${next(50)}`, step);
  }
  const whole = loadDoc(docs.map((doc) => Y.encodeStateAsUpdate(doc)));
  const slices = slicesOf(Y.encodeStateAsUpdate(whole)), copy = new Y.Doc();
  for (const slice of slices) applyAll(copy, [slice]);
  expect(slices.length).toBeGreaterThan(4);
  expect(copy.getArray("list").toJSON()).toEqual(whole.getArray("list").toJSON());
  expect(copy.getMap("table").toJSON()).toEqual(whole.getMap("table").toJSON());
  expect(Y.equalSnapshots(Y.snapshot(copy), Y.snapshot(whole))).toBe(true);
});
