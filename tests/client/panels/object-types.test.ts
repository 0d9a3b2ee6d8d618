import { expect, it } from "vitest";
import { changeArt } from "../../../client/panels/change-art.ts";
import { followTypes, renamedField } from "../../../shared/map/edits/object-types.ts";
import { objectProperties } from "../../../shared/map/snapshot.ts";
import { blank, drive } from "../../support/driver.ts";

/** Two chests, of which the second has its own gold and its own width. */
function chests() {
  const user = drive(blank(4, 1)), { map, editor } = user;
  const properties = [{ name: "gold", type: "number", value: 5 }];
  const { id } = map.records.objectTypes.add({ name: "Chest", properties });
  const layer = map.addLayer({ kind: "object" });
  layer.addObject({ type: "Chest" });
  layer.addObject({ type: "Chest", x: 32, width: 20, properties: { gold: 9 } });
  const rename = (name) => ({ properties: [old] }) => ({
    properties: [renamedField(old, { ...old, name })],
  });
  const values = () =>
    map.view.objects.map((object) =>
      objectProperties(map.view, object).map(({ name, value }) => `${name} ${value}`).join()
    );
  const change = (changes) => changeArt(editor, "objectTypes", id, changes);
  return { map, id, change, rename, values };
}

it("keeps each object's own value when a field is renamed, in one undo step", () => {
  const { map, change, rename, values } = chests();
  change(rename("coins"));
  expect(values()).toEqual(["coins 5", "coins 9"]);
  map.undo();
  expect(values()).toEqual(["gold 5", "gold 9"]);
});

it("catches up with several renamings at once, and with their undoing", () => {
  const { map, id, rename, values } = chests(), types = map.records.objectTypes, first = types.all;
  for (const name of ["coins", "loot"]) types.update(id, rename(name)(types.get(id)));
  followTypes(map, first);
  expect(values()).toEqual(["loot 5", "loot 9"]);
  const last = types.all;
  types.update(id, first[0]);
  followTypes(map, last);
  expect(values()).toEqual(["gold 5", "gold 9"]);
});

it("does not take a new field for one that was removed", () => {
  const { change, values } = chests();
  change({ properties: [{ name: "weight", type: "number", value: 1 }] });
  expect(values()).toEqual(["weight 1", "weight 1,gold 9"]);
});

it("gives objects the type's new icon, size and shape, where they have not set their own", () => {
  const { map, change } = chests(), tileset = map.tilesets[0].id;
  change({ tileset, data: 3, shape: "tile" });
  expect(map.view.objects[0]).toMatchObject({ tileset, data: 3, shape: "tile", x: 0, y: 16 });
  change({ data: 4, width: 32 });
  expect(map.view.objects).toMatchObject([{ data: 4, width: 32 }, { data: 4, width: 20 }]);
});
