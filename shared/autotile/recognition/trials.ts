// What a layout predicts about its tiles' sides, as a list of questions to put to the pixels.
import type { Layout, LayoutKind, QuarterLayout } from "../layouts.ts";
import { QUARTERS } from "../quarters.ts";
import { blobOfEdges } from "../shape.ts";

/** A piece's sides are numbered north 0, east 1, south 2, west 3. */
const SIDES = [0, 1, 2, 3];

interface Side {
  /** Sides with the same look are alike, and may touch unless they are borders. */
  look: string;
  /** Sides of different kinds plainly differ. */
  kind: string;
}

const BORDER = "border";
/** A corner tile's side with the terrain at neither end. */
const BARE = "00";

/** A tile, or a quarter of one. */
interface Piece {
  /** Counted row-major through the layout's block. */
  place: number;
  sides: Side[];
}

/** Side `side` of `anchor` should match `good` better than it matches `bad`. Each is a piece's place. */
export interface Trial {
  /** A seam is with the others' opposite side; otherwise their same side is compared. */
  isSeam: boolean;
  side: number;
  anchor: number;
  good: number;
  bad: number;
}

export interface Pattern {
  layout: Layout | QuarterLayout;
  /** 2 where the pieces are half tiles. */
  split: 1 | 2;
  /** The places that must hold a picture. */
  drawn: number[];
  /** The sides on which the terrain carries on into the next piece. */
  joins: { place: number; side: number }[];
  /** In no order, so that the first few are a fair sample. */
  trials: Trial[];
}

/** For each side, the bits of its two ends: left then right, or top then bottom. */
const BLOB_ENDS = [[7, 1], [1, 3], [5, 3], [7, 5]], EDGE_ENDS = [[6, 2], [0, 4]];
const CORNER_ENDS = [[0, 1], [1, 3], [2, 3], [0, 2]];

function tileSides(kind: LayoutKind, mask: number): Side[] {
  const blob = kind === "edge16" ? blobOfEdges(mask) : mask;
  const ends = (bits: number[]) => bits.map((bit) => blob >> bit & 1).join("");
  return SIDES.map((side) => {
    if (kind === "corner16") {
      return { look: ends(CORNER_ENDS[side]), kind: ends(CORNER_ENDS[side]) };
    }
    return blob >> 2 * side & 1
      ? { look: ends(BLOB_ENDS[side]), kind: "open" }
      : { look: BORDER + ends(EDGE_ENDS[side % 2]), kind: BORDER };
  });
}

function quarterPieces({ quarters, columns }: QuarterLayout): Piece[] {
  const pieces = new Map<number, Piece>();
  for (const quarter of QUARTERS) {
    // Where a layout draws no inner corners, the full piece comes later and takes their place.
    for (const [name, [x, y]] of Object.entries(quarters[quarter.name])) {
      const joinsVertically = name !== "outerCorner" && name !== "horizontalEdge";
      const joinsAcross = name !== "outerCorner" && name !== "verticalEdge";
      const sides = SIDES.map((side): Side => {
        const isAcross = side % 2 === 1, lane = isAcross ? quarter.y : quarter.x;
        const isOuter = side === (isAcross ? 3 - 2 * quarter.x : 2 * quarter.y);
        const [along, beside] = isAcross
          ? [joinsAcross, joinsVertically]
          : [joinsVertically, joinsAcross];
        if (isOuter && !along) return { look: `${BORDER}${lane}${beside}`, kind: BORDER };
        const isFull = isOuter ? name === "full" : beside;
        const isNotch = isOuter && name === "innerCorner";
        const look = `${isOuter}${lane}${isFull}`;
        return { look, kind: isFull ? "full" : isNotch ? "notch" : `edge${lane}` };
      });
      const place = y * columns * 2 + x;
      pieces.set(place, { place, sides });
    }
  }
  return [...pieces.values()];
}

function joinsOf(pieces: Piece[]): Pattern["joins"] {
  return pieces.flatMap(({ place, sides }) =>
    SIDES.filter((side) => ![BORDER, BARE].includes(sides[side].kind))
      .map((side) => ({ place, side }))
  );
}

const MAX_TRIALS = 320;

function trialsFor(pieces: Piece[], columns: number): Trial[] {
  let seed = 1;
  const below = (count: number) => (seed = seed * 48271 % 0x7fffffff) % count;
  const steps = [-columns, 1, columns, -1];
  const questions = pieces.flatMap(({ place: anchor, sides }) =>
    SIDES.flatMap((side) =>
      [true, false].flatMap((isSeam) => {
        const { look, kind } = sides[side], other = isSeam ? side ^ 2 : side;
        if (isSeam && kind === BORDER) return [];
        // Neighbours in the sheet continue each other in any picture, so they prove nothing.
        const trivial = isSeam ? anchor + steps[side] : anchor;
        const goods = pieces.filter(({ place, sides }) =>
          place !== trivial && sides[other].look === look
        );
        const bads = pieces.filter(({ sides }) =>
          sides[other].kind !== kind && sides[other].look !== look &&
          (kind === BORDER || sides[other].kind !== "notch")
        );
        return goods.length && bads.length ? [{ isSeam, side, anchor, goods, bads }] : [];
      })
    )
  );
  const trials: Trial[] = [];
  const rounds = Math.min(3, Math.ceil(MAX_TRIALS / questions.length));
  for (let round = 0; round < rounds; round++) {
    for (const { isSeam, side, anchor, goods, bads } of questions) {
      const good = goods[below(goods.length)].place, bad = bads[below(bads.length)].place;
      trials.splice(below(trials.length + 1), 0, { isSeam, side, anchor, good, bad });
    }
  }
  return trials.slice(0, MAX_TRIALS);
}

export function patternOf(layout: Layout | QuarterLayout): Pattern {
  if ("quarters" in layout) {
    const pieces = quarterPieces(layout), trials = trialsFor(pieces, layout.columns * 2);
    return {
      layout,
      split: 2,
      drawn: pieces.map(({ place }) => place),
      joins: joinsOf(pieces),
      trials,
    };
  }
  const { kind, frames, columns } = layout;
  const pieces = frames.flatMap((mask, place) =>
    mask === null ? [] : [{ place, sides: tileSides(kind, mask) }]
  );
  // The tile for mask 0 is bare ground or a wall with no faces, which is often left blank.
  const drawn = pieces.map(({ place }) => place).filter((place) => frames[place] !== 0);
  return { layout, split: 1, drawn, joins: joinsOf(pieces), trials: trialsFor(pieces, columns) };
}
