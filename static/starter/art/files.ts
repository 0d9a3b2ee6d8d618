// Every file that the art script writes.
import { deflateSync } from "fflate";
import { toBase64 } from "lib0/buffer";
import { LAYOUTS, QUARTER_LAYOUTS } from "../../../shared/autotile/layouts.ts";
import { templateSheet } from "../../../shared/autotile/template.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { type SheetName, SHEETS } from "../../../shared/starter/catalogue.ts";
import { type IndexedPicture, indexedPng } from "../../../shared/starter/indexed-png.ts";
import { drawSheet } from "./sheets.ts";
import type { Sprite } from "./sprite.ts";

function indexed({ width, height, colours }: Sprite): IndexedPicture {
  const palette = [...new Set(colours)].sort((a, b) => a - b);
  const indices = Uint8Array.from(colours, (colour) => palette.indexOf(colour));
  return { width, height, palette, indices };
}

/** By path from the project's root. */
export async function artFiles(): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>(), embedded: Record<string, object> = {};
  for (const name of Object.keys(SHEETS) as SheetName[]) {
    const picture = indexed(drawSheet(name)), { width, height } = picture;
    files.set(`static/starter/${name}.png`, indexedPng(picture, width, height));
    embedded[name] = {
      width,
      height,
      palette: picture.palette.map((colour) => colour.toString(16).padStart(8, "0")).join(" "),
      deflated: toBase64(deflateSync(picture.indices, { level: 9 })),
    };
  }
  for (const layout of [...LAYOUTS, ...QUARTER_LAYOUTS]) {
    const template = await templateSheet(layout, { tileWidth: 32, tileHeight: 32 });
    files.set(`docs/layouts/${layout.id}.png`, await encodePng(template));
  }
  // Code in shared/ reads no files, so it imports the same sheets as text.
  const json = JSON.stringify(embedded, null, 2) + "\n";
  return files.set("shared/starter/sheets.json", new TextEncoder().encode(json));
}
