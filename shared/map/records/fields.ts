// The kinds of value that records are made of.
import * as v from "valibot";
import { LIMITS } from "../../limits.ts";
import { ALL_BITS } from "../cells/cell.ts";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

const MAX_JSON_DEPTH = 64;

function isJson(value: unknown, depth = 0): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object" || ArrayBuffer.isView(value) || depth > MAX_JSON_DEPTH) {
    return false;
  }
  return Object.values(value).every((item) => item === undefined || isJson(item, depth + 1));
}

export const json: v.GenericSchema<unknown, Json> = v.custom<Json>(
  (value) => isJson(value),
  "Expected plain JSON data",
);

export function integer(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

export function between(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

/** A list that is empty unless given. */
export function listOf<Item extends v.GenericSchema>(
  item: Item,
): v.OptionalSchema<v.ArraySchema<Item, undefined>, () => []> {
  return v.optional(v.array(item), (): [] => []);
}

export const word = integer(0, ALL_BITS);
export const id = integer(1, ALL_BITS);
/** Another record's id, or 0 for none. */
export const reference = v.optional(word, 0);
export const name = v.optional(v.pipe(v.string(), v.maxLength(LIMITS.nameLength)), "");
export const text = v.optional(v.string(), "");
/** `#rrggbb` or `#rrggbbaa`. */
export const colour = v.pipe(
  v.string(),
  v.regex(/^#[0-9a-f]{6}([0-9a-f]{2})?$/i, "Expected a colour such as #80c040"),
);
export const coordinate = integer(-LIMITS.coordinate, LIMITS.coordinate);
export const pixels = between(-1e10, 1e10);
export const tileSide = integer(1, LIMITS.tileSide);
export const imageSide = integer(0, LIMITS.imagePixels);
export const point = v.object({ x: pixels, y: pixels });
/** Sorts a record among its siblings, lowest first; ties go by id. A move changes only this. */
export const order = v.optional(v.pipe(v.number(), v.finite()), 0);

/** What a file format holds and Grout does not edit, under that format's name. */
export type Extra = Record<string, Json>;
const byFormat: v.GenericSchema<Record<string, unknown>, Extra> = v.record(v.string(), json);
export const extra = v.optional(byFormat, () => ({}));

export const PROPERTY_TYPES = [
  "text",
  "number",
  "boolean",
  "colour",
  "enum",
  /** The value is another object's `id`, or 0. */
  "object",
  /** A list or structure from an imported file: shown and exported, but not edited. */
  "other",
] as const;

export const property = v.object({
  name,
  type: v.optional(v.picklist(PROPERTY_TYPES), "text"),
  value: v.optional(json, ""),
  /** The choices of an enum. */
  options: listOf(v.string()),
  extra,
});
export type Property = v.InferOutput<typeof property>;
export const properties = listOf(property);

export const imageRef = v.object({
  /** SHA-256 of a PNG file, or null while the file is missing. */
  hash: v.optional(v.nullable(v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/))), null),
  /** The size in pixels, after `quarters` has been applied. */
  width: imageSide,
  height: imageSide,
  /** Where the file lies, relative to the map's file, with forward slashes. May be empty. */
  path: text,
  /** Pixels of this colour are transparent. */
  colourKey: v.optional(v.nullable(colour), null),
  /** The picture is not the file itself, but the whole tiles that this block of it expands to. */
  quarters: v.optional(
    v.nullable(v.object({
      layout: v.string(),
      x: imageSide,
      y: imageSide,
      tileWidth: tileSide,
      tileHeight: tileSide,
      spacingX: imageSide,
      spacingY: imageSide,
    })),
    null,
  ),
});
export type ImageRef = v.InferOutput<typeof imageRef>;
export const optionalImage = v.optional(v.nullable(imageRef), null);
