// `grout convert` beside Tiled's own programs, each timed as a whole process on the same file.
import { statSync } from "node:fs";
import { zlibSync } from "fflate";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { findProgram } from "../support/programs.ts";
import { seededRandom } from "../support/random.ts";
import { MAIN } from "../support/server.ts";
import { atLeast, type Figure, percentile, time } from "./measure.ts";

const RUNS = 7, TILE = 16, COLUMNS = 16;

/** 256 tiles, each speckled in eight shades of its own colour, as pixel art is. */
function sheet() {
  const side = TILE * COLUMNS, pixels = blankPixels(side, side), next = seededRandom(1);
  for (let at = 0; at < side * side; at++) {
    const column = Math.floor(at % side / TILE),
      row = Math.floor(at / side / TILE),
      shade = next(8) * 8;
    pixels.data.set([column * 12 + shade, row * 12 + shade, 90 + shade, 255], at * 4);
  }
  return encodePng(pixels);
}

/** A full layer under one that is a fifth full. */
function tmx(side: number, encoding: "csv" | "zlib") {
  const next = seededRandom(side);
  const layers = [1, 5].map((oneIn, index) => {
    const gids = new Uint32Array(side * side).map(() => next(oneIn) ? 0 : 1 + next(COLUMNS ** 2));
    const data = encoding === "csv"
      ? `<data encoding="csv">${gids.join()}`
      : `<data encoding="base64" compression="zlib">${
        zlibSync(new Uint8Array(gids.buffer)).toBase64()
      }`;
    return `<layer id="${
      index + 1
    }" name="L${index}" width="${side}" height="${side}">${data}</data></layer>`;
  });
  const tile = `tilewidth="${TILE}" tileheight="${TILE}"`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="${side}" height="${side}" ${tile}>
<tileset firstgid="1" name="sheet" ${tile} tilecount="${COLUMNS ** 2}" columns="${COLUMNS}">
<image source="sheet.png" width="${TILE * COLUMNS}" height="${TILE * COLUMNS}"/></tileset>
${layers.join("\n")}
</map>`;
}

const CASES = [
  {
    side: 1024,
    encoding: "csv",
    output: "out.json",
    peer: "tiled",
    flags: ["--export-map", "json"],
  },
  {
    side: 1024,
    encoding: "zlib",
    output: "out.json",
    peer: "tiled",
    flags: ["--export-map", "json"],
  },
  { side: 256, encoding: "csv", output: "out.png", peer: "tmxrasterizer", flags: [] },
] as const;

export default async function (): Promise<Figure[]> {
  const cwd = await Deno.makeTempDir(), figures: Figure[] = [];
  async function timed(output: string, program: string, ...args: string[]) {
    const env = { QT_QPA_PLATFORM: "offscreen" };
    const command = new Deno.Command(program, { args: [...args, "in.tmx", output], cwd, env });
    const milliseconds = await time(async () => {
      const { success, stderr } = await command.output();
      if (!success) throw new Error(new TextDecoder().decode(stderr));
    });
    const { size } = statSync(`${cwd}/${output}`);
    // Grout would not write an unchanged file again.
    await Deno.remove(`${cwd}/${output}`);
    return { milliseconds, size };
  }
  try {
    await Deno.writeFile(`${cwd}/sheet.png`, await sheet());
    for (const { side, encoding, output, peer, flags } of CASES) {
      await Deno.writeTextFile(`${cwd}/in.tmx`, tmx(side, encoding));
      const ours = [], theirs = [], program = findProgram(peer);
      if (!program) throw new Error(`This benchmark needs ${peer}, from Tiled.`);
      for (let run = 0; run < RUNS; run++) {
        ours.push(await timed(output, Deno.execPath(), "run", "-A", MAIN, "convert"));
        theirs.push(await timed(output, program, ...flags));
      }
      const what = `${side}x${side}, 2 layers, ${encoding} TMX to ${output.slice(4).toUpperCase()}`;
      const [grout, other] = [ours, theirs].map((runs) =>
        percentile(runs.map((run) => run.milliseconds), 50)
      );
      figures.push(
        { what: `${what}: grout convert`, value: grout, unit: "ms" },
        { what: `${what}: ${peer}`, value: other, unit: "ms" },
        atLeast(2, { what: `${what}: times faster`, value: other / grout, unit: "x" }),
        {
          what: `${what}: file size against ${peer}'s`,
          value: ours[0].size / theirs[0].size,
          unit: "x",
        },
      );
    }
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
  return figures;
}
