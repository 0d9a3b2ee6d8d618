// Which frame of a sheet fits which neighbourhood, for each layout in common use.

/**
 * What a mask's bits mean. Each is set where the terrain is.
 * - `blob47`: neighbours N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128. A corner counts only
 *   when both of its edges do.
 * - `edge16`: neighbours N 1, E 2, S 4, W 8.
 * - `corner16`: the tile's corners NW 1, NE 2, SW 4, SE 8. It is drawn half a cell off the grid.
 */
export type LayoutKind = "blob47" | "edge16" | "corner16";

export interface Layout {
  id: string;
  title: string;
  kind: LayoutKind;
  columns: number;
  rows: number;
  /** The mask that each frame draws, row-major; null for an unused one. */
  frames: readonly (number | null)[];
  /** The frame for each mask, where the layout has fewer frames than masks. */
  standIns?: readonly number[];
}

/** For one quarter of a tile, where each case lies in the block: x, y in half tiles. */
export type QuarterCases = Record<
  "outerCorner" | "horizontalEdge" | "verticalEdge" | "innerCorner" | "full",
  readonly [number, number]
>;

/** A block whose tiles are put together from quarters. It is expanded to `EXPANDED_LAYOUT`. */
export interface QuarterLayout {
  id: string;
  title: string;
  columns: number;
  rows: number;
  quarters: Record<"NW" | "NE" | "SW" | "SE", QuarterCases>;
}

const _ = null;

// deno-fmt-ignore
const GAMEMAKER_47 = [
  255, 127, 253, 125, 247, 119, 245, 117, 223,  95, 221,  93, 215,  87, 213,  85,
   31,  29,  23,  21, 124, 116,  92,  84, 241, 209, 113,  81, 199,  71, 197,  69,
   17,  68,  28,  20, 112,  80, 193,  65,   7,   5,  16,   4,   1,  64,   0,
];

