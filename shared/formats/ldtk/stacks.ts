// LDtk piles any number of tiles on a cell, or between cells. A layer holds one a cell, so they are
// dealt into slices that draw the same picture: tile layers, and object layers for loose tiles.
import { FLIP, MIRROR } from "../../map/cells/cell.ts";
import { PlaneBuilder } from "../../map/cells/plane.ts";
import type { Rect } from "../../map/rect.ts";
import type { LayerInstance } from "./schemas.ts";
import type { Sheet } from "./sheets.ts";

export interface LooseTile extends Rect {
  tileset: number;
  data: number;
}

export interface Slice {
  /** Even for a slice of cells and odd for one of loose tiles. Higher ones are drawn later. */
  height: number;
  opacity: number;
  cells: PlaneBuilder;
  loose: LooseTile[];
}

export function isLoose({ height }: Slice): boolean {
  return height % 2 === 1;
}

/** Bottom first. */
export function slicesOf(layer: LayerInstance, sheet: Sheet): Slice[] {
  const { __gridSize: grid, __cWid: columns, __cHei: rows } = layer;
  const { id: source, tileWidth: side } = sheet.tileset, slices = new Map<string, Slice>();
  /** For each cell, one more than the height of the last tile over it. */
  const tops = new Uint32Array(columns * rows);
  let last: Slice | undefined;
  const sliceAt = (height: number, opacity: number) => {
    if (last?.height === height && last.opacity === opacity) return last;
    const key = `${height} ${opacity}`;
    last = slices.get(key) ?? { height, opacity, cells: new PlaneBuilder(), loose: [] };
    slices.set(key, last);
    return last;
  };
  for (const tiles of [layer.autoLayerTiles, layer.gridTiles]) {
    for (const { px: [x, y], src, f, a } of tiles) {
      const id = sheet.idAt(src[0], src[1]), column = x / grid, row = y / grid;
      const turn = (f! & 1 ? MIRROR : 0) | (f! & 2 ? FLIP : 0), opacity = a ?? 1;
      const isInside = column >= 0 && row >= 0 && column < columns && row < rows;
      if (id >= 0 && isInside && Number.isInteger(column) && Number.isInteger(row)) {
        const at = row * columns + column, height = tops[at] + tops[at] % 2;
        tops[at] = height + 1;
        sliceAt(height, opacity).cells.set(column, row, { source, data: id | turn, flags: 0 });
        continue;
      }
      const covered = [Math.floor(row), Math.ceil(row)].flatMap((r) =>
        [Math.floor(column), Math.ceil(column)]
          .filter((c) => c >= 0 && r >= 0 && c < columns && r < rows).map((c) => r * columns + c)
      );
      const height = Math.max(0, ...covered.map((at) => tops[at] - 1)) | 1;
      for (const at of covered) tops[at] = height + 1;
      const found = sheet.find({ x: src[0], y: src[1], width: side, height: side });
      sliceAt(height, opacity).loose.push({
        // A tile that the sheet's edge cuts short is mirrored within its whole square.
        x: x + (turn & MIRROR ? side - found.width : 0),
        y: y + (turn & FLIP ? side - found.height : 0),
        ...{ width: found.width, height: found.height },
        ...{ tileset: found.tileset, data: found.id | turn },
      });
    }
  }
  return [...slices.values()].sort((a, b) => a.height - b.height);
}
