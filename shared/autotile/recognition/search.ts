// Tries every layout at every place on one grid.
import type { Terrain } from "../../map/records/schemas.ts";
import type { Cut, SheetGrid } from "../../map/tile-geometry.ts";
import type { Pixels } from "../../picture/pixels.ts";
import { LAYOUTS, QUARTER_LAYOUTS } from "../layouts.ts";
import { Borders, type Diamond } from "./borders.ts";
import { type Fit, fitOf } from "./fit.ts";
import { type Pattern, patternOf } from "./trials.ts";

export interface Match extends Fit {
  block: Terrain["block"];
  /** The block's height in tiles. */
  rows: number;
}

/** Where one layout fits on a grid: best first, and none overlapping. */
export interface Finding {
  pattern: Pattern;
  matches: Match[];
  isIsometric: boolean;
  /** The share of the grid's drawn tiles that the matches hold. */
  coverage: number;
}

let patterns: Pattern[] | undefined;

/** Those of few tiles, which many pictures fit by chance. */
export function isSmall({ layout }: Pattern): boolean {
  return layout.columns * layout.rows < 16;
}

/** Below this agreement a block is not worth showing even as a runner-up. */
function floorFor(pattern: Pattern, tiles: number): number {
  return tiles <= 100 ? 0.3 : isSmall(pattern) ? 0.8 : 0.6;
}

/** Where an isometric top face or floor could lie, if the tiles' upper corners are all clear. */
function diamondsOf({ data, width }: Pixels, cut: Cut, grid: SheetGrid): Diamond[] {
  const { tileWidth, tileHeight } = cut, half = tileWidth >> 1, reach = tileWidth >> 3;
  // The first corner is the background, whether that is clear or a colour.
  const corner = (cut.originY * width + cut.originX) * 4;
  const isArt = (at: number) =>
    data[at + 3] > 0 && [0, 1, 2, 3].some((part) => data[at + part] !== data[corner + part]);
  let top = tileHeight;
  for (let tile = 0; tile < Math.min(64, grid.columns * grid.rows); tile++) {
    const left = cut.originX + tile % grid.columns * (tileWidth + cut.spacingX);
    const upper = cut.originY + Math.floor(tile / grid.columns) * (tileHeight + cut.spacingY);
    const isDrawn = (x: number, y: number) => isArt(((upper + y) * width + left + x) * 4);
    const down = Math.min(tileHeight, half) >> 3;
    if (isDrawn(reach, down) || isDrawn(tileWidth - 1 - reach, down)) return [];
    for (let y = 0; y < top; y++) if (isDrawn(half, y)) top = y;
  }
  if (tileHeight <= half) return [{ top: 0, height: tileHeight }];
  const floor = tileHeight - half;
  return [...new Set([Math.min(top, floor), floor])].map((top) => ({ top, height: half }));
}

/** The layout's own shape anywhere, and its frames wrapped to the grid's width from the corner. */
function shapesOn(grid: SheetGrid, pattern: Pattern): { columns: number; skip: number }[] {
  const { columns } = pattern.layout, own = { columns, skip: 0 };
  if (isSmall(pattern)) return [own];
  const wrapped = [0, 1].map((skip) => ({ columns: grid.columns, skip }));
  return [own, ...wrapped.filter((shape) => shape.columns !== columns || shape.skip > 0)];
}

function matchesOf(borders: Borders, grid: SheetGrid, pattern: Pattern): Match[] {
  const { layout, split } = pattern, floor = floorFor(pattern, grid.columns * grid.rows);
  const places = "frames" in layout
    ? layout.frames.findLastIndex((mask) => mask !== null) + 1
    : layout.columns * layout.rows * 4;
  const matches: Match[] = [];
  for (const { columns, skip } of shapesOn(grid, pattern)) {
    const across = columns * split, rows = Math.ceil((places + skip) / across / split);
    if (columns > grid.columns || rows > grid.rows) continue;
    const offsets = new Int32Array(places);
    for (let place = 0, nth = skip; place < places; place++, nth++) {
      offsets[place] = Math.floor(nth / across) * borders.columns + nth % across;
    }
    for (let row = 0; row + rows <= grid.rows; row++) {
      for (let column = 0; column + columns <= grid.columns; column++) {
        const first = (row * borders.columns + column) * split;
        const fit = fitOf(borders, pattern, first, offsets, floor);
        if (fit) matches.push({ ...fit, rows, block: { column, row, columns, skip } });
      }
    }
  }
  return matches;
}

/** What orders the matches of one layout. */
export function quality({ agreement, margin, seamStep, lacking, hollow }: Fit): number {
  return agreement + 0.25 * margin - 0.1 * Math.max(0, Math.log2(seamStep)) - 1.5 * lacking -
    0.5 * hollow;
}

/** The best matches that share no tile, and the tiles that they hold. */
function apart(matches: Match[], grid: SheetGrid): { kept: Match[]; held: Set<number> } {
  const kept: Match[] = [], held = new Set<number>();
  matches.sort((a, b) => quality(b) - quality(a));
  for (const match of matches) {
    if (match.agreement < matches[0].agreement - 0.2) continue;
    const { column, row, columns } = match.block;
    const tiles = Array.from(
      { length: columns * match.rows },
      (_, nth) => (row + Math.floor(nth / columns)) * grid.columns + column + nth % columns,
    );
    if (tiles.some((tile) => held.has(tile))) continue;
    kept.push(match);
    for (const tile of tiles) held.add(tile);
  }
  return { kept, held };
}

export function searchGrid(pixels: Pixels, cut: Cut, grid: SheetGrid): Finding[] {
  patterns ??= [...LAYOUTS, ...QUARTER_LAYOUTS].map(patternOf);
  const flat = new Borders(pixels, cut, grid, 1), findings: Finding[] = [];
  const views = [
    { split: 1, isIsometric: false, borders: flat },
    ...diamondsOf(pixels, cut, grid).map((diamond) => (
      { split: 1, isIsometric: true, borders: new Borders(pixels, cut, grid, 1, diamond) }
    )),
  ];
  if (cut.tileWidth === cut.tileHeight && cut.tileWidth >= 12) {
    views.push({ split: 2, isIsometric: false, borders: new Borders(pixels, cut, grid, 2) });
  }
  let drawn: number[] | undefined;
  for (const { split, isIsometric, borders } of views) {
    for (const pattern of patterns) {
      if (pattern.split !== split) continue;
      const { kept, held } = apart(matchesOf(borders, grid, pattern), grid);
      if (kept.length === 0) continue;
      drawn ??= [...Array(grid.columns * grid.rows).keys()].filter((tile) => !flat.isBlank(tile));
      const coverage = drawn.filter((tile) => held.has(tile)).length / Math.max(1, drawn.length);
      findings.push({ pattern, matches: kept, isIsometric, coverage });
    }
  }
  return findings;
}
