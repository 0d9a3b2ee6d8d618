import { describe, expect, it, vi } from "vitest";
import { blank, drive, ORIENTATIONS } from "../../support/driver.ts";

it("the inspector follows the brush, however it was chosen", () => {
  const user = drive("~3"), { subject } = user.editor.panels;
  user.tool("picker").click([0, 0]);
  expect(subject.value).toEqual({ kind: "terrain", id: user.map.terrains[1].id });
  user.tool("picker").click([1, 0]).run("next-tile");
  expect(subject.value).toEqual({ kind: "tiles", id: user.map.tilesets[0].id, tiles: [4] });
});

describe("on a layer of larger cells", () => {
  function coarse() {
    const user = drive(blank(6, 3)), [ground] = user.map.layers;
    const large = user.map.addLayer({ cellWidth: 48, cellHeight: 48 });
    user.editor.chosenLayer.value = large.id;
    return { user, ground, large, active: () => user.editor.activeLayer.value.id };
  }

  it.each(["~", 3])("choosing %s goes to the layer that it fits", (what) => {
    const { user, ground, active } = coarse();
    user.hold(what);
    expect(active()).toBe(ground.id);
  });

  it("a layer that I choose afterwards stays", () => {
    const { user, large, active } = coarse();
    user.hold(3).editor.chosenLayer.value = large.id;
    user.run("mirror").run("next-tile");
    expect(active()).toBe(large.id);
    const type = user.map.records.objectTypes.add({ name: "Chest" }).id;
    user.toolbox.brush.value = { kind: "object", type };
    user.editor.chosenLayer.value = large.id;
    expect(active()).toBe(large.id);
  });
});

it.each(ORIENTATIONS)("on an %s map, a drag moves an image layer in one step", (orientation) => {
  const user = drive(blank(4, 4), { orientation }), image = user.map.addLayer({ kind: "image" });
  user.editor.chosenLayer.value = image.id;
  user.press({ x: 1, y: 1 }).move({ x: 5, y: 5 }).move({ x: 11, y: -2 }).release();
  expect(image.record).toMatchObject({ offsetX: 10, offsetY: -3 });
  user.press({ x: 0, y: 0 }).move({ x: 9, y: 9 }).run("cancel").run("undo");
  expect(image.record).toMatchObject({ offsetX: 0, offsetY: 0 });
  expect(user.tool("brush").editor.activeLayer.value.kind).toBe("tile");
});

it("thousands of objects are duplicated, moved and deleted in one step each", async () => {
  const user = drive(blank(4, 4)), { map } = user, layer = map.addLayer({ kind: "object" });
  map.edit(() => Array.from({ length: 2000 }, () => layer.addObject({})));
  const places = async (command) => {
    await user.run(command).written();
    return Object.entries(Object.groupBy(map.view.objects, ({ x }) => x))
      .map(([x, all]) => `${all.length} at ${x}`);
  };
  user.tool("select-objects").run("select-all");
  expect(await places("duplicate")).toEqual(["2000 at 0", "2000 at 16"]);
  expect(await places("nudge-right")).toEqual(["2000 at 0", "2000 at 32"]);
  expect(await places("delete")).toEqual(["2000 at 0"]);
  expect(await places("undo")).toEqual(["2000 at 0", "2000 at 32"]);
  expect(await places("undo")).toEqual(["2000 at 0", "2000 at 16"]);
  const views = vi.spyOn(map, "view", "get");
  expect(await places("undo")).toEqual(["2000 at 0"]);
  expect(views.mock.calls.length, "views of the whole map").toBeLessThan(1000);
});
