import { describe, expect, it } from "vitest";
import { Editor } from "../../../client/editor.ts";
import { changesBetween, inWords } from "../../../client/team/history/changes.ts";
import { areaRestoration, wholeRestoration } from "../../../client/team/history/restore.ts";
import { writePatches } from "../../../client/tools/write.ts";
import { bitsCell } from "../../../shared/map/cells/cell.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { cellsOf, draw, picture, plainMap } from "../../support/text-map.ts";

const write = (map, { patches, records }) => writePatches(new Editor(map), patches, { records });

function restoreArea(map, version, drawing, { allLayers = true, keeps = () => false } = {}) {
  const area = { region: Region.ofPoints(cellsOf(drawing)), layer: map.view.layers[0], allLayers };
  write(map, areaRestoration(map, version, area, keeps));
}

const differences = async (a, b) => inWords(await changesBetween(a, b));
const names = (records) => records.map(({ name }) => name);

describe("restoring", () => {
  it("makes the whole map as it was, and undoes as one step", async () => {
    const { map, ground, rock, water } = plainMap(70, 2);
    ground.paint([{ x: 0, y: 0 }, { x: 40, y: 1 }], rock);
    const version = map.snapshot();
    ground.paint([{ x: 0, y: 0 }, { x: 69, y: 0 }], water);
    map.writeCells(
      ground.id,
      "bits",
      Region.ofPoints([{ x: 3, y: 0 }]).filledWith(bitsCell(1 << 20)),
    );
    map.addLayer({ kind: "object" }).addObject({ x: 1, y: 1 });
    map.records.terrains.remove(rock.id);
    const spoilt = map.snapshot();
    expect(await differences(version, spoilt)).toBe("3 cells, 1 object, layers and terrains");

    write(map, wholeRestoration(map, version, () => false));
    expect(await differences(version, map.view)).toBe("");
    map.undo();
    expect(await differences(spoilt, map.view)).toBe("");
  });

  it("changes an area of any shape, on every layer or on one", () => {
    const { map, ground, rock, water } = plainMap(4, 2), all = cellsOf("####\n####");
    ground.paint(cellsOf("####"), rock);
    const version = map.snapshot(), later = map.addLayer();
    for (const layer of [ground, later]) layer.paint(all, water);
    restoreArea(map, version, "#...\n#...", { allLayers: false });
    restoreArea(map, version, "..##\n...#");
    expect(draw(map)).toBe(picture("#~##\n.~~."));
    expect(draw(map, later)).toBe(picture("~~..\n~~~."));
  });

  it("brings back the layers and art that the area needs, and no others", async () => {
    const { map, rock, water, tileset } = plainMap(4, 1), { records } = map;
    const group = map.addLayer({ name: "Group", kind: "group" });
    const near = map.addLayer({ name: "Near", parent: group.id }),
      far = map.addLayer({ name: "Far" });
    near.paint(cellsOf("#..."), rock);
    far.paint(cellsOf("...#"), water);
    const version = map.snapshot();
    near.paint(cellsOf("#..."), null);
    for (const { id } of [near, group, far]) records.layers.remove(id);
    for (const { id } of [rock, water]) records.terrains.remove(id);
    records.tilesets.remove(tileset.id);
    const spoilt = map.snapshot();

    restoreArea(map, version, "##..");
    expect([map.view.layers, map.terrains, map.tilesets].map(names)).toEqual([
      ["Ground", "Group", "Near"],
      ["#"],
      ["Sheet"],
    ]);
    expect(draw(map, near)).toBe("#...");
    map.undo();
    expect(await differences(spoilt, map.view)).toBe("");
  });

  it("leaves art that still exists, and art that a project shares, as it is", () => {
    const { map, ground, rock, water } = plainMap(2, 1);
    ground.paint(cellsOf("#."), rock);
    ground.paint(cellsOf(".#"), water);
    const version = map.snapshot();
    map.updateTerrain(rock, { name: "Stone" });
    map.records.terrains.remove(water.id);
    restoreArea(map, version, "##", { keeps: (_kind, id) => id === water.id });
    expect(names(map.terrains)).toEqual(["Stone"]);
  });

  it("covers the same ground on a layer with smaller cells", () => {
    const { map, rock } = plainMap(2, 1), fine = map.addLayer({ cellWidth: 8, cellHeight: 8 });
    const version = map.snapshot();
    fine.paint(cellsOf("####"), rock);
    restoreArea(map, version, ".#");
    expect([0, 1, 2, 3].map((x) => !!fine.terrainAt(x, 0))).toEqual([true, true, false, false]);
  });

  it("puts the area's objects back, with their types", () => {
    const { map } = plainMap(4, 1), layer = map.addLayer({ kind: "object" });
    const { objects, objectTypes } = map.records, type = objectTypes.add({ name: "Chest" });
    const add = (name, x) => layer.addObject({ name, type: "Chest", shape: "point", x, y: 4 }).id;
    const [deleted, left, entered, outside] = [["a", 4], ["b", 8], ["c", 40], ["d", 50]]
      .map(([name, x]) => add(name, x));
    const version = map.snapshot();
    objects.remove(deleted);
    objects.update(left, { x: 60 });
    objects.update(entered, { x: 2 });
    objects.update(outside, { x: 55 });
    add("new", 6);
    objectTypes.remove(type.id);
    restoreArea(map, version, "#...");
    expect(map.view.objects.map(({ name, x }) => name + x)).toEqual(["a4", "b8", "c40", "d55"]);
    expect(names(objectTypes.all)).toEqual(["Chest"]);
  });
});
