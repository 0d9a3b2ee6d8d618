import { describe, expect, it, vi } from "vitest";
import { singleCellBrush } from "../../../client/tools/brush.ts";
import { FLIP, HEX_120, HEX_60, MIRROR, ROTATE, tileCell } from "../../../shared/map/cells/cell.ts";
import { parcelFromText } from "../../../shared/map/edits/read-parcel.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { rasterize } from "../../../shared/picture/rasterize.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { blank, drive, driverFor, ORIENTATIONS } from "../../support/driver.ts";

const SOLID = 1 << 19;

describe.each(ORIENTATIONS)("selecting on an %s map", (orientation) => {
  const on = (drawing: string) => drive(drawing, { orientation }).tool("select");

  it("adds, subtracts and intersects", () => {
    const user = on("##.#\n~#..");
    expect(user.tool("wand").click([0, 0]).selection()).toBe("xx..\n.x..");
    expect(user.tool("same").click([3, 0]).selection()).toBe("xx.x\n.x..");
    user.tool("select").drag([0, 1], [9, 1], { shift: true }).drag([1, 0], [1, 1], { mod: true });
    expect(user.selection()).toBe("x..x\nx.xx");
    expect(user.drag([2, 0], [3, 1], { mod: true, shift: true }).selection()).toBe("...x\n..xx");
    expect(user.run("invert-selection").selection()).toBe("xxx.\nxx..");
    expect(user.click([3, 1]).toolbox.selection.value).toBeNull();
  });

  it("moves cells over themselves, previews it, and undoes it with the selection", () => {
    const user = on("12.3~~").drag([0, 0], [3, 0]).press([0, 0]).move([2, 0]);
    expect(user.preview()).toBe("..12~3");
    expect(user.shows("12.3~~").release().shows("..12~3").selection()).toBe("..xxxx");
    expect(user.run("undo").shows("12.3~~").selection()).toBe("xxxx..");
    user.press([0, 0]).move([1, 0]).run("cancel").release().shows("12.3~~");
  });

  it("puts a wall round a floor", () => {
    on("~~..\n~...\n....").tool("wand").click([0, 0]).run("select-border").run("fill-selection")
      .shows("~~#.\n~##.\n##..");
  });

  it("loses nothing that is moved past the edge and back", () => {
    on("12.").drag([0, 0], [1, 0]).drag([0, 0], [2, 0]).shows("..1").drag([2, 0], [0, 0]).shows(
      "12.",
    );
  });

  it("copies with Alt, duplicates, nudges, deletes and crops", () => {
    const user = on("1.....").click([0, 0]).drag([0, 0], [2, 0], { alt: true }).shows("1.1...");
    user.run("duplicate").run("nudge-right").shows("1.1.1.").run("delete").shows("1.1...");
    user.drag([1, 0], [2, 0]).run("crop-to-selection").shows(".1");
  });

  it("takes bits, objects and finer layers along, but not locked layers", () => {
    const user = on("#.1.."), { map } = user, [ground] = map.layers, [rock] = map.terrains;
    const { tileWidth, tileHeight } = map.settings;
    const fine = map.addLayer({ cellWidth: tileWidth / 2, cellHeight: tileHeight / 2 });
    const locked = map.addLayer({ locked: true }), things = map.addLayer({ kind: "object" });
    fine.paint([{ x: 1, y: 1 }], rock);
    locked.paint([{ x: 0, y: 0 }], rock);
    ground.paintBits([{ x: 1, y: 0 }, { x: 2, y: 0 }], SOLID, true);
    things.addObject({ x: 8, y: 8 });
    things.addObject({ x: 72, y: 8 });
    user.toolbox.allLayers.value = true;
    user.drag([0, 0], [1, 0]).drag([0, 0], [2, 0]).shows("..#..");
    expect([1, 2, 3].map((x) => ground.wordAt(x, 0) & SOLID)).toEqual([0, 0, SOLID]);
    expect([fine.terrainAt(5, 1), locked.terrainAt(0, 0)]).toEqual([rock, rock]);
    expect(things.objects.map(({ x }) => x)).toEqual([40, 72]);
    user.run("undo").shows("#.1..");
    expect(things.objects[0].x).toBe(8);
  });

  it("comes back after four rotations, or two mirrors or flips, objects included", () => {
    const user = on(".....\n.12#.\n.3...\n....."), things = user.map.addLayer({ kind: "object" });
    things.addObject({ x: 18, y: 20, width: 20, height: 6, rotation: 30 });
    things.addObject({ x: 20, y: 20, points: [{ x: 0, y: 0 }, { x: 9, y: 2 }, { x: 1, y: 7 }] });
    things.addObject({ x: 32, y: 32, tileset: user.map.tilesets[0].id, data: 1 });
    user.toolbox.allLayers.value = true;
    const before = user.drag([1, 1], [3, 2]).map.snapshot();
    for (
      const [turn, times] of [["rotate", 4], ["rotate-back", 4], ["mirror", 2], [
        "flip",
        2,
      ]] as const
    ) {
      expect(user.run(turn).map.snapshot().objects).not.toEqual(before.objects);
      for (let i = 1; i < times; i++) user.run(turn);
      expect(user.map.snapshot().cells).toEqual(before.cells);
      expect(user.map.view.objects).toEqual(before.objects.map((object) => ({
        ...object,
        x: expect.closeTo(object.x, 1),
        y: expect.closeTo(object.y, 1),
      })));
    }
  });

  it("cuts, and pastes where it is put down", async () => {
    const user = on("12..\n~~~~"), text = user.drag([0, 0], [1, 0]).copy(true);
    (await user.paste(text)).move([2, 1]);
    expect(user.preview()).toBe("....\n~~12");
    user.run("cancel").shows("....\n~~~~");
    (await user.paste(text)).run("rotate").click([3, 0]).shows("...1\n~~~2");
    expect(user.selection()).toBe("...x\n...x");
    (await user.paste(text, true)).shows("12.1\n~~~2");
  });
});

