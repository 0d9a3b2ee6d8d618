import { describe, expect, it } from "vitest";
import { Editor } from "../../../client/editor.ts";
import {
  addLayerAbove,
  duplicateLayer,
  groupLayer,
  placeLayer,
  stepLayer,
  ungroup,
} from "../../../client/panels/layers/layer-edits.ts";
import { inherited, lineage } from "../../../shared/map/layer-tree.ts";
import { joiner, meaning, syncAll } from "../../support/peers.ts";
import { cellsOf, draw, plainMap } from "../../support/text-map.ts";

/** Bottom first, each with the groups that hold it. */
function stack({ view: { layers } }) {
  return layers.map((layer) => lineage(layers, layer).map(({ name }) => name).reverse().join("/"))
    .join(" ");
}

const named = (map, name) => map.view.layers.find((layer) => layer.name === name);

function layered() {
  const made = plainMap(4, 2), { map } = made;
  const group = map.addLayer({ name: "G", kind: "group" });
  map.addLayer({ name: "A", parent: group.id });
  map.addLayer({ name: "Top" });
  return made;
}

describe("the stack of layers", () => {
  it("steps a layer up through a group and down again, a row at a time", () => {
    const { map } = layered();
    const stacks = [
      "Ground G G/A Top",
      "G G/Ground G/A Top",
      "G G/A G/Ground Top",
      "G G/A Ground Top",
      "G G/A Top Ground",
    ];
    const step = (by) => (stepLayer(map, named(map, "Ground"), by), stack(map));
    expect([1, 1, 1, 1, 1].map(step)).toEqual([...stacks.slice(1), stacks[4]]);
    expect([-1, -1, -1, -1, -1].map(step)).toEqual([...stacks.slice(0, 4).reverse(), stacks[0]]);
  });

  it("does not put a group inside itself", () => {
    const { map } = layered();
    placeLayer(map, named(map, "G").id, "above", named(map, "A"));
    expect(stack(map)).toBe("Ground G G/A Top");
  });

  it("adds a layer with a fresh name beside the active one", () => {
    const { map } = layered();
    addLayerAbove(map, "tile", named(map, "A"));
    addLayerAbove(map, "tile", named(map, "Ground"));
    expect(stack(map)).toBe("Ground Tiles 2 G G/A G/Tiles Top");
  });

  it("keeps how a layer looks when its group is dissolved", () => {
    const { map, ground } = layered();
    ground.update({ opacity: 0.5, offsetX: 2 });
    map.layer(groupLayer(map, ground.record)).update({ opacity: 0.5, offsetX: 3, locked: true });
    const before = inherited(map.view.layers, ground.record);
    ungroup(map, named(map, "Group"));
    expect(stack(map)).toBe("Ground G G/A Top");
    expect(inherited(map.view.layers, ground.record)).toEqual(before);
  });

  it("duplicates a group with its cells, bits and objects, as one undo step", () => {
    const { map, rock } = layered(), group = named(map, "G"), inner = map.layer(named(map, "A").id);
    inner.paint(cellsOf(".##.\n#..."), rock);
    inner.paintBits([{ x: 3, y: 1 }], 1 << 19, true);
    const things = map.addLayer({ name: "Things", kind: "object", parent: group.id });
    const door = things.addObject({ name: "Door" });
    things.addObject({
      name: "Lever",
      properties: [{ name: "opens", type: "object", value: door.id }],
    });
    const before = meaning(map);

    duplicateLayer(new Editor(map), group);
    expect(stack(map)).toBe("Ground G G/A G/Things G copy G copy/A G copy/Things Top");
    const [cells, objects] = map.layers.slice(5);
    expect(draw(map, cells)).toBe(".##.\n#...");
    expect(cells.wordAt(3, 1)).toBe(1 << 19);
    const [newDoor, newLever] = objects.objects;
    expect(newLever.properties[0].value).toBe(newDoor.id);
    expect(map.view.objects.map(({ number }) => number).sort()).toEqual([1, 2, 3, 4]);
    map.undo();
    expect(meaning(map)).toEqual(before);
  });

  it("ends the same for two people who reorder at once, with no layer lost or doubled", () => {
    const { map } = layered(), other = joiner(map);
    placeLayer(map, named(map, "Top").id, "below", named(map, "Ground"));
    placeLayer(other, named(other, "Top").id, "inside", named(other, "G"));
    placeLayer(other, named(other, "Ground").id, "above", named(other, "G"));
    syncAll(map, other);
    expect(stack(map)).toBe(stack(other));
    expect(map.layers.map(({ name }) => name).sort()).toEqual(["A", "G", "Ground", "Top"]);
  });
});
