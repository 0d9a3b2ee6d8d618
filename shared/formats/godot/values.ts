// Values as a Godot text scene writes them.
import type { Json } from "../../map/records/fields.ts";
import type { Point } from "../../map/rect.ts";

/** Godot reads JSON's escapes, but for a NUL, which ends a string. */
export function string(text: string): string {
  return JSON.stringify(text.toWellFormed().replaceAll("\0", "�"));
}

export function float(value: number): string {
  return String(Number(value.toFixed(6)));
}

export function vector({ x, y }: Point): string {
  return `Vector2(${float(x)}, ${float(y)})`;
}

export function wholeVector(x: number, y: number): string {
  return `Vector2i(${Math.round(x)}, ${Math.round(y)})`;
}

export function vectors(points: readonly Point[]): string {
  return `PackedVector2Array(${points.map(({ x, y }) => `${float(x)}, ${float(y)}`).join(", ")})`;
}

/** From `#rrggbb` or `#rrggbbaa`. */
export function colour(hex: string, opacity = 1): string {
  const [red, green, blue, alpha = 1] = hex.match(/\w\w/g)!.map((it) => parseInt(it, 16) / 255);
  return `Color(${[red, green, blue, alpha * opacity].map(float).join(", ")})`;
}

export function variant(value: Json | undefined): string {
  if (typeof value === "string") return string(value);
  if (Array.isArray(value)) return `[${value.map(variant).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value ?? null);
  const entries = Object.entries(value).map(([key, item]) => `${string(key)}: ${variant(item)}`);
  return `{${entries.join(", ")}}`;
}
