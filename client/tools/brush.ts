import { type Cell, EMPTY, tileCell } from "../../shared/map/cells/cell.ts";
import type { Pattern } from "../../shared/map/edits/pattern.ts";
import type { Id } from "../../shared/map/id.ts";
import type { SavedBrush } from "../../shared/map/records/schemas.ts";

/** One terrain or tile, or a pattern of them. */
export type CellBrush = { kind: "cells" } & Pattern;

/** What the tools paint with. */
export type Brush =
  | CellBrush
  /** User bits, which the eraser turns off. */
  | { kind: "bits"; bits: number }
  /** An object type, which is placed on an object layer. */
  | { kind: "object"; type: Id };

export function singleCellBrush(cell: Cell): Brush {
  return { kind: "cells", width: 1, height: 1, cells: [cell] };
}

/** The terrain or tile of a brush that holds just one. */
export function onlyCell(brush: Brush | null): Cell | undefined {
  return brush?.kind === "cells" && brush.cells.length === 1 ? brush.cells[0] : undefined;
}

/** The terrain or tileset of a brush's first cell, or 0. */
export function firstSource(brush: Brush | null): Id {
  return brush?.kind === "cells" && brush.cells.find(({ source }) => source)?.source || 0;
}

type SavedCells = Pick<SavedBrush, "width" | "height" | "cells">;

export function toSavedBrush({ width, height, cells }: Pattern): SavedCells {
  return {
    width,
    height,
    cells: cells.flatMap(({ source, data, flags }) => [source, data, flags]),
  };
}

export function fromSavedBrush({ width, cells: words }: SavedCells): CellBrush {
  // The words set the height, so that a record with a wrong size cannot ask for a huge brush.
  const height = Math.max(1, Math.ceil(words.length / 3 / width));
  const cells = Array.from({ length: width * height }, (_, i) => {
    const [source, data = 0, flags = 0] = words.slice(i * 3, i * 3 + 3);
    return source ? tileCell(source, data, flags) : EMPTY;
  });
  return { kind: "cells", width, height, cells };
}
