// Every file that the art script writes.
import { encode } from "fast-png";
import { toBase64 } from "lib0/buffer";
import { type SheetName, SHEETS } from "../../../shared/starter/catalogue.ts";
import { drawSheet } from "./sheets.ts";
import type { Sprite } from "./sprite.ts";

/** With a palette, which keeps the file small and makes it quick to scale. */
function indexedPng({ width, height, colours }: Sprite): Uint8Array {
  // The encoder wants the colours that are not opaque first.
  const used = [...new Set(colours)].sort((a, b) => (a & 255) - (b & 255) || a - b);
  const indices = new Map(used.map((colour, index) => [colour, index]));
  const data = Uint8Array.from(colours, (colour) => indices.get(colour)!);
  const palette = used.map((colour) => [24, 16, 8, 0].map((shift) => colour >>> shift & 255));
  return encode({ width, height, data, palette, channels: 1, depth: 8 }, { zlib: { level: 9 } });
}

/** By path from the project's root. */
export function artFiles(): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>(), embedded: Record<string, string> = {};
  for (const name of Object.keys(SHEETS) as SheetName[]) {
    const png = indexedPng(drawSheet(name));
    files.set(`static/starter/${name}.png`, png);
    embedded[name] = toBase64(png);
  }
  // Code in shared/ reads no files, so it imports the same sheets as text.
  const json = JSON.stringify(embedded, null, 2) + "\n";
  return files.set("shared/starter/sheets.json", new TextEncoder().encode(json));
}
