// A picture of the neighbourhood that a mask stands for.
import type { JSX } from "preact";
import type { LayoutKind } from "../../../shared/autotile/layouts.ts";

/** Each bit's name, and its place among 3x3 cells or, for corners, 2x2. */
// deno-fmt-ignore
const BITS: Record<LayoutKind, [string, number, number][]> = {
  blob47: [
    ["north", 1, 0], ["north-east", 2, 0], ["east", 2, 1], ["south-east", 2, 2],
    ["south", 1, 2], ["south-west", 0, 2], ["west", 0, 1], ["north-west", 0, 0],
  ],
  edge16: [["north", 1, 0], ["east", 2, 1], ["south", 1, 2], ["west", 0, 1]],
  corner16: [["north-west", 0, 0], ["north-east", 1, 0], ["south-west", 0, 1], ["south-east", 1, 1]],
};

export function maskInWords(kind: LayoutKind, mask: number): string {
  const names = BITS[kind].filter((_, bit) => mask >> bit & 1).map(([name]) => name);
  if (names.length === 0) return "On its own";
  if (names.length === BITS[kind].length) return kind === "corner16" ? "All corners" : "Surrounded";
  return `${kind === "corner16" ? "Corners" : "Neighbours"}: ${names.join(", ")}`;
}

export function Neighbourhood(
  { kind, mask, isIsometric }: { kind: LayoutKind; mask: number; isIsometric: boolean },
): JSX.Element {
  const side = kind === "corner16" ? 2 : 3;
  const cell = (x: number, y: number) => ({ x: x + 0.06, y: y + 0.06, width: 0.88, height: 0.88 });
  return (
    <svg class="neighbourhood" viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
      <g transform={isIsometric ? `matrix(.5 .4 -.5 .4 ${side / 2} ${side / 10})` : undefined}>
        {BITS[kind].map(([name, x, y], bit) => (
          <rect key={name} class={mask >> bit & 1 ? "filled" : "open"} {...cell(x, y)} />
        ))}
        {side === 3 && <rect class="centre" {...cell(1, 1)} />}
      </g>
    </svg>
  );
}
