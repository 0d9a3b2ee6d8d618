// `grout convert` beside Tiled's own programs, each timed as a whole process on the same file.
import { execFileSync } from "node:child_process";
import { rmSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { zlibSync } from "fflate";
import { writeFiles } from "../../server/cli/disk.ts";
import type { Files } from "../../shared/formats/format.ts";
import { writeMap } from "../../shared/formats/formats.ts";
import { encodeText } from "../../shared/formats/text.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { filledWorld } from "../support/canvas/world.ts";
import { findProgram } from "../support/programs.ts";
import { seededRandom } from "../support/random.ts";
import { atLeast, type Figure, percentile } from "./measure.ts";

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

const TO_JSON = {
  output: "out.json",
  peer: "tiled",
  flags: ["--minimize", "--export-map", "json"],
};
const TO_PNG = { output: "out.png", peer: "tmxrasterizer", flags: [] } as const;

async function speckled(side: number, encoding: "csv" | "zlib"): Promise<Files> {
  return new Map([["in.tmx", encodeText(tmx(side, encoding))], ["sheet.png", await sheet()]]);
}

async function starterArt(side: number): Promise<Files> {
  return (await writeMap(await filledWorld({ side }), "in.tmx")).files;
}

const CASES = [
  { map: "1024x1024, 2 layers, csv", files: () => speckled(1024, "csv"), ...TO_JSON },
  { map: "1024x1024, 2 layers, zlib", files: () => speckled(1024, "zlib"), ...TO_JSON },
  { map: "256x256, 2 layers, csv", files: () => speckled(256, "csv"), ...TO_PNG },
  { map: "256x256, 4 layers of starter art", files: () => starterArt(256), ...TO_PNG },
] as const;

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Installs the tarball as a user does, and returns the `grout` command. */
function install(prefix: string) {
  const packed = execFileSync(Deno.execPath(), ["task", "--quiet", "pack"], { cwd: ROOT });
  const tarball = ROOT + packed.toString().trim();
  execFileSync("npm", ["install", "--silent", "--global", "--prefix", prefix, tarball]);
  rmSync(tarball);
  return `${prefix}/bin/grout`;
}

/** Milliseconds on the clock, and of CPU over all threads, which other work disturbs less. */
async function timed(cwd: string, command: string[], output: string) {
  const { success, stderr } = await new Deno.Command("bash", {
    args: ["-c", 'time "$@"', "bash", ...command, "in.tmx", output],
    env: {
      INIT_CWD: cwd,
      QT_QPA_PLATFORM: "offscreen",
      TIMEFORMAT: "%3R %3U %3S",
      LC_NUMERIC: "C",
    },
    cwd,
  }).output();
  const said = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(said);
  const [clock, user, system] = said.split("\n").at(-1)!.split(" ").map((part) => +part * 1000);
  const { size } = statSync(`${cwd}/${output}`);
  // Grout would not write an unchanged file again.
  await Deno.remove(`${cwd}/${output}`);
  return { clock, CPU: user + system, size };
}

export default async function (): Promise<Figure[]> {
  const cwd = await Deno.makeTempDir(), figures: Figure[] = [];
  const task = [Deno.execPath(), "task", "--config", `${ROOT}deno.json`, "grout"];
  try {
    const grout = install(`${cwd}/grout`);
    for (const { map, files, output, peer, flags } of CASES) {
      writeFiles(cwd, await files());
      const program = findProgram(peer);
      if (!program) throw new Error(`This benchmark needs ${peer}, from Tiled.`);
      const all = Object.entries({
        [peer]: [program, ...flags],
        "installed": [grout, "convert"],
        "from a clone": [...task, "convert"],
      }).map(([name, command]) => ({ name, command, runs: [] as Record<string, number>[] }));
      for (let run = 0; run < RUNS; run++) {
        for (const { command, runs } of all) runs.push(await timed(cwd, command, output));
      }
      const job = `${map}, TMX to ${output.slice(4).toUpperCase()}`;
      const medians = (key: string) =>
        all.map(({ runs }) => percentile(runs.map((r) => r[key]), 50));
      for (const measure of ["clock", "CPU"]) {
        const times = medians(measure);
        all.forEach(({ name }, at) => {
          const what = `${job}, ${measure}: ${name}`, value = times[0] / times[at];
          figures.push({ what, value: times[at], unit: "ms" });
          if (at > 0) figures.push(atLeast(2, { what: `${what}, times faster`, value, unit: "x" }));
        });
      }
      const [theirs, ours] = medians("size");
      figures.push({
        what: `${job}: file size against ${peer}'s`,
        value: ours / theirs,
        unit: "x",
      });
    }
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
  return figures;
}
