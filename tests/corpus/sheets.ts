// How many real sheets have their layout and tile size recognised, with no hint.
import { recognise } from "../../shared/autotile/recognise.ts";
import { decodePng } from "../../shared/picture/png.ts";

export async function recogniseSheets(folder: string) {
  const table = await Deno.readTextFile(`${folder}/SHEETS.tsv`);
  const rows = table.trim().split("\n").slice(1).map((row) => row.split("\t"));
  let right = 0;
  for (const [file, layout, tileWidth, tileHeight] of rows) {
    const { best } = recognise(await decodePng(await Deno.readFile(`${folder}/${file}`)));
    const guess = best ? `${best.layout} ${best.tileWidth}x${best.tileHeight}` : "nothing";
    const answer = `${layout} ${tileWidth}x${tileHeight}`;
    if (guess === answer) right++;
    else console.log(`miss sheets/${file}: ${guess}, not ${answer}`);
  }
  console.log(`${right} of ${rows.length} sheets are recognised.`);
}
