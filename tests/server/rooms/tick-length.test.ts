import { expect, test } from "vitest";
import { TickLength } from "../../../server/rooms/tick-length.ts";

test("ticks lengthen while many rooms are busy, and are short again afterwards", () => {
  const length = new TickLength(), rooms = Array.from({ length: 200 }, () => ({}));
  const second = (at, count) => rooms.slice(0, count).map((room) => length.for(room, at * 1001))[0];
  expect([second(1, 200), second(2, 50), second(3, 200), second(9, 1)]).toEqual([22, 60, 30, 22]);
});