describe("turning", () => {
  it("retiles terrain, and turns tiles and pinned cells", () => {
    const user = drive("##\n#1").tool("select").run("select-all"), [ground] = user.map.layers;
    ground.pin(0, 0, 9);
    user.run("rotate").shows("##\n1#");
    expect([ground.wordAt(0, 1), ground.wordAt(1, 0)]).toEqual([1 | ROTATE, 9 | ROTATE]);
    expect(ground.wordAt(0, 0)).toBe(drive("##\n1#").map.layers[0].wordAt(0, 0));
    user.run("unpin-selection");
    expect(ground.cellAt(1, 0).flags).toBe(0);
  });

  it("mirrors the turn of a hexagonal tile", () => {
    const user = drive(".", { orientation: "hexagonal" }), [ground] = user.map.layers;
    const turned = tileCell(user.map.tilesets[0].id, 1, HEX_60);
    user.toolbox.brush.value = singleCellBrush(turned);
    user.click([0, 0]).tool("select").run("select-all").run("mirror");
    expect(ground.cellAt(0, 0)).toMatchObject({ data: 1 | FLIP, flags: HEX_120 });
  });

  it("mirrors an isometric map as it is seen", () => {
    const user = drive("12\n3.", { orientation: "isometric" }).tool("select").run("select-all");
    expect(user.run("mirror").shows("13\n2.").map.layers[0].wordAt(0, 0)).toBe(1 | MIRROR);
    expect(user.run("flip").shows(".3\n21").map.layers[0].wordAt(1, 1)).toBe(1 | MIRROR | FLIP);
  });

  it("does to the picture what it says, for tiles in all eight orientations", async () => {
    const { map, tileset } = await pictureMap(),
      user = driverFor(map).tool("select").run("select-all");
    for (let i = 0; i < 9; i++) {
      map.layers[0].paint([{ x: i % 3, y: i / 3 | 0 }], { tileset, data: (i & 7) << 28 });
    }
    const reds = async () =>
      [...(await rasterize(await map.whole())).data].filter((_, i) => i % 4 === 0);
    const sources = {
      "mirror": (x: number, y: number) => [5 - x, y],
      "flip": (x: number, y: number) => [x, 5 - y],
      "rotate": (x: number, y: number) => [y, 5 - x],
      "rotate-back": (x: number, y: number) => [5 - y, x],
    };
    for (const [turn, source] of Object.entries(sources)) {
      const before = await reds();
      user.run(turn);
      expect(await reds()).toEqual(before.map((_, i) => {
        const [x, y] = source(i % 6, i / 6 | 0);
        return before[y * 6 + x];
      }));
    }
  });
});

