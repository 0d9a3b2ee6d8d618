// How well the pixels of one block bear a layout out.
import { BAND, type Borders, NEXT, RIM } from "./borders.ts";
import type { Pattern } from "./trials.ts";

export interface Fit {
  /** Trials won less trials lost, as a share: 1 for a perfect block, and about 0 by chance. */
  agreement: number;
  /** By how much they were won, from -1 to 1. */
  margin: number;
  /** The step across seams, over the step between two rows of pixels in a tile: about 1 if unseen. */
  seamStep: number;
  /** The share of its tiles that are blank. */
  lacking: number;
  /** The share of joining sides with nothing on them, as when a gap is taken for art. */
  hollow: number;
}

/** Differences smaller than this are rounding. */
const TIE = 0.2;
/** An incomplete set may lack this share of its tiles. */
const MAY_LACK = 0.15;

/**
 * The piece at each of the pattern's places is `first + offsets[place]`. Null as soon as the block
 * cannot be expected to reach an agreement of `floor`, which for most is after a few trials.
 */
export function fitOf(
  borders: Borders,
  { trials, drawn, joins }: Pattern,
  first: number,
  offsets: Int32Array,
  floor: number,
): Fit | null {
  let asked = 0, net = 0, margin = 0, seams = 0, steps = 0, skipped = 0;
  for (const { isSeam, side, anchor, good, bad } of trials) {
    const own = first + offsets[anchor],
      right = first + offsets[good],
      wrong = first + offsets[bad];
    if (borders.isBlank(own) || borders.isBlank(right)) {
      if (++skipped > 5 + asked) return null;
      continue;
    }
    const line = isSeam ? RIM : BAND, facing = isSeam ? side ^ 2 : side;
    const from = borders.line(own, side, line), to = borders.line(right, facing, line);
    const near = borders.difference(from, to);
    const far = borders.difference(from, borders.line(wrong, facing, line));
    net += far > near + TIE ? 1 : near > far + TIE ? -1 : 0;
    asked++;
    if (net < floor * asked - 1.25 * Math.sqrt(asked) - 1) return null;
    margin += (far - near) / (far + near + 1);
    if (!isSeam) continue;
    seams += near;
    // A step is also lost beside a far larger one, as with a faint grid on a template.
    steps += 1 + 0.08 * far + Math.max(
      borders.difference(from, borders.line(own, side, NEXT)),
      borders.difference(to, borders.line(right, facing, NEXT)),
    );
  }
  const blanks = drawn.filter((place) => borders.isBlank(first + offsets[place])).length;
  if (net < floor * asked || blanks > MAY_LACK * drawn.length - 0.5) return null;
  const clear = joins.filter(({ place, side }) =>
    borders.isClear(borders.line(first + offsets[place], side, RIM))
  );
  return {
    agreement: net / asked,
    margin: margin / asked,
    seamStep: seams / steps,
    lacking: blanks / drawn.length,
    hollow: clear.length / joins.length,
  };
}
