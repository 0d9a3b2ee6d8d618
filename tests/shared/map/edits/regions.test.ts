// The chunk-by-chunk edits, against the plainest way to say the same.
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { terrainCell } from "../../../../shared/map/cells/cell.ts";
import { forEachCell } from "../../../../shared/map/cells/plane.ts";
import { Region } from "../../../../shared/map/cells/region.ts";
import { floodFill } from "../../../../shared/map/edits/flood.ts";
import { placePlane, placeRegion } from "../../../../shared/map/edits/place-cells.ts";
import { shapeRegion } from "../../../../shared/map/edits/shapes.ts";
import { placePoint } from "../../../../shared/map/edits/turn.ts";
import { contains, grow } from "../../../../shared/map/rect.ts";
import { TILE_ORIENTATIONS } from "../../../../shared/picture/orientation.ts";
import { projectionOf } from "../../../../shared/picture/projection.ts";
import { plainMap } from "../../../support/text-map.ts";

const RUNS = { seed: 4, numRuns: 40 };
const near = fc.integer({ min: -40, max: 40 }), side = fc.integer({ min: 1, max: 45 });
const rect = fc.record({ x: near, y: near, width: side, height: side });

function listed(region: Region) {
  const cells: string[] = [];
  region.forEach((x, y) => cells.push(`${x} ${y}`));
  return cells.sort();
}

function flooded(map, { record: layer }, start) {
  const searching = floodFill({ map: map.view, layer, start });
  for (;;) {
    const { done, value } = searching.next();
    if (done) return value;
  }
}

it("floods exactly the cells that are joined by edges, on every kind of grid", async () => {
  const grid = fc.record({
    orientation: fc.constantFrom("orthogonal", "isometric", "staggered", "hexagonal"),
    staggerAxis: fc.constantFrom("x", "y"),
    staggerIndex: fc.constantFrom("odd", "even"),
  });
  await fc.assert(
    fc.property(grid, fc.array(rect, { maxLength: 5 }), near, near, (settings, boxes, x, y) => {
      const { map, ground, rock } = plainMap(), bounds = { x: -40, y: -40, width: 81, height: 81 };
      map.updateSettings({ ...settings, bounds, hexSideLength: 8 });
      for (const box of boxes) {
        ground.paint(shapeRegion(box, { round: true, filled: false }, bounds), rock);
      }
      const projection = projectionOf(map.view), wanted = ground.terrainAt(x, y);
      const expected = Region.ofPoints([{ x, y }]);
      for (const stack = [{ x, y }]; stack.length > 0;) {
        const cell = stack.pop()!, box = projection.cellBox(cell.x, cell.y);
        projection.cellOutline(cell.x, cell.y).forEach((a, i, corners) => {
          // The middle of a side lies half-way to the middle of the neighbour.
          const b = corners[(i + 1) % corners.length];
          if (a.x === b.x && a.y === b.y) return;
          const next = projection.cellAt(
            a.x + b.x - box.x - box.width / 2,
            a.y + b.y - box.y - box.height / 2,
          );
          if (!contains(bounds, next.x, next.y) || expected.has(next.x, next.y)) return;
          if (ground.terrainAt(next.x, next.y) !== wanted) return;
          expected.add(next.x, next.y);
          stack.push(next);
        });
      }
      const found = flooded(map, ground, { x, y });
      expect(listed(found)).toEqual(listed(expected));
    }),
    RUNS,
  );
});

it("places planes and regions in all eight orientations, across chunks", async () => {
  await fc.assert(
    fc.property(
      rect,
      fc.constantFrom(...TILE_ORIENTATIONS),
      near,
      near,
      (box, { matrix }, x, y) => {
        const region = shapeRegion(box, { round: true, filled: false }, {
          ...box,
          x: box.x - 3,
          y: box.y - 1,
        });
        const placement = { matrix, shift: { x, y } },
          expected = new Region(),
          placed = new Region();
        region.forEach((x, y) => {
          const to = placePoint(placement, { x: x + 0.5, y: y + 0.5 });
          expected.add(Math.floor(to.x), Math.floor(to.y));
        });
        forEachCell(
          placePlane(region.filledWith(terrainCell(1)), placement),
          (x, y) => placed.add(x, y),
        );
        expect(listed(placed)).toEqual(listed(expected));
        expect(listed(placeRegion(region, placement))).toEqual(listed(expected));
      },
    ),
    RUNS,
  );
});

it("draws ellipses that fill their box, with outlines that hold a fill", async () => {
  await fc.assert(
    fc.property(rect, (box) => {
      const { map, ground, rock } = plainMap(), bounds = grow(box, 1);
      map.updateSettings({ bounds });
      const filled = shapeRegion(box, { round: true, filled: true }, bounds);
      ground.paint(shapeRegion(box, { round: true, filled: false }, bounds), rock);
      const outside = flooded(map, ground, bounds);
      expect(filled.bounds()).toEqual({ ...box });
      expect(listed(Region.ofRect(bounds).difference(outside))).toEqual(listed(filled));
    }),
    RUNS,
  );
});