// deno-fmt-ignore
export const LAYOUTS: readonly Layout[] = [
  {
    id: "nocturne47", title: "Nocturne 47", kind: "blob47", columns: 12, rows: 4,
    frames: [
        1,   4,  16,  64,   5,  20,  80,  65,   7,  28, 112, 193,
       21,  84,  81,  69,  23,  29,  31,  92, 116, 124, 113, 209,
      241,  71, 197, 199,  85,  87,  93, 117, 213,  95, 125, 245,
      215, 119, 221, 127, 223, 247, 253, 255,   0,  17,  68,   _,
    ],
  },
  {
    id: "gms47", title: "GameMaker 47 (8x6)", kind: "blob47", columns: 8, rows: 6,
    frames: [...GAMEMAKER_47, _],
  },
  {
    id: "gms47-12x4", title: "GameMaker 47 (12x4)", kind: "blob47", columns: 12, rows: 4,
    frames: [_, ...GAMEMAKER_47],
  },
  {
    id: "gms47-7x7", title: "GameMaker 47 (7x7)", kind: "blob47", columns: 7, rows: 7,
    frames: [_, ...GAMEMAKER_47, _],
  },
  {
    id: "gms16", title: "GameMaker 16", kind: "corner16", columns: 8, rows: 2,
    frames: [
       15,  14,  13,  12,  11,  10,   9,   8,
        7,   6,   5,   4,   3,   2,   1,   0,
    ],
  },
  {
    id: "godot-3x3-minimal", title: "Godot 3x3 minimal", kind: "blob47", columns: 12, rows: 4,
    frames: [
       16,  20,  84,  80, 213,  92, 116,  87,  28, 125, 124, 112,
       17,  21,  85,  81,  29, 127, 253, 113,  31, 119,   _, 245,
        1,   5,  69,  65,  23, 223, 247, 209,  95, 255, 221, 241,
        0,   4,  68,  64, 117,  71, 197,  93,   7, 199, 215, 193,
    ],
  },
  {
    id: "cr31-7x7", title: "Wang blob, cr31 (7x7)", kind: "blob47", columns: 7, rows: 7,
    frames: [
        0,   4,  92, 124, 116,  80,   0,
       16,  20,  87, 223, 241,  21,  64,
       29, 117,  85,  71, 221, 125, 112,
       31, 253, 113,  28, 127, 247, 209,
       23, 199, 213,  95, 255, 245,  81,
        5,  84,  93, 119, 215, 193,  17,
        0,   1,   7, 197,  69,  68,  65,
    ],
  },
  {
    id: "blob-7x7-packed", title: "Wang blob, packed (7x7)", kind: "blob47", columns: 7, rows: 7,
    frames: [
        0,   4,  84,  92, 124, 116,  80,
       16,  28, 117,  95, 255, 253, 113,
       21,  87, 221, 127, 255, 247, 209,
       29, 125, 119, 199, 215, 213,  81,
       31, 255, 241,  20,  65,  17,   1,
       23, 223, 245,  85,  68,  93, 112,
        5,  71, 197,  69,  64,   7, 193,
    ],
  },
  {
    id: "blob-8x6", title: "Wang blob (8x6)", kind: "blob47", columns: 8, rows: 6,
    frames: [
        0,   4,  92, 112,  28, 124, 116,  64,
       20,  84,  87, 221, 127, 255, 245,  80,
       29, 117,  85,  95, 247, 215, 209,   1,
       23, 213,  81,  31, 253, 125, 113,  16,
       21,  69,  93, 119, 223, 255, 241,  17,
        5,  68,  71, 193,   7, 199, 197,  65,
    ],
  },
  {
    id: "ascending47", title: "47 ascending masks", kind: "blob47", columns: 8, rows: 6,
    frames: [
        0,   1,   4,   5,   7,  16,  17,  20,
       21,  23,  28,  29,  31,  64,  65,  68,
       69,  71,  80,  81,  84,  85,  87,  92,
       93,  95, 112, 113, 116, 117, 119, 124,
      125, 127, 193, 197, 199, 209, 213, 215,
      221, 223, 241, 245, 247, 253, 255,   _,
    ],
  },
  {
    id: "rowmajor47", title: "47 row-major masks", kind: "blob47", columns: 8, rows: 6,
    frames: [
        _,   1,  64,  65, 193,   4,   5,   7,
       68,  69, 197,  71, 199,  16,  17,  80,
       81, 209,  20,  21,  23,  84,  85, 213,
       87, 215, 112, 113, 241, 116, 117, 245,
      119, 247,  28,  29,  31,  92,  93, 221,
       95, 223, 124, 125, 253, 127, 255,   0,
    ],
  },
  {
    id: "tilesetter-blob", title: "Tilesetter blob", kind: "blob47", columns: 11, rows: 5,
    frames: [
       28, 124, 112,  16,  20, 116,  92,  80,  84, 221,   _,
       31, 255, 241,  17,  23, 247, 223, 209, 215, 119,   _,
        7, 199, 193,   1,  29, 253, 127, 113, 125,  93, 117,
        4,  68,  64,   0,   5, 197,  71,  65,  69,  87, 213,
        _,   _,   _,   _,  21, 245,  95,  81,  85,   _,   _,
    ],
  },
  {
    id: "dual-grid16", title: "Dual grid", kind: "corner16", columns: 4, rows: 4,
    frames: [
        4,  10,  13,  12,
        9,  14,  15,   7,
        2,   3,  11,   5,
        0,   8,   6,   1,
    ],
  },
  {
    id: "tilesetter-wang", title: "Tilesetter Wang", kind: "corner16", columns: 6, rows: 3,
    frames: [
        _,   8,  12,   4,   7,  11,
        0,  10,  15,   5,  13,  14,
        _,   2,   3,   1,   9,   6,
    ],
  },
  {
    id: "corner16-binary", title: "16 corners, binary", kind: "corner16", columns: 16, rows: 1,
    frames: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
  },
  {
    id: "edge16-binary", title: "16 edges, binary", kind: "edge16", columns: 16, rows: 1,
    frames: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
  },
  {
    id: "edge16-nwes", title: "16 edges, N W E S", kind: "edge16", columns: 4, rows: 4,
    frames: [
        0,   1,   8,   9,
        2,   3,  10,  11,
        4,   5,  12,  13,
        6,   7,  14,  15,
    ],
  },
  {
    id: "edge16-godot", title: "16 edges, strips first", kind: "edge16", columns: 4, rows: 4,
    frames: [
        4,   6,  14,  12,
        5,   7,  15,  13,
        1,   3,  11,   9,
        0,   2,  10,   8,
    ],
  },
  {
    id: "edge16-box-first", title: "16 edges, box first", kind: "edge16", columns: 4, rows: 4,
    frames: [
        6,  14,  12,   4,
        7,  15,  13,   5,
        3,  11,   9,   1,
        2,  10,   8,   0,
    ],
  },
  {
    id: "box-3x3", title: "3x3 box", kind: "edge16", columns: 3, rows: 3,
    frames: [
        6,  14,  12,
        7,  15,  13,
        3,  11,   9,
    ],
    standIns: [2, 8, 0, 6, 2, 5, 0, 3, 2, 8, 1, 7, 2, 5, 1, 4],
  },
];

