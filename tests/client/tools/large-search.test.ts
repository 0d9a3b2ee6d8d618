// Fill, replace and the wand on a map that is too large to search in one go.
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Region } from "../../../shared/map/cells/region.ts";
import { driverFor } from "../../support/driver.ts";
import { plainMap } from "../../support/text-map.ts";

const SIDE = 1024, WALL = 900;

// Every slice runs out of time at once, however quick the machine is.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now += 1000);
});
afterEach(() => vi.restoreAllMocks());

/** Empty, but for a wall from top to bottom. */
function walled() {
  const { map, ground, rock, water } = plainMap(SIDE, SIDE);
  map.history.without(() =>
    ground.paint(Region.ofRect({ x: WALL, y: 0, width: 1, height: SIDE }), rock)
  );
  const ends = () =>
    [0, WALL - 1, WALL, SIDE - 1].map((x) => ground.terrainAt(x, SIDE - 1)?.name ?? ".").join("");
  return { user: driverFor(map).hold("~"), ground, water, ends };
}

it("previews a fill once it is found, while the pointer moves and the map changes", async () => {
  const { user, ground, water } = walled(), { hint } = user.toolbox;
  user.tool("fill").move([5, 5]);
  expect(hint.value).toMatchObject({ cursor: "progress", cells: undefined });
  user.move([6, 5]);
  ground.paint([{ x: 7, y: 5 }], water);
  await expect.poll(() => hint.value.isUnfinished, { timeout: 20_000 }).toBeUndefined();
  expect(hint.value.cells!.bounds()).toEqual({ x: 0, y: 0, width: WALL, height: SIDE });
  expect(hint.value.cells!.has(7, 5)).toBe(false);
});

it.each([["fill", "~~#."], ["replace", "~~#~"]])(
  "%s ends as one step, though let go early",
  async (tool, painted) => {
    const { user, ends } = walled();
    user.tool(tool).click([5, 5]);
    expect(ends()).toBe("..#.");
    await user.written();
    expect(ends()).toBe(painted);
    user.map.undo();
    expect([ends(), user.map.history.canUndo]).toEqual(["..#.", false]);
  },
);

it.each([["wand", WALL], ["same", SIDE]])(
  "%s selects what it finds after the click",
  async (tool, width) => {
    const { user } = walled(), { selection } = user.toolbox;
    user.tool(tool).click([5, 5]);
    expect(selection.value).toBe(null);
    await user.written();
    expect(selection.value!.bounds()).toEqual({ x: 0, y: 0, width, height: SIDE });
  },
);

it("paints nothing if the search is cancelled", async () => {
  const { user, ends } = walled();
  user.tool("fill").click([5, 5]);
  user.toolbox.writing.value!.cancel();
  user.move([5, 5]);
  await expect.poll(() => user.toolbox.hint.value.cells, { timeout: 20_000 }).toBeDefined();
  expect([ends(), user.map.history.canUndo]).toEqual(["..#.", false]);
});
