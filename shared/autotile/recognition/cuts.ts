// The ways in which a sheet might be cut into tiles.
import type { Rect } from "../../map/rect.ts";
import type { Cut } from "../../map/tile-geometry.ts";
import type { Pixels } from "../../picture/pixels.ts";
import { type Profile, profileOf } from "./profile.ts";

export const USUAL_SIZES: readonly number[] = [8, 16, 24, 32, 48, 64, 96, 128];
const MIN_TILE = 6, MAX_GAP = 16;
/** A sheet with tiles of an unusual shape is tried only if it is about one block. */
export const ONE_BLOCK = 66;

export interface Candidate extends Cut {
  /** Whether its tiles use the whole image. */
  isExact: boolean;
  /** How much more the picture changes on its grid lines than between them; 1 if no more. */
  contrast: number;
}

interface AxisCut {
  origin: number;
  tile: number;
  spacing: number;
  count: number;
  isExact: boolean;
  contrast: number;
}

function axisCuts({ length, isPlain, change }: Profile): AxisCut[] {
  const all = (from: number, count: number, holds: (line: number) => boolean) => {
    for (let line = from; line < from + count; line++) if (!holds(line)) return false;
    return true;
  };
  const plain = (line: number) => isPlain[line] === 1;
  // Some packers repeat each tile's outer pixels into the gaps.
  const repeated = (line: number) => (line > 0 && change[line] === 0) || change[line + 1] === 0;
  // In enlarged pixel art, every line is a repeat.
  const repeatsTell = change.filter((step) => step === 0).length < 0.45 * length;
  const mean = change.reduce((sum, step) => sum + step, 0) / length;
  const lead = isPlain.indexOf(0), trail = length - 1 - isPlain.lastIndexOf(0);
  const cuts: AxisCut[] = [];
  for (let origin = 0; origin <= Math.max(lead, 2); origin++) {
    if (origin > MAX_GAP && origin !== lead) continue;
    for (let spacing = 0; spacing <= MAX_GAP; spacing++) {
      const isExtruded = repeatsTell && origin <= 2 && spacing === 2 * origin;
      const isGap = isExtruded ? (line: number) => plain(line) || repeated(line) : plain;
      if (!all(0, origin, isGap)) continue;
      for (let tile = Math.max(MIN_TILE, spacing + 1); origin + tile <= length; tile++) {
        const pitch = tile + spacing, count = Math.floor((length - origin + spacing) / pitch);
        const rest = length - origin - count * pitch + spacing;
        const isExact = rest === 0 || (rest === origin && all(length - rest, rest, isGap)) ||
          (rest === spacing && rest <= trail);
        const isLoose = USUAL_SIZES.includes(tile) && (origin === lead || origin <= spacing);
        // A sheet is often padded to a power of two.
        const isPadded = origin + spacing === 0 && trail > 0 && (length - trail) % tile === 0;
        if (!isExact && !isLoose && !isPadded) continue;
        let gaps = 1, onLines = 0;
        for (; gaps < count && all(origin + gaps * pitch - spacing, spacing, isGap); gaps++) {
          onLines += change[origin + gaps * pitch - (isExtruded ? origin : 0)];
        }
        if (gaps < count) continue;
        const contrast = (onLines + 3 * mean + 1e-6) / ((count + 2) * mean + 1e-6);
        cuts.push({ origin, tile, spacing, count, isExact, contrast });
      }
    }
  }
  return cuts;
}

/** Just the cut, of anything that has one. */
export function cutOf(cut: Cut): Cut {
  const { tileWidth, tileHeight, originX, originY, spacingX, spacingY } = cut;
  return { tileWidth, tileHeight, originX, originY, spacingX, spacingY };
}

/** The pixels that a rectangle of tiles covers. */
export function tilesInPixels(cut: Cut, { x, y, width, height }: Rect): Rect {
  const across = cut.tileWidth + cut.spacingX, down = cut.tileHeight + cut.spacingY;
  return {
    x: cut.originX + x * across,
    y: cut.originY + y * down,
    width: width * across - cut.spacingX,
    height: height * down - cut.spacingY,
  };
}

/** Square tiles, or diamonds twice as wide as high. */
export function hasUsualShape({ tileWidth, tileHeight }: Cut): boolean {
  return tileWidth === tileHeight || tileWidth === 2 * tileHeight;
}

/** How readily one would believe in a cut before trying any layout, from about 0 to 1. */
export function plausibility(cut: Candidate): number {
  const shape = cut.tileWidth === cut.tileHeight ? 0.35 : hasUsualShape(cut) ? 0.15 : 0;
  const isBare = cut.originX + cut.originY + cut.spacingX === 0;
  return shape + (USUAL_SIZES.includes(cut.tileWidth) ? 0.15 : 0) + (cut.isExact ? 0.25 : 0) +
    (isBare ? (cut.isExact ? 0.3 : 0.1) : 0) + 0.15 * Math.min(1, Math.max(0, cut.contrast - 1));
}

/** The cuts of an area whose margin and spacing hold no picture, most plausible first. */
export function cutsOf(pixels: Pixels, area: Rect): Candidate[] {
  const downs = Map.groupBy(axisCuts(profileOf(pixels, area, "rows")), ({ spacing }) => spacing);
  const cuts: Candidate[] = [];
  for (const across of axisCuts(profileOf(pixels, area, "columns"))) {
    for (const down of downs.get(across.spacing) ?? []) {
      const count = across.count * down.count, isExact = across.isExact && down.isExact;
      const aspect = across.tile / down.tile, isCentred = across.origin === down.origin;
      const isWorthTrying = aspect === 1 || (isExact && isCentred &&
        (aspect === 2 || (count <= ONE_BLOCK && aspect > 0.24 && aspect < 4)));
      if (count < 4 || !isWorthTrying) continue;
      cuts.push({
        tileWidth: across.tile,
        tileHeight: down.tile,
        originX: area.x + across.origin,
        originY: area.y + down.origin,
        spacingX: across.spacing,
        spacingY: down.spacing,
        isExact: isExact && isCentred,
        contrast: (across.contrast + down.contrast) / 2,
      });
    }
  }
  return cuts.sort((a, b) => plausibility(b) - plausibility(a));
}

/** The grid that shows most plainly: the best guess for a sheet of plain tiles. */
export function plainestCut(cuts: readonly Candidate[]): Candidate | undefined {
  // Every second line of a grid stands out as much as the grid does, so smaller tiles win a tie.
  const evidence = (cut: Candidate) =>
    Math.log(cut.contrast) + plausibility(cut) +
    (cut.spacingX > 0 && USUAL_SIZES.includes(cut.tileWidth) ? 0.4 : 0) -
    0.1 * Math.abs(Math.log2(cut.tileWidth / 16));
  return cuts.filter((cut) => cut.tileWidth === cut.tileHeight)
    .sort((a, b) => evidence(b) - evidence(a))[0];
}
