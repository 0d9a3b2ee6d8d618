// Edits to more objects than are written in one slice.
import { expect, it } from "vitest";
import { changeArt } from "../../../client/panels/change-art.ts";
import { wholeRestoration } from "../../../client/team/history/restore.ts";
import { writePatches } from "../../../client/tools/write.ts";
import { blank, drive, teammateOf } from "../../support/driver.ts";

const COUNT = 1200;

function chests() {
  const user = drive(blank(4, 4)), { map } = user, layer = map.addLayer({ kind: "object" });
  const type = map.records.objectTypes.add({ name: "Chest" }).id;
  map.edit(() => Array.from({ length: COUNT }, (_, x) => layer.addObject({ type: "Chest", x })));
  const types = () => [...new Set(map.view.objects.map(({ type }) => type))];
  const rename = () => changeArt(user.editor, "objectTypes", type, { name: "Crate" });
  return { user: user.tool("select-objects"), map, type, types, rename };
}

it("renames a type's objects in slices, which undo as one", async () => {
  const { user, map, types, rename } = chests();
  rename();
  expect(types()).toEqual(["Crate", "Chest"]);
  await user.written();
  expect(types()).toEqual(["Crate"]);
  await user.run("undo").written();
  expect([types(), map.view.objectTypes[0].name]).toEqual([["Chest"], "Chest"]);
});

it("takes back the type's change too when that is cancelled", () => {
  const { user, map, types, rename } = chests();
  rename();
  user.toolbox.writing.value!.cancel();
  expect([types(), map.view.objectTypes[0].name]).toEqual([["Chest"], "Chest"]);
});

it("leaves alone an object that a teammate gives another type meanwhile", async () => {
  const { user, map, types, rename } = chests(), { teammate, sync } = teammateOf(user);
  rename();
  teammate.map.records.objects.update(map.view.objects.at(-1)!.id, { type: "Door" });
  sync();
  await user.written();
  expect(types()).toEqual(["Crate", "Door"]);
});

it("changes a type at once where its objects have nothing to follow", () => {
  const { user, type } = chests();
  changeArt(user.editor, "objectTypes", type, { colour: "#123456" });
  expect(user.toolbox.writing.value).toBe(null);
});

it.each([["with room between the others", 1], ["with none", 0]])(
  "moves many objects among the others, %s",
  async (_, gap) => {
    const { user, map } = chests(), places = () => map.view.objects.map(({ x }) => x);
    map.records.objects.update(map.view.objects[1].id, { order: gap });
    const before = places();
    user.toolbox.selectedObjects.value = map.view.objects.slice(2).map(({ id }) => id);
    await user.run("send-backward").written();
    expect(places()).toEqual([before[0], ...before.slice(2), before[1]]);
    await user.run("undo").written();
    expect(places()).toEqual(before);
  },
);

it("restores objects in slices, and says so only once all are back", async () => {
  const { user, map } = chests(), version = map.snapshot(), counts: number[] = [];
  await user.run("select-all").run("delete").written();
  const { patches, records } = wholeRestoration(map, version, () => false);
  const onDone = () => counts.push(map.view.objects.length);
  writePatches(user.editor, patches, { records, onDone });
  expect(map.view.objects.length).toBeLessThan(COUNT);
  await user.written();
  expect([counts, map.view.objects]).toEqual([[COUNT], version.objects]);
  await user.run("undo").written();
  expect(map.view.objects).toEqual([]);
});
