import { describe, expect, it } from "vitest";
import { cropToContent } from "../../../client/panels/map/crop.ts";
import { cellsOf, draw, plainMap } from "../../support/text-map.ts";

describe("cropping to content", () => {
  it("keeps the cells and objects that show, and ignores cells already outside", () => {
    const { map, ground, rock } = plainMap(8, 4);
    ground.paint(
      cellsOf(`
      ........
      ..##...#
    `),
      rock,
    );
    map.updateSettings({ bounds: { x: 0, y: 0, width: 6, height: 4 } });
    map.addLayer({ kind: "object" }).addObject({ x: 64, y: 32, width: 16, height: 16 });
    cropToContent(map);
    expect(map.settings.bounds).toEqual({ x: 2, y: 1, width: 3, height: 2 });
    expect(draw(map)).toBe("##.\n...");
  });

  it("refuses an empty map", () => {
    expect(() => cropToContent(plainMap().map)).toThrow("nothing to crop to");
  });
});
