// What lies where in the starter sheets. The art script draws to this plan, and maps are built on it.
import { type Id, stableId } from "../map/id.ts";
import type { Rect } from "../map/rect.ts";

/** A map's tile size. */
export interface TileSize {
  tileWidth: number;
  tileHeight: number;
}

/** Art of another size has other ids, so that pasting between two maps cannot mix them up. */
export function starterId(name: string, { tileWidth, tileHeight }: TileSize): Id {
  return stableId("starter", name, tileWidth, tileHeight);
}

/** `cellWidth` and `cellHeight` are the map's tile size that the sheet was drawn for. */
export interface SheetPlan {
  title: string;
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  cellWidth: number;
  cellHeight: number;
}

const SQUARE = { tileWidth: 16, tileHeight: 16, cellWidth: 16, cellHeight: 16 };
const DIAMOND = { tileWidth: 32, tileHeight: 16, cellWidth: 32, cellHeight: 16 };
const TALL = { ...DIAMOND, tileHeight: 32 };
const HEXAGON = { tileWidth: 32, tileHeight: 32, cellWidth: 32, cellHeight: 32 };

export const SHEETS = {
  "terrains": { title: "Terrains", columns: 12, rows: 27, ...SQUARE },
  "props": { title: "Props", columns: 8, rows: 8, ...SQUARE },
  "isometric-floors": { title: "Floors", columns: 8, rows: 12, ...DIAMOND },
  "isometric-walls": { title: "Walls", columns: 8, rows: 3, ...TALL },
  "isometric-props": { title: "Props", columns: 8, rows: 2, ...TALL },
  "hexagons": { title: "Hexagons", columns: 4, rows: 1, ...HEXAGON },
} satisfies Record<string, SheetPlan>;

export type SheetName = keyof typeof SHEETS;

export interface TerrainPlan {
  name: string;
  colour: string;
  sheet: SheetName;
  layout: "gms47-12x4" | "edge16-binary";
  /** The block starts on this row, and is as wide as the sheet. */
  row: number;
  /** The row under the block holds a variant for each of these. The block's own tile weighs 10. */
  variants: readonly { mask: number; weight: number }[];
  /** The names of the terrains that count as its neighbours. */
  neighbours: readonly string[];
  outside: "filled" | "empty";
  looksAt?: "every-layer";
  solid?: boolean;
}

export const BASE_WEIGHT = 10;

function variantsOf(mask: number, weights: number[]): TerrainPlan["variants"] {
  return weights.map((weight) => ({ mask, weight }));
}

const BLOB = {
  sheet: "terrains",
  layout: "gms47-12x4",
  variants: [
    ...variantsOf(255, [6, 6, 4, 3, 2, 1, 1, 0.5]),
    ...[124, 241, 199, 31].flatMap((edge) => variantsOf(edge, [8])),
  ],
} as const;

// Water and paths draw their own grassy rim, so grass runs right up to them.
// deno-fmt-ignore
export const SQUARE_TERRAINS: readonly TerrainPlan[] = [
  { ...BLOB, name: "Grass", colour: "#6cb94f", row: 0, neighbours: ["Grass", "Water", "Path", "Wall"], outside: "filled" },
  { ...BLOB, name: "Water", colour: "#3f97dc", row: 5, neighbours: ["Water"], outside: "filled" },
  { ...BLOB, name: "Path", colour: "#dfb77a", row: 10, neighbours: ["Path"], outside: "filled" },
  { ...BLOB, name: "Wall", colour: "#8e96b0", row: 15, neighbours: ["Wall"], outside: "empty", solid: true },
  { ...BLOB, name: "Earth", colour: "#7d5139", row: 20, neighbours: ["Earth"], outside: "filled", solid: true },
  { name: "Fence", colour: "#a8693a", sheet: "terrains", layout: "edge16-binary", row: 25, variants: [], neighbours: ["Fence"], outside: "empty", solid: true },
];

const FLOOR = {
  sheet: "isometric-floors",
  layout: "edge16-binary",
  variants: variantsOf(15, [6, 6, 4, 3, 2, 1, 1, 1]),
  outside: "empty",
} as const;
const FLOORS = ["Floor", "Carpet", "Water", "Grass"];

// deno-fmt-ignore
export const ISOMETRIC_TERRAINS: readonly TerrainPlan[] = [
  { ...FLOOR, name: "Floor", colour: "#b9a68c", row: 0, neighbours: FLOORS },
  {
    name: "Wall", colour: "#6a7090", sheet: "isometric-walls", layout: "edge16-binary", row: 0,
    variants: [2, 4].flatMap((face) => variantsOf(face, [5, 3, 2, 2])),
    neighbours: FLOORS, outside: "empty", looksAt: "every-layer", solid: true,
  },
  { ...FLOOR, name: "Carpet", colour: "#b23a48", row: 3, neighbours: ["Carpet"] },
  { ...FLOOR, name: "Water", colour: "#3f97dc", row: 6, neighbours: ["Water"] },
  { ...FLOOR, name: "Grass", colour: "#6cb94f", row: 9, neighbours: ["Grass"] },
];

/** In tiles. An animated prop's frames follow it along its row. */
export interface PropPlan extends Rect {
  frames: number;
}

function at(x: number, y: number, width = 1, height = width): PropPlan {
  return { x, y, width, height, frames: 1 };
}

function animated(x: number, y: number): PropPlan {
  return { ...at(x, y), frames: 4 };
}

/** Tile 0 stays blank, so games get the ids as they are. */
// deno-fmt-ignore
export const PROPS = {
  daisies: at(1, 0), poppies: at(2, 0), tufts: at(3, 0), mushrooms: at(4, 0), bush: at(5, 0), rock: at(6, 0), lily: at(7, 0),
  spawn: at(0, 1), slime: at(1, 1), chest: at(2, 1), door: at(3, 1), key: at(4, 1), sign: at(5, 1), barrel: at(6, 1), crop: at(7, 1),
  coin: animated(0, 2), fire: animated(4, 2),
  bridge: at(0, 3), platform: at(1, 3), ladder: at(2, 3), spikes: at(3, 3), crate: at(4, 3), heart: at(5, 3), reeds: at(6, 3), stump: at(7, 3),
  oak: at(0, 4, 2), maple: at(2, 4, 2), pine: at(0, 6, 2), cherry: at(2, 6, 2), house: at(4, 4, 4),
};

// deno-fmt-ignore
export const ISOMETRIC_PROPS = {
  pillar: at(1, 0), crate: at(2, 0), barrel: at(3, 0), chest: at(4, 0), spawn: at(5, 0), slime: at(6, 0), key: at(7, 0),
  coin: animated(0, 1), fire: animated(4, 1),
};

export const PROP_SHEETS: Partial<Record<SheetName, Record<string, PropPlan>>> = {
  "props": PROPS,
  "isometric-props": ISOMETRIC_PROPS,
};
