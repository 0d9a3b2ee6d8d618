// Guessing a sheet's layout.
import { recognise } from "../../shared/autotile/recognise.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { jumble, pasted, sheetIn, speckled } from "../support/sheets.ts";
import { medianTime, under } from "./measure.ts";

export default async function () {
  const block = sheetIn("godot-3x3-minimal", speckled(32)), atlas = blankPixels(3840, 4096);
  for (let nth = 0; nth < 320; nth++) pasted(atlas, block, nth % 10 * 384, (nth / 10 | 0) * 128);
  const sheets = {
    "one block of 47 tiles": block,
    "1024x1024 of unrelated tiles": jumble(64, 64),
    "3840x4096 full of blocks": atlas,
  };
  const figures = [];
  for (const [name, sheet] of Object.entries(sheets)) {
    const value = await medianTime(3, () => recognise(sheet));
    figures.push(under(1000, { what: `recognise ${name}`, value, unit: "ms" }));
  }
  return figures;
}
