import { describe, expect, it } from "vitest";
import {
  removeComment,
  reply,
  startThread,
  threadsOf,
} from "../../../client/team/comments/threads.ts";
import { newMap } from "../../../shared/mod.ts";

const threads = (map) =>
  threadsOf(map.comments.all).map((first) => [first, ...first.replies].map(({ text }) => text));

describe("threads", () => {
  it("are listed newest first, open again on a reply, and go with their replies", () => {
    const map = newMap(), first = startThread(map, { x: 1, y: 2 }, "Ada", "one");
    startThread(map, { x: 1, y: 2 }, "Bo", "two");
    map.comments.update(first, { resolved: true });
    reply(map, first, "Bo", "but");
    expect(threads(map)).toEqual([["two"], ["one", "but"]]);
    expect(map.comments.get(first).resolved).toBe(false);
    removeComment(map, first);
    expect(map.comments.all.map(({ text }) => text)).toEqual(["two"]);
  });

  it("change no export", async () => {
    const map = newMap({ width: 4, height: 4 });
    map.layers[0].paint([{ x: 1, y: 1 }], map.terrains[0]);
    const exports = () =>
      Promise.all(
        ["grout", "tmx", "tmj", "tscn", "csv", "png"].map((format) => map.export(format)),
      );
    const before = await exports();
    startThread(map, { x: 1, y: 1 }, "Ada", "Not for players");
    expect(await exports()).toEqual(before);
  });
});