/** A 3x3 map with one 2x2 tile, whose four pixels differ. */
async function pictureMap() {
  const map = new TileMap();
  map.updateSettings({ tileWidth: 2, tileHeight: 2, bounds: { x: 0, y: 0, width: 3, height: 3 } });
  map.addLayer({ name: "Art" });
  const data = Uint8ClampedArray.from([10, 20, 30, 40].flatMap((red) => [red, 0, 0, 255]));
  const png = await encodePng({ width: 2, height: 2, data });
  return { map, png, tileset: await map.addTileset(png, { tileWidth: 2, tileHeight: 2 }) };
}

describe("pasting into another map", () => {
  it("brings layers, tilesets, images, terrains and object types, as one undo step", async () => {
    const { map, png, tileset } = await pictureMap(),
      things = map.addLayer({ name: "Things", kind: "object" });
    const moss = map.records.terrains.add({ name: "moss", tileset: tileset.id });
    map.records.terrains.add({ name: "unused" });
    map.records.objectTypes.add({ name: "Chest", shape: "rectangle", width: 2, height: 2 });
    map.layers[0].paint([{ x: 0, y: 0 }], moss);
    const chest = things.addObject({ type: "Chest", x: 2, y: 0 });
    const key = things.addObject({ x: 1, y: 1 });
    map.records.objects.update(key.id, {
      properties: [{ name: "opens", type: "object", value: chest.id }],
    });
    const source = driverFor(map).tool("select").drag([0, 0], [1, 0]);
    source.toolbox.allLayers.value = true;
    const text = await vi.waitFor(() => source.copy());

    const user = drive(blank(4, 1)), target = user.map, before = target.snapshot();
    (await user.paste(text)).click([2, 0]);
    expect(target.layers.map(({ name }) => name)).toEqual(["Ground", "Art", "Things"]);
    expect(user.cells(target.layers[1].id)).toBe("..m.");
    expect(target.terrains.map(({ name }) => name)).toEqual(["#", "~", "moss"]);
    expect(await target.images.get(target.tilesets[1].image!.hash!)).toEqual(png);
    expect(target.view.objectTypes).toMatchObject([{ name: "Chest" }]);
    const [newChest, newKey] = target.view.objects;
    expect(newChest).toMatchObject({ x: 48, y: 0, width: 16, height: 16 });
    expect(newKey.properties[0].value).toBe(newChest.id);
    expect(user.run("undo").map.snapshot()).toEqual(before);
  });

  it("ignores other text, and names damage", () => {
    const text = drive("12").tool("select").run("select-all").copy();
    expect(parcelFromText("hello")).toBeNull();
    expect(() => parcelFromText(text.slice(0, text.length / 2))).toThrow("damaged");
  });

  it("is refused by a locked layer", async () => {
    const user = drive("1.").tool("select").click([0, 0]), text = user.copy();
    user.map.layers[0].update({ locked: true });
    await expect(user.paste(text)).rejects.toThrow("locked");
    expect(() => user.copy(true)).toThrow("locked");
    user.shows("1.");
  });
});
