// Guesses a sheet's tile size and layout from its pixels. A layout says which sides of its tiles
// may touch and which look alike, and the true one is that whose predictions the pixels bear out.
import type { Terrain } from "../map/records/schemas.ts";
import { grow, intersect, type Rect, union } from "../map/rect.ts";
import { type Cut, cutGrid } from "../map/tile-geometry.ts";
import type { Pixels } from "../picture/pixels.ts";
import { findLayout } from "./layouts.ts";
import { masksOf } from "./masks.ts";
import {
  type Candidate,
  cutOf,
  cutsOf,
  hasUsualShape,
  ONE_BLOCK,
  plainestCut,
  plausibility,
  tilesInPixels,
  USUAL_SIZES,
} from "./recognition/cuts.ts";
import { type Finding, isSmall, quality, searchGrid } from "./recognition/search.ts";

export interface Guess extends Cut {
  layout: string;
  block: Terrain["block"];
  /** Every block of this layout that was found, `block` among them, in reading order. */
  blocks: Terrain["block"][];
  /** The tiles are diamonds, or stand on them. */
  isIsometric: boolean;
  /** From 0, no better than chance, to 1. */
  score: number;
  /** False for one that is only the least bad. */
  fits: boolean;
}

export interface Recognition {
  /** Null when nothing fits. */
  best: Guess | null;
  /** Best first, one for each layout. */
  guesses: Guess[];
  /** How the sheet seems to be cut, whether or not a layout fits. */
  cut: Cut;
}

export interface Hints {
  /** Where the block is, in pixels. It may be a few out. */
  box?: Rect;
  /** The only cut to try. */
  cut?: Cut;
}

const MAX_GUESSES = 6;
/**
 * Work is bounded by counting tiles, not time, so that the answer is the same on any machine. Each
 * cut gets a glance at the sheet's top left, and the most promising one a longer look.
 */
const GLANCE = 1100, ALL_GLANCES = 5000, ALL_BLOCKS = 400, LONG_LOOK = 3200, COST_OF_STARTING = 25;

/** A cut, and the tiles of it to search. */
interface Search {
  cut: Candidate;
  tiles: Rect;
}

interface Result {
  guess: Guess;
  search: Search;
  rank: number;
  /** No other cut can do better than 47 tiles that fit well and fill the sheet. */
  isDecisive: boolean;
}

export function recognise(pixels: Pixels, hints: Hints = {}): Recognition {
  const whole = { x: 0, y: 0, width: pixels.width, height: pixels.height };
  const box = hints.box && intersect(hints.box, whole), area = box ?? whole;
  const cuts = hints.cut ? [{ ...hints.cut, isExact: true, contrast: 1 }] : cutsOf(pixels, whole);
  const plainest = hints.cut ? cuts[0] : plainestCut(cuts);
  const likely = plainest ? [plainest, ...cuts.filter((cut) => cut !== plainest)] : cuts;
  const searches = likely.map((cut) => ({ cut, tiles: tilesIn(area, cut, pixels, GLANCE) }));
  if (box && !hints.cut) searches.push(...searchesOffGrid(pixels, box));

  function run(search: Search): Result[] {
    const { cut, tiles } = search, { x: originX, y: originY } = tilesInPixels(cut, tiles);
    const grid = { columns: tiles.width, rows: tiles.height };
    return searchGrid(pixels, { ...cut, originX, originY }, grid).map((finding) => {
      const share = finding.coverage * shareOf(area, search);
      const fits = isBelievable(finding, cut, share, cut === plainest, Boolean(box));
      const guess = guessFrom(finding, search, fits);
      const isDecisive = hasManyTiles(finding) && guess.score > 0.85 && share > 0.95 &&
        cut.isExact && !box && !finding.isIsometric;
      return { guess, search, rank: rankOf(finding, cut, share), isDecisive };
    });
  }

  // Large tiles have an allowance of their own, which the many ways to cut small ones cannot use up.
  const budget = { glances: ALL_GLANCES, blocks: ALL_BLOCKS };
  let ranked: Result[] = [];
  for (const search of searches) {
    const count = sizeOf(search.tiles);
    const isBlock = count <= ONE_BLOCK && search.cut.isExact && hasUsualShape(search.cut);
    const purse = isBlock && count + COST_OF_STARTING <= budget.blocks ? "blocks" : "glances";
    if (count < 4 || count + COST_OF_STARTING > budget[purse]) continue;
    budget[purse] -= count + COST_OF_STARTING;
    ranked.push(...run(search));
    if (ranked.some(({ isDecisive }) => isDecisive)) break;
  }
  ranked.sort(bestFirst);
  const glance = ranked[0]?.guess.fits ? ranked[0].search : searches[0];
  const tiles = glance && tilesIn(area, glance.cut, pixels, LONG_LOOK);
  if (glance && sizeOf(tiles) > sizeOf(glance.tiles)) {
    const others = ranked.filter(({ search }) => search !== glance);
    ranked = [...others, ...run({ cut: glance.cut, tiles })].sort(bestFirst);
  }

  const all = ranked.map(({ guess }) => guess);
  const guesses = firstOfEach(firstOfEach(all, ({ layout }) => layout), tilesByMask)
    .slice(0, MAX_GUESSES);
  const best = guesses[0]?.fits ? guesses[0] : null;
  return { best, guesses, cut: cutOf(best ?? plainest ?? oneTile(pixels)) };
}

