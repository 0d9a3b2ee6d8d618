import { expect, it } from "vitest";
import { thinOut } from "../../../server/rooms/thinning.ts";

const MINUTE = 60_000, DAY = 24 * 60 * MINUTE, NOW = 700 * DAY;
const version = (age: number, label = {}) => (
  { id: `${age}`, time: NOW - age, name: "", reason: "", contributors: [], ...label }
);

it("keeps every recent version, and fewer the older they are", () => {
  const all = Array.from({ length: 365 * 288 }, (_, i) => version(1 + i * 5 * MINUTE));
  const removed = new Set(thinOut(all, NOW).map(({ id }) => id));
  const keptWithin = (age: number) =>
    all.filter(({ id, time }) => !removed.has(id) && NOW - time < age).length;
  expect([60 * MINUTE, 2 * DAY, 60 * DAY, Infinity].map(keptWithin)).toEqual([12, 59, 117, 163]);
});

it("keeps named versions, recent ones from before a large change, and the first", () => {
  const labels = [{}, {}, { name: "Good" }, { reason: "Before restoring" }, {}, {}];
  const removed = (age: number) =>
    thinOut(labels.map((label, i) => ({ ...version(age + 1 + i, label), id: `${i}` })), NOW);
  expect(removed(10 * DAY)).toEqual([{ id: "1", heir: "0" }, { id: "4", heir: "3" }]);
  expect(removed(100 * DAY).map(({ id }) => id)).toEqual(["1", "3", "4"]);
});
