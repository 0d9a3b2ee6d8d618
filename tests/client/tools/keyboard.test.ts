import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../../client/commands/table.ts";
import { onlyCell } from "../../../client/tools/brush.ts";
import { blank, drive, type Driver, ORIENTATIONS } from "../../support/driver.ts";

function type(user: Driver, commands: string) {
  commands.split(" ").forEach((id) => user.run(id));
  return user;
}

describe.each(ORIENTATIONS)("keyboard editing on an %s map", (orientation) => {
  it("moves a cursor that shows the tile and stops at the edges, places and erases", () => {
    const user = drive(blank(3, 2), { orientation }).hold(1);
    type(
      user,
      "cursor-left cursor-up tap cursor-right cursor-right cursor-right cursor-down next-tile",
    );
    expect(type(user, "cursor-down").preview()).toBe("1..\n..2");
    type(user, "tap cursor-left tap").shows("1..\n.22");
    type(user, "delete").shows("1..\n..2");
  });

  it("spans a rectangle with two taps", () => {
    const user = drive(blank(3, 2), { orientation }).tool("rectangle");
    type(user, "tap cursor-right cursor-down").shows(blank(3, 2)).run("tap").shows("##.\n##.");
  });
});

it("steps through tiles and terrains, and stops at the ends", () => {
  const user = drive("."), held = () => onlyCell(user.toolbox.brush.value)!;
  type(user.hold(1), "previous-tile previous-tile");
  expect(held().data).toBe(0);
  type(user.hold(46), "next-tile next-tile");
  expect(held().data).toBe(47);
  type(user, "terrain-brush next-tile next-tile");
  expect(held().source).toBe(user.map.terrains[1].id);
});

it("has each command once, and shares a key only among commands that can be disabled", () => {
  expect(new Set(COMMANDS.map(({ id }) => id)).size).toBe(COMMANDS.length);
  const bound = COMMANDS.flatMap((command) =>
    (command.keys ?? []).map((key) => ({ key, command }))
  );
  for (const [key, sharing] of Map.groupBy(bound, ({ key }) => key.toLowerCase())) {
    expect(sharing.length === 1 || sharing.every(({ command }) => command.enabled), key).toBe(true);
  }
});