function bestFirst(a: Result, b: Result): number {
  return Number(b.guess.fits) - Number(a.guess.fits) || b.rank - a.rank;
}

function sizeOf(rect: Rect | null): number {
  return rect ? rect.width * rect.height : 0;
}

function firstOfEach(guesses: Guess[], key: (guess: Guess) => string): Guess[] {
  return [...Map.groupBy(guesses, key).values()].map(([first]) => first);
}

/** Equal for two guesses that are one order of tiles under two names. */
function tilesByMask({ layout: id, block, tileWidth }: Guess): string {
  const layout = findLayout(id);
  if (!layout) return id;
  const frames = masksOf(layout.kind).map((mask) => layout.frames.indexOf(mask) + block.skip);
  return [layout.kind, tileWidth, block.column, block.row, block.columns, frames].join();
}

function oneTile({ width, height }: Pixels): Cut {
  return { tileWidth: width, tileHeight: height, originX: 0, originY: 0, spacingX: 0, spacingY: 0 };
}

/** The tiles whose centres lie in a box; of more than `most`, those at its top left. */
function tilesIn(box: Rect, cut: Cut, image: Pixels, most: number): Rect {
  const { columns, rows } = cutGrid(cut, image);
  const line = (at: number, origin: number, pitch: number, count: number) =>
    Math.max(0, Math.min(count, Math.round((at - origin) / pitch)));
  const column = (x: number) => line(x, cut.originX, cut.tileWidth + cut.spacingX, columns);
  const row = (y: number) => line(y, cut.originY, cut.tileHeight + cut.spacingY, rows);
  const x = column(box.x), y = row(box.y);
  const width = Math.min(column(box.x + box.width) - x, Math.floor(most / 20));
  const height = Math.min(row(box.y + box.height) - y, Math.floor(most / width));
  return { x, y, width, height };
}

/** How nearly the searched tiles and an area are the same, from 0 to 1. */
function shareOf(area: Rect, { cut, tiles }: Search): number {
  // A sheet's margin counts as part of its tiles.
  const isAtCorner = cut.isExact && area.x === 0 && area.y === 0;
  const searched = grow(tilesInPixels(cut, tiles), isAtCorner ? cut.originX : 0);
  return sizeOf(intersect(area, searched)) / sizeOf(union(area, searched));
}

