// Runs Tiled's own programs.
import { decodePng } from "../../shared/picture/png.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import { findProgram } from "./programs.ts";

/** Tiled exits with 0 after some failures, so only its output file is believed. */
async function run(program: "tiled" | "tmxrasterizer", args: string[], extension: string) {
  const folder = await Deno.makeTempDir(), output = `${folder}/out.${extension}`;
  try {
    const env = { QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    await new Deno.Command(findProgram(program)!, { args: [...args, output], env }).output();
    return await Deno.readFile(output).catch(() => undefined);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** The picture that tmxrasterizer draws, or undefined if it cannot open the map. */
export async function tiledPicture(path: string) {
  const png = await run("tmxrasterizer", ["--no-smoothing", path], "png");
  return png && await decodePng(png);
}

/** The map as Tiled itself saves it, with its tilesets and templates applied. */
export async function tiledExport(path: string) {
  const args = ["--embed-tilesets", "--detach-templates", "--export-map", "json", path];
  const json = await run("tiled", args, "json");
  return json && JSON.parse(new TextDecoder().decode(json));
}

/** Pixels differ where a premultiplied channel does by more than `slack`. */
export function differingPixels(a: Pixels, b: Pixels, slack = 0) {
  if (a.width !== b.width || a.height !== b.height) return Infinity;
  const shown = (data: Uint8Array, at: number) =>
    at % 4 === 3 ? data[at] : data[at] * data[at | 3] / 255;
  let count = 0;
  for (let pixel = 0; pixel < a.data.length; pixel += 4) {
    for (let at = pixel; at < pixel + 4; at++) {
      if (Math.abs(shown(a.data, at) - shown(b.data, at)) <= slack) continue;
      count++;
      break;
    }
  }
  return count;
}
