// Runs Tiled's own programs.
import { existsSync } from "node:fs";
import { decodePng } from "../../shared/picture/png.ts";
import type { Pixels } from "../../shared/picture/pixels.ts";
import { findProgram } from "./programs.ts";

/** Tiled exits with 0 after some failures, so only its output file is believed. */
async function run<Result>(
  program: "tiled" | "tmxrasterizer",
  args: string[],
  extension: string,
  read: (output: string) => Promise<Result>,
) {
  const folder = await Deno.makeTempDir(), output = `${folder}/out.${extension}`;
  try {
    const env = { QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
    await new Deno.Command(findProgram(program)!, { args: [...args, output], env }).output();
    return existsSync(output) ? await read(output) : undefined;
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** The picture that tmxrasterizer draws, or undefined if it cannot open the map. */
export async function tiledPicture(path: string) {
  const read = async (png: string) => await decodePng(await Deno.readFile(png));
  return await run("tmxrasterizer", ["--no-smoothing", path], "png", read);
}

/** The map as Tiled itself saves it, with its tilesets and templates applied. */
export async function tiledExport(path: string) {
  const args = ["--embed-tilesets", "--detach-templates", "--export-map", "json", path];
  return await run(
    "tiled",
    args,
    "json",
    async (json) => JSON.parse(await Deno.readTextFile(json)),
  );
}

/** The picture of a map that Tiled itself has converted to the other syntax. */
export async function tiledPictureAs(path: string, format: "tmx" | "json") {
  const flags = format === "json" ? ["--embed-tilesets", "--detach-templates"] : [];
  return await run("tiled", [...flags, "--export-map", format, path], format, tiledPicture);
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
