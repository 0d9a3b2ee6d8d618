// The outline that a tile's mask stands for: what templates and the starter art are drawn from.
import type { LayoutKind } from "./layouts.ts";
import { blobMask, E, N, NE, NW, S, SE, SW, W } from "./masks.ts";
import { quarterCase, QUARTERS } from "./quarters.ts";

/** In pixels of a square tile. */
export interface Shape {
  size: number;
  /** How far the terrain stands back from an open side, top and bottom. */
  side: number;
  top: number;
  bottom: number;
  /** Of outer corners. */
  radius: number;
  /** How much further it stands back at each pixel along a border. */
  wobble?: readonly number[];
}

/** For the tile of a 47-tile mask, how far inside the terrain a pixel lies; negative outside. */
export function depthIn(mask: number, shape: Shape): (x: number, y: number) => number {
  const { size, side, radius, wobble } = shape;
  const cases = QUARTERS.map((quarter) => quarterCase(mask, quarter));
  return (x, y) =>
    Math.min(...QUARTERS.map((quarter, nth) => {
      const inset = quarter.y ? shape.bottom : shape.top;
      const across = (quarter.x ? size - 0.5 - x : x + 0.5) - side - (wobble?.[y] ?? 0);
      const down = (quarter.y ? size - 0.5 - y : y + 0.5) - inset - (wobble?.[x] ?? 0);
      const round = Math.min(side, inset);
      switch (cases[nth]) {
        case "full":
          return size;
        case "horizontalEdge":
          return down;
        case "verticalEdge":
          return across;
        case "innerCorner":
          return distanceOutside(across + round, down + round) - round;
        case "outerCorner":
          return radius - distanceOutside(radius - across, radius - down);
      }
    }));
}

/** The signed distance from the quadrant in which both are negative. */
function distanceOutside(a: number, b: number): number {
  return a > 0 && b > 0 ? Math.sqrt(a * a + b * b) : Math.max(a, b);
}

/** The 47-tile mask that an edge mask looks like: it has no inner corners. */
export function blobOfEdges(mask: number): number {
  const edges = (mask & 1 && N) | (mask & 2 && E) | (mask & 4 && S) | (mask & 8 && W);
  return blobMask(edges | NE | SE | SW | NW);
}

/** The plain shape for a mask of any kind, in a tile of `size` pixels. */
export function plainDepth(
  kind: LayoutKind,
  mask: number,
  size: number,
): (x: number, y: number) => number {
  const inset = size / 5;
  const shape = { size, side: inset, top: inset, bottom: inset, radius: size / 6 };
  if (kind !== "corner16") return depthIn(kind === "edge16" ? blobOfEdges(mask) : mask, shape);
  return (x, y) => {
    const u = (x + 0.5) / size, v = (y + 0.5) / size;
    const shares = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v];
    return (shares.reduce((sum, share, bit) => sum + share * (mask >> bit & 1), 0) - 0.55) * size;
  };
}
