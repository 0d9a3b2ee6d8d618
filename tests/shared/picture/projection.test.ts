import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { contains } from "../../../shared/map/rect.ts";
import { makeSnapshot } from "../../../shared/map/snapshot.ts";
import { boxRound, encloses, touches } from "../../../shared/picture/polygon.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";

const KINDS = [
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  ...["staggered", "hexagonal"].flatMap((orientation) =>
    ["x", "y"].flatMap((staggerAxis) =>
      ["odd", "even"].map((staggerIndex) => ({ orientation, staggerAxis, staggerIndex }))
    )
  ),
];
const whole = fc.integer({ min: -500, max: 500 });
const side = fc.integer({ min: 1, max: 6 });

describe.each(KINDS)("$orientation $staggerAxis $staggerIndex", (kind) => {
  const settings = { ...kind, tileWidth: 28, tileHeight: 20, hexSideLength: 8 };
  const projection = projectionOf(makeSnapshot({ settings }));

  test("a point lies in the outline of the cell that is picked", async () => {
    await fc.assert(fc.property(whole, whole, (column, row) => {
      const x = column + 0.31, y = row + 0.17, cell = projection.cellAt(x, y);
      expect(encloses(projection.cellOutline(cell.x, cell.y), x, y)).toBe(true);
      expect(contains(projection.cellsIn({ x, y, width: 0.1, height: 0.1 }), cell.x, cell.y))
        .toBe(true);
      const place = projection.toCells(x, y), back = projection.fromCells(place.x, place.y);
      expect([Math.floor(place.x), Math.floor(place.y)]).toEqual([cell.x, cell.y]);
      expect(Math.hypot(back.x - x, back.y - y)).toBeLessThan(1e-9);
    }));
  });

  test("drawing for a box leaves out no cell that touches it", async () => {
    await fc.assert(fc.property(whole, whole, side, side, (x, y, across, down) => {
      const box = { x: x / 3, y: y / 3, width: across * 15, height: down * 15 };
      const touching = (within?) => {
        const cells = [];
        projection.inDrawingOrder(projection.cellsIn(box), (x, y) => {
          if (touches(projection.cellBox(x, y), box)) cells.push([x, y]);
        }, within);
        return cells;
      };
      expect(touching(box)).toEqual(touching());
    }));
  });

  test("an area's cells are each drawn once, back to front, and fill its box", async () => {
    await fc.assert(fc.property(whole, whole, side, side, (x, y, width, height) => {
      const area = { x, y, width, height }, seen = new Set(), corners = [];
      let lowest = -Infinity;
      projection.inDrawingOrder(area, (column, row, left, top) => {
        expect(contains(area, column, row)).toBe(true);
        expect(projection.cellBox(column, row)).toMatchObject({ x: left + 0, y: top + 0 });
        expect(top).toBeGreaterThanOrEqual(lowest);
        lowest = top;
        seen.add(`${column},${row}`);
        corners.push(...projection.cellOutline(column, row));
      });
      expect(seen.size).toBe(width * height);
      expect(projection.areaBox(area)).toEqual(boxRound(corners));
    }));
  });
});