/** Layouts with no frames: a terrain's own `cases` say it all. */
export const CUSTOM_LAYOUTS: readonly Layout[] = ([
  ["blob47", "Custom, 47 tiles"],
  ["edge16", "Custom, 16 edges"],
  ["corner16", "Custom, 16 corners"],
] as const).map(([kind, title]) => ({
  id: `custom-${kind}`,
  title,
  kind,
  columns: 0,
  rows: 0,
  frames: [],
}));

// deno-fmt-ignore
export const QUARTER_LAYOUTS: readonly QuarterLayout[] = [
  {
    id: "rpgmaker-a2", title: "RPG Maker ground (A2)", columns: 2, rows: 3,
    quarters: {
      NW: { outerCorner: [0, 2], horizontalEdge: [2, 2], verticalEdge: [0, 4], innerCorner: [2, 0], full: [2, 4] },
      NE: { outerCorner: [3, 2], horizontalEdge: [1, 2], verticalEdge: [3, 4], innerCorner: [3, 0], full: [1, 4] },
      SW: { outerCorner: [0, 5], horizontalEdge: [2, 5], verticalEdge: [0, 3], innerCorner: [2, 1], full: [2, 3] },
      SE: { outerCorner: [3, 5], horizontalEdge: [1, 5], verticalEdge: [3, 3], innerCorner: [3, 1], full: [1, 3] },
    },
  },
  {
    id: "rpgmaker-wall", title: "RPG Maker wall (A3, A4)", columns: 2, rows: 2,
    quarters: {
      NW: { outerCorner: [0, 0], horizontalEdge: [2, 0], verticalEdge: [0, 2], innerCorner: [2, 2], full: [2, 2] },
      NE: { outerCorner: [3, 0], horizontalEdge: [1, 0], verticalEdge: [3, 2], innerCorner: [1, 2], full: [1, 2] },
      SW: { outerCorner: [0, 3], horizontalEdge: [2, 3], verticalEdge: [0, 1], innerCorner: [2, 1], full: [2, 1] },
      SE: { outerCorner: [3, 3], horizontalEdge: [1, 3], verticalEdge: [3, 1], innerCorner: [1, 1], full: [1, 1] },
    },
  },
];

const BY_ID = new Map([...LAYOUTS, ...CUSTOM_LAYOUTS].map((layout) => [layout.id, layout]));

export function findLayout(id: string): Layout | undefined {
  return BY_ID.get(id);
}

export function findQuarterLayout(id: string): QuarterLayout | undefined {
  return QUARTER_LAYOUTS.find((layout) => layout.id === id);
}

/** Its first frame is blank, so games get its ids as they are. */
export const EXPANDED_LAYOUT: Layout = BY_ID.get("gms47-12x4")!;
