import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import * as Y from "yjs";
import { AgelessDoc } from "../../../shared/map/ageless-doc.ts";

const OWN = 1;

function docOf(Kind, client) {
  const doc = new Kind();
  doc.clientID = client;
  return doc;
}

/** Writes to the root, or to a nested list that any writer may have made. */
function write(doc, { kind, key }) {
  const root = doc.getMap("root"), list = root.get(key);
  if (kind === "remove") root.delete(key);
  else if (kind === "nest" || !list) root.set(key, new Y.Array());
  else if (kind === "trim" && list.length > 0) list.delete(0);
  else list.push([list.length]);
}

function updateBy(client, doc, edit) {
  const theirs = docOf(Y.Doc, -1), known = Y.encodeStateVector(doc);
  Y.applyUpdate(theirs, Y.encodeStateAsUpdate(doc));
  theirs.clientID = client;
  write(theirs, edit);
  return Y.encodeStateAsUpdate(theirs, known);
}

/** All that a program could see of a document while it goes through these transactions. */
function play(Kind, transactions) {
  const doc = docOf(Kind, OWN), seen = [];
  const look = (when, ...more) =>
    seen.push([when, Y.encodeStateVector(doc), Y.encodeStateAsUpdate(doc), ...more]);
  const act = ({ by, ...edit }) => {
    if (by === OWN) write(doc, edit);
    else Y.applyUpdate(doc, updateBy(by, doc, edit));
    look("acted");
  };
  let replies = [];
  const reply = (when) => {
    const due = replies.filter((each) => each.when === when);
    replies = replies.filter((each) => each.when !== when);
    for (const { action } of due) act(action);
  };
  // Yjs takes a random id when an update seems to claim its own.
  doc.on("afterTransactionCleanup", () => {
    seen.push(doc.clientID === OWN);
    doc.clientID = OWN;
  });
  for (const when of LISTENERS) {
    doc.on(when, (first) => {
      look(when, first instanceof Uint8Array && first);
      reply(when);
    });
  }
  doc.getMap("root").observeDeep((events) => {
    for (const { path, changes: { delta, keys } } of events) {
      look("observer", path, delta, [...keys].map(([key, { action }]) => [key, action]));
    }
  });
  for (const transaction of transactions) {
    replies = transaction.replies;
    const work = () => {
      transaction.actions.forEach(act);
      if (transaction.throws) throw new Error("On purpose");
    };
    const run = () => transaction.isWrapped ? doc.transact(work) : work();
    if (transaction.throws) expect(run).toThrow("On purpose");
    else run();
    look("between");
  }
  return seen;
}

const LISTENERS = ["beforeTransaction", "afterTransaction", "afterTransactionCleanup", "update"];
const action = fc.record({
  by: fc.integer({ min: OWN, max: 6 }),
  kind: fc.constantFrom("nest", "push", "push", "trim", "remove"),
  key: fc.constantFrom("a", "b", "c"),
});

const transaction = fc.record({
  actions: fc.array(action, { maxLength: 3 }),
  replies: fc.array(
    fc.record({ when: fc.constantFrom(...LISTENERS.slice(1)), action }),
    { maxLength: 2 },
  ),
  isWrapped: fc.boolean(),
  throws: fc.boolean(),
});

test("shows the same updates, events and states as a Y.Doc", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await fc.assert(
    fc.property(fc.array(transaction, { maxLength: 12, size: "max" }), (transactions) => {
      expect(play(AgelessDoc, transactions)).toEqual(play(Y.Doc, transactions));
    }),
  );
});

test("a transaction does not visit the writers that it leaves alone", () => {
  const doc = docOf(AgelessDoc, OWN), push = { kind: "push", key: "a" };
  for (let client = 2; client < 50; client++) {
    Y.applyUpdate(doc, updateBy(client, doc, { kind: "nest", key: String(client) }));
  }
  let visits = 0;
  const idle = doc.store.clients.get(30).at(-1), { id } = idle;
  Object.defineProperty(idle, "id", { get: () => (visits++, id) });
  doc.on("update", () => {});
  doc.transact(() => write(doc, push));
  expect(visits).toBe(0);
  Y.encodeStateVector(doc);
  expect(visits).toBe(1);
});
