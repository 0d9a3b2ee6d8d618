import { describe, expect, test } from "vitest";
import { MIRROR } from "../../../shared/map/cells/cell.ts";
import { cellsOf, draw, picture, plainMap } from "../../support/text-map.ts";

describe("painting", () => {
  test("puts a terrain where it is told, and nowhere outside the map", () => {
    const { map, ground, rock } = plainMap(4, 2);
    ground.paint([...cellsOf(".##.\n.###"), { x: 4, y: 0 }, { x: -1, y: 0 }], rock);
    expect(draw(map)).toBe(picture(`
      .##.
      .###`));
    expect(ground.terrainAt(1, 0)).toBe(rock);
    expect(ground.tileAt(4, 0)).toBeNull();
    map.updateSettings({ bounds: { x: -1, y: 0, width: 6, height: 1 } });
    expect(draw(map)).toBe("..##..");
  });

  test.each([0, 5, 0x7ffff, MIRROR | 3, 0x80000000, 0x0ff80001, 0xffffffff])(
    "keeps the whole word %i",
    (data) => {
      const { ground, tileset } = plainMap();
      ground.paint([{ x: 1, y: 1 }], { tileset, data: 0xffffffff });
      ground.paint([{ x: 1, y: 1 }], { tileset, data });
      expect(ground.tileAt(1, 1)).toEqual({ tileset, data });
    },
  );

  test("sends nothing and leaves no undo step when nothing changes", () => {
    const { map, ground, rock } = plainMap();
    ground.paint([{ x: 1, y: 1 }], rock);
    let updates = 0;
    map.doc.on("update", () => updates++);
    ground.paint([{ x: 1, y: 1 }], rock);
    ground.paint([{ x: 2, y: 2 }], null);
    expect(updates).toBe(0);
    map.undo();
    expect(ground.terrainAt(1, 1)).toBeNull();
  });
});

test("a read sees each edit, even within one transaction, and objects leave the cells' view alone", () => {
  const { map, ground, rock } = plainMap(), things = map.addLayer({ kind: "object" });
  const frames = () => cellsOf("##").map(({ x, y }) => ground.tileAt(x, y)?.data);
  map.edit(() => {
    ground.paint(cellsOf("#."), rock);
    expect(frames()).toEqual([44, undefined]);
    ground.paint(cellsOf(".#"), rock);
    expect(frames()).toEqual([1, 3]);
    map.updateTerrain(rock, { outside: "filled" });
    expect(frames()).toEqual([27, 11]);
  });
  const { viewOfCells } = map, { id } = things.addObject({});
  expect(map.viewOfCells).toBe(viewOfCells);
  expect(map.view.objects).toMatchObject([{ id }]);
});
