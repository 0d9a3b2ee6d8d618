// Writes Tiled's JSON, with a line for each row of cells.
import { TextBuffer } from "../text-buffer.ts";
import { type Fields, without } from "./document.ts";

/** A grid of cells, as the `data` of a layer or chunk. */
export class Gids {
  constructor(readonly values: Uint32Array, readonly width: number) {}
}

export function toJson(file: Fields, note: (text: string) => void): Uint8Array {
  const out = new TextBuffer();
  const write = (value: unknown, indent: string, isValue: boolean) => {
    const inner = indent + " ";
    if (value instanceof Gids) {
      out.text("[");
      out.rows(value.values, value.width, inner);
      return out.text(`${indent}]`);
    }
    const isList = Array.isArray(value);
    if (typeof value !== "object" || value === null || (isList && !value.some(isNested))) {
      return out.text(JSON.stringify(value));
    }
    // A class's members may have any name.
    if (!isValue && "xml" in value) note("Elements that only XML can hold are left out.");
    const fields = isValue ? without(value as Fields) : without(value as Fields, "xml", "members");
    out.text(isList ? "[" : "{");
    Object.entries(fields).forEach(([key, item], index) => {
      out.text(`${index ? "," : ""}\n${inner}${isList ? "" : `${JSON.stringify(key)}: `}`);
      write(item, inner, isValue || (key === "value" && !Array.isArray(item)));
    });
    out.text(`\n${indent}${isList ? "]" : "}"}`);
  };
  write(file, "", false);
  out.text("\n");
  return out.finish();
}

const isNested = (value: unknown) => typeof value === "object";
