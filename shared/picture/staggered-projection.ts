// Staggered and hexagonal maps: a staggered cell is a hexagon whose straight sides have no length.
import type { Settings } from "../map/records/schemas.ts";
import type { Point, Rect } from "../map/rect.ts";
import { boxRound, cornersOf } from "./polygon.ts";
import type { Projection } from "./projection.ts";

/** Cells lie in *lines*, rows or columns by the stagger axis, and every other line is shifted. */
export function staggered(cellWidth: number, cellHeight: number, settings: Settings): Projection {
  // As in Tiled, odd sizes round down, so that half a cell is whole pixels.
  const width = Math.max(2, cellWidth & ~1), height = Math.max(2, cellHeight & ~1);
  const inColumns = settings.staggerAxis === "x";
  const [length, depth] = inColumns ? [height, width] : [width, height];
  const side = settings.orientation === "hexagonal" ? Math.min(depth, settings.hexSideLength) : 0;
  const slope = (depth - side) >> 1, pitch = slope + side;
  const shifted = settings.staggerIndex === "odd" ? 1 : 0;
  const shift = (line: number) => (line & 1) === shifted ? length / 2 : 0;
  /** Between x, y and along, across; it is its own inverse. */
  const turn = (x: number, y: number): Point => inColumns ? { x: y, y: x } : { x, y };
  const left = (x: number, y: number) => inColumns ? x * pitch : x * length + shift(y);
  const top = (x: number, y: number) => inColumns ? y * length + shift(x) : y * pitch;
  const cellBox = (x: number, y: number) => ({ x: left(x, y), y: top(x, y), width, height });

  const half = length / 2, low = pitch + slope;
  const corners = [[half, 0], [length, slope], [length, pitch], [half, low], [0, pitch], [0, slope]]
    .filter((_, corner) => side > 0 || corner % 3 !== 2).map(([x, y]) => turn(x, y));
  if (inColumns) corners.reverse();

  function cellAt(x: number, y: number): Point {
    const { x: along, y: across } = turn(x, y);
    let line = Math.floor(across / pitch);
    const place = () => (along - shift(line)) / length;
    const fromMiddle = Math.abs(place() - Math.floor(place()) - 0.5) * 2;
    if (across - line * pitch < slope * fromMiddle) line--;
    return turn(Math.floor(place()), line);
  }

  function areaBox({ x, y, width: columns, height: rows }: Rect): Rect {
    const lastX = x + columns - 1, lastY = y + rows - 1;
    const second = [Math.min(x + 1, lastX), Math.min(y + 1, lastY)];
    const cells = [[x, y], [second[0], y], [x, second[1]], [lastX, y], [x, lastY], [
      second[0],
      lastY,
    ], [lastX, second[1]]];
    return boxRound(cells.flatMap(([x, y]) => cornersOf(cellBox(x, y))));
  }

  return {
    cellBox,
    cellAt,
    areaBox,
    areaOutline: (cells) => cornersOf(areaBox(cells)),
    cellOutline: (x, y) => corners.map((at) => ({ x: left(x, y) + at.x, y: top(x, y) + at.y })),
    cellsIn(box) {
      const step = turn(length, pitch);
      const x = Math.floor(box.x / step.x) - 1, y = Math.floor(box.y / step.y) - 1;
      const columns = Math.ceil((box.x + box.width) / step.x) - x;
      return { x, y, width: columns, height: Math.ceil((box.y + box.height) / step.y) - y };
    },
    inDrawingOrder(cells, visit) {
      const end = cells.x + cells.width;
      // The raised columns of a row lie behind its lowered ones.
      const raised = shift(cells.x) === 0 ? 0 : 1, starts = inColumns ? [raised, 1 - raised] : [0];
      for (let y = cells.y; y < cells.y + cells.height; y++) {
        for (const start of starts) {
          for (let x = cells.x + start; x < end; x += starts.length) {
            visit(x, y, left(x, y), top(x, y));
          }
        }
      }
    },
    fromCells(x, y) {
      const column = Math.floor(x), row = Math.floor(y), box = cellBox(column, row);
      return { x: box.x + (x - column) * width, y: box.y + (y - row) * height };
    },
    toCells(x, y) {
      const cell = cellAt(x, y), box = cellBox(cell.x, cell.y);
      return { x: cell.x + (x - box.x) / width, y: cell.y + (y - box.y) / height };
    },
    fromObjectPixels: (x, y) => ({ x, y }),
    toObjectPixels: (x, y) => ({ x, y }),
  };
}
