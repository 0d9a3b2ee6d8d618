import type { Json, Property } from "./records/fields.ts";

/** Properties as a script gives them: `{ gold: 5, locked: true }`, or the full typed list. */
export type PlainProperties =
  | Record<string, Json>
  | readonly (Partial<Property> & { name: string })[];

const TYPES: Record<string, Property["type"]> = {
  string: "text",
  number: "number",
  boolean: "boolean",
};

/** A plain value takes the type of the field with its name, or else follows from the value. */
export function toProperties(
  given: PlainProperties,
  fields: readonly Property[] = [],
): Partial<Property>[] {
  if (Array.isArray(given)) return given;
  return Object.entries(given).map(([name, value]) => ({
    name,
    value,
    type: fields.find((field) => field.name === name)?.type ?? TYPES[typeof value] ?? "other",
  }));
}
