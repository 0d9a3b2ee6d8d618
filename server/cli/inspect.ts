import { basename } from "pathe";
import { GroutError } from "../../shared/error.ts";
import { naming, pickLevel } from "../../shared/formats/formats.ts";
import { extensionOf } from "../../shared/formats/paths.ts";
import { type MapSummary, summarise } from "../../shared/formats/summary.ts";
import { counted, printable } from "../../shared/formats/text.ts";
import { readFile } from "./disk.ts";
import { printNotes, type ReadFlags, readLevels } from "./map-files.ts";

interface Report {
  data: object;
  lines: string[];
}

export async function inspect(
  file: string,
  flags: ReadFlags & { json?: boolean } = {},
): Promise<void> {
  const { data, lines } = extensionOf(file) === "png"
    ? await naming(file, () => sheetReport(file))
    : await mapReport(file, flags);
  console.log(flags.json ? JSON.stringify(data, null, 2) : lines.map(printable).join("\n"));
}

async function mapReport(file: string, flags: ReadFlags): Promise<Report> {
  const maps = await readLevels(file, flags);
  const levels = maps.map(({ snapshot }) => snapshot.settings.name);
  const summary = summarise(pickLevel(maps, file, flags.level ?? levels[0]).snapshot);
  if (maps.length > 1 && flags.level === undefined) {
    printNotes([`This is the first level. Choose another with --level: ${levels.join(", ")}.`]);
  }
  return { data: { ...summary, ...(maps.length > 1 && { levels }) }, lines: mapLines(summary) };
}

function mapLines(map: MapSummary): string[] {
  const list = (title: string, names: string[]) => `${title}: ${names.join(", ") || "none"}`;
  return [
    `${map.name}: ${map.infinite ? "infinite, " : ""}${map.orientation}, ` +
    `${map.width}x${map.height} cells of ${map.tileWidth}x${map.tileHeight} pixels`,
    "Layers, bottom first:",
    ...map.layers.map(({ name, kind, filled, objects }) => {
      if (filled !== undefined) return `  ${name}: ${counted(filled, "filled cell")}`;
      return `  ${name}: ${objects === undefined ? kind : counted(objects, "object")}`;
    }),
    list("Tilesets", map.tilesets),
    list("Terrains", map.terrains),
  ];
}

async function sheetReport(file: string): Promise<Report> {
  const png = readFile(file);
  if (!png) throw new GroutError("There is no such file.");
  const { decodePng } = await import("../../shared/picture/png.ts");
  const { recognise } = await import("../../shared/autotile/recognise.ts");
  const pixels = await decodePng(png), { best } = recognise(pixels);
  const found = best
    ? `looks like ${best.layout}, with tiles of ${best.tileWidth}x${best.tileHeight}`
    : "fits no autotile layout that Grout knows";
  return {
    data: best ?? { layout: null, tileWidth: null, tileHeight: null },
    lines: [`${basename(file)}: ${pixels.width}x${pixels.height} pixels; ${found}`],
  };
}
