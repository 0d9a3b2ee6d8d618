// deno task corpus [DIR] [NAME]: checks Grout against a folder of real files, which is not part of
// the project. DIR holds EXPECTED.json and sheets/SHEETS.tsv. NAME picks the cases that contain it.
import { basename, dirname, resolve } from "pathe";
import { folderSource } from "../../server/cli/disk.ts";
import { GroutError, messageOf } from "../../shared/error.ts";
import { readMaps } from "../../shared/formats/formats.ts";
import { lacks } from "../support/programs.ts";
import { differences, type ExpectedMap } from "./expected.ts";
import { comparePictures } from "./pictures.ts";
import { recogniseSheets } from "./sheets.ts";

const [given, only = ""] = Deno.args;
const corpus = given
  ? resolve(Deno.env.get("INIT_CWD") ?? ".", given)
  : resolve(import.meta.dirname!, "../../../shared/corpus");
const answers = await Deno.readTextFile(`${corpus}/EXPECTED.json`).catch(() => {
  console.error(`There is no ${corpus}/EXPECTED.json. Name the corpus: deno task corpus DIR`);
  Deno.exit(2);
});
const cases = Object.entries<ExpectedMap & { levels?: ExpectedMap[] }>(JSON.parse(answers))
  .filter(([name]) => !name.startsWith("_") && name.includes(only));
const canDraw = !lacks("tmxrasterizer");

async function check(name: string, expected: typeof cases[0][1]) {
  const path = resolve(corpus, name), levels = expected.levels ?? [expected];
  const reading = readMaps(basename(path), folderSource(dirname(path)));
  if (expected.orientation === "oblique") {
    const error = await reading.then(() => null, (error) => error);
    const isRefused = error instanceof GroutError && /an oblique map/.test(error.message);
    return { faults: isRefused ? [] : ["it should be refused as oblique"], remarks: ["refused"] };
  }
  const { maps } = await reading;
  const faults = maps.length === levels.length
    ? levels.flatMap((level, index) => differences(level, maps[index].snapshot))
    : [`${maps.length} levels, not ${levels.length}`];
  if (!name.startsWith("tiled/") || !canDraw) return { faults, remarks: [] };
  const pictures = await comparePictures(path, maps[0]);
  return { faults: [...faults, ...pictures.faults], remarks: pictures.remarks };
}

let failed = 0;
for (const [name, expected] of cases) {
  const { faults, remarks } = await check(name, expected)
    .catch((error) => ({ faults: [messageOf(error)], remarks: [] }));
  if (faults.length > 0) failed++;
  console.log([`${faults.length > 0 ? "FAIL" : "ok  "} ${name}`, ...remarks].join("; "));
  for (const fault of faults) console.log(`       ${fault}`);
}
console.log(`${cases.length - failed} of ${cases.length} cases agree.`);
if (!canDraw) console.log("No pictures were compared: tmxrasterizer is not installed.");
if ("sheets".includes(only)) await recogniseSheets(`${corpus}/sheets`);
Deno.exit(failed > 0 ? 1 : 0);
