import type { Cell } from "../../shared/map/cells/cell.ts";
import type { Id } from "../../shared/map/id.ts";

/** What the tools paint with. */
export type Brush =
  /** One terrain or tile, or a pattern of them, row-major. An empty cell leaves the map as it is. */
  | { kind: "cells"; width: number; height: number; cells: readonly Cell[] }
  /** User bits, which the eraser turns off. */
  | { kind: "bits"; bits: number }
  /** An object type, which is placed on an object layer. */
  | { kind: "object"; type: Id };

export function singleCellBrush(cell: Cell): Brush {
  return { kind: "cells", width: 1, height: 1, cells: [cell] };
}
