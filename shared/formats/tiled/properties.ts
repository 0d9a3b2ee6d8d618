// Custom properties and colours, in both directions.
import { type Id, stableId } from "../../map/id.ts";
import type { Json, Property } from "../../map/records/fields.ts";
import { type Fields, isTrue, keeping, kept, type TiledProperty } from "./document.ts";
import { typeOfValue } from "./from-json.ts";

const FIRST_OBJECT_ID = stableId("tiled object") >>> 1;

/** A sum, since hashes would clash in a map with very many objects. */
export function objectId(number: number): Id {
  return FIRST_OBJECT_ID + number % 2 ** 31;
}

/** From Tiled's `#aarrggbb` or `#rrggbb`, where the `#` is optional. */
export function readColour(colour: unknown): string | null {
  const match = typeof colour === "string" && colour.match(/^#?([0-9a-f]{2})?([0-9a-f]{6})$/i);
  return match ? `#${match[2]}${match[1] ?? ""}` : null;
}

export function writeColour(colour: string): string {
  return colour && `#${colour.slice(7)}${colour.slice(1, 7)}`;
}

/** Makes a path that one file names relative to another. */
export type Rebase = (path: string) => string;

export function rebased(value: string, type: unknown, rebase: Rebase): string {
  return type === "file" && value && !value.includes("://") ? rebase(value) : value;
}

export function readProperties(
  properties: TiledProperty[] = [],
  rebase: Rebase = (path) => path,
): Property[] {
  return properties.map(({ name, type, value, ...rest }) => {
    const read = typedValue(type, value as Json);
    if (typeof read.value === "string") read.value = rebased(read.value, type, rebase);
    const isImplied = read.type !== "other" && type === impliedType(read);
    const extra = keeping({ ...rest, type: isImplied ? undefined : type });
    return { name, ...read, options: [], extra };
  });
}

type Typed = Pick<Property, "type" | "value">;

function typedValue(type: string, value: Json): Typed {
  if (typeof value === "object") return { type: "other", value };
  if (type === "bool") return { type: "boolean", value: isTrue(value) };
  const number = Number(value), colour = readColour(value);
  if (type === "color" && (colour || value === "")) return { type: "colour", value: colour ?? "" };
  if (type === "object" && Number.isSafeInteger(number)) {
    return { type: "object", value: number > 0 ? objectId(number) : 0 };
  }
  if ((type === "int" || type === "float") && Number.isFinite(number)) {
    return { type: "number", value: number };
  }
  return { type: "text", value: String(value) };
}

function impliedType({ type, value }: Typed): string {
  if (type === "colour") return "color";
  if (type === "object") return type;
  return typeof value === "object" ? "string" : typeOfValue(value);
}

/** The types that Tiled tells apart and Grout does not. */
const FINER_TYPES: Partial<Record<Property["type"], string[]>> = {
  text: ["file"],
  number: ["float"],
  other: ["class", "list"],
};

export function writeProperties(
  properties: readonly Property[],
  objectNumber: (id: Id) => number,
  rebase: Rebase = (path) => path,
): Fields[] | undefined {
  if (properties.length === 0) return undefined;
  return properties.map((property) => {
    const { type: finer, ...rest } = kept(property);
    const type = FINER_TYPES[property.type]?.find((type) => type === finer) ??
      impliedType(property);
    let { value } = property;
    if (type === "object") value = objectNumber(Number(value));
    else if (type === "color") value = writeColour(String(value));
    else if (typeof value === "string") value = rebased(value, type, rebase);
    else if (type === "string") value = JSON.stringify(value);
    return { name: property.name, type, ...rest, value };
  });
}