/** For a block that lies on no grid of the whole sheet: the box itself, and cuts close to it. */
function searchesOffGrid(pixels: Pixels, box: Rect): Search[] {
  const exact = cutsOf(pixels, box), near: Candidate[] = [], steps = [0, -1, 1, -2, 2, -3, 3];
  for (const size of [16, 32, 48, 24, 64, 8]) {
    const isNear = (length: number) => Math.abs(length - Math.round(length / size) * size) <= 6;
    if (!isNear(box.width) || !isNear(box.height) || box.width * box.height > 66 * size ** 2) {
      continue;
    }
    for (const originY of steps.map((step) => box.y + step)) {
      for (const originX of steps.map((step) => box.x + step)) {
        if (originX < 0 || originY < 0) continue;
        const cut = { tileWidth: size, tileHeight: size, spacingX: 0, spacingY: 0 };
        near.push({ ...cut, originX, originY, isExact: false, contrast: 1 });
      }
    }
  }
  return [...exact.map((cut) => ({ ...cut, isExact: false })), ...near].map((found) => {
    // The same grid, carried back to the sheet's corner so that the tileset holds all of it.
    const originX = found.originX % (found.tileWidth + found.spacingX);
    const originY = found.originY % (found.tileHeight + found.spacingY);
    const cut = { ...found, originX, originY };
    return { cut, tiles: tilesIn(box, cut, pixels, GLANCE) };
  });
}

function hasManyTiles({ pattern }: Finding): boolean {
  return pattern.drawn.length > 40;
}

/** The fewer tiles a layout has, and the less of the picture it explains, the better it must fit. */
function isBelievable(
  finding: Finding,
  cut: Candidate,
  share: number,
  isPlainest: boolean,
  isBoxed: boolean,
): boolean {
  const { pattern, matches } = finding;
  const [{ agreement, seamStep }] = matches, isWhole = share > (isBoxed ? 0.65 : 0.85);
  if (hasManyTiles(finding)) return agreement >= 0.55;
  const isSquare = cut.tileWidth === cut.tileHeight, isOneBlock = isWhole && matches.length === 1;
  if (!isSmall(pattern)) {
    if (isOneBlock) return agreement >= 0.8 || (agreement >= 0.7 && seamStep < 2);
    const isOnGrid = share > 0.5 || (isPlainest && cut.tileWidth >= 12);
    return isOnGrid && hasUsualShape(cut) && agreement >= 0.85 && seamStep < 2;
  }
  if (!isSquare && !(isOneBlock && agreement > 0.9)) return false;
  // Nearly any framed picture is a box, if its margin and tile size may be chosen to suit.
  const isBare = cut.isExact && cut.originX === 0 && cut.tileWidth >= 8;
  if (!isBare && !USUAL_SIZES.includes(cut.tileWidth)) return false;
  const isWall = pattern.layout.columns * pattern.layout.rows === 4;
  if (isWhole && (cut.isExact || isBoxed)) {
    return agreement >= (isOneBlock ? (isWall ? 0.7 : 0.65) : 0.8) && seamStep < 2.5;
  }
  const isOnGrid = share > 0.5 || (isPlainest && matches.length > 1 && cut.tileWidth >= 12);
  return isOnGrid && !isWall && agreement >= 0.92 && seamStep < 1.25;
}

function rankOf({ pattern, matches, isIsometric }: Finding, cut: Candidate, share: number): number {
  const [match] = matches, { layout } = pattern, { columns, skip } = match.block;
  // A small layout is often part of a larger one, which is then the better answer.
  const size = 0.12 * Math.log2(layout.columns * layout.rows);
  const isRewrapped = columns !== layout.columns || skip !== 0;
  // Diamonds leave blank lines between their points, which are no sign of spacing.
  const isWholeDiamond = isIsometric && (cut.spacingX === 0 || USUAL_SIZES.includes(cut.tileWidth));
  const belief = plausibility(cut) + (isWholeDiamond ? 0.5 : 0);
  return quality(match) + size + 0.5 * share + 0.3 * belief - (isRewrapped ? 0.06 : 0);
}

function guessFrom(finding: Finding, { cut, tiles }: Search, fits: boolean): Guess {
  const blocks = finding.matches.map(({ block }) => (
    { ...block, column: block.column + tiles.x, row: block.row + tiles.y }
  ));
  return {
    ...cutOf(cut),
    layout: finding.pattern.layout.id,
    block: blocks[0],
    blocks: blocks.toSorted((a, b) => a.row - b.row || a.column - b.column),
    isIsometric: finding.isIsometric,
    score: finding.matches[0].agreement,
    fits,
  };
}
