// Bringing files into the real editor: a map in each format, and a sheet.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { zip } from "../../shared/formats/archive.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { starterMap } from "../../shared/starter/starter.ts";
import { drawn, mapElement, press } from "../support/browser.ts";
import { filledWorld } from "../support/canvas/world.ts";
import { pasted, sheetIn, speckled } from "../support/sheets.ts";
import { type Editors, inEditors, runCommand } from "./editors.ts";
import { engineFiles } from "./engine-files.ts";
import type { Figure } from "./measure.ts";

const SIZES = [
  { side: 256, objects: 500, sheet: { width: 1152, height: 1280 } },
  { side: 810, objects: 5000, sheet: { width: 3840, height: 4096 } },
];

/** A zip for each format, with one map in it. */
async function archives(size): Promise<[string, Uint8Array][]> {
  const map = TileMap.from(filledWorld(size)), made = [];
  for (const format of ["grout", "tmx", "tmj", "map", "csv"]) {
    const files = [...await map.export(`Level.${format}`)];
    const [own] = files.find(([path]) => path.endsWith(`.${format}`))!;
    const needed = files.filter(([path]) => path === own || /\.(png|tsx|tsj)$/.test(path));
    made.push([format, zip(new Map(needed))]);
  }
  for (const [format, , files] of await engineFiles(size.side)) made.push([format, zip(files)]);
  return made;
}

function sheetOfBlocks({ width, height }) {
  const block = sheetIn("godot-3x3-minimal", speckled(32)), sheet = blankPixels(width, height);
  for (let y = 0; y < height; y += block.height) {
    for (let x = 0; x < width; x += block.width) pasted(sheet, block, x, y);
  }
  return encodePng(sheet);
}

async function pick(page: Page, path: string) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    runCommand(page, "Import…"),
  ]);
  await chooser.setFiles(path);
}

async function work({ page, look, edit }: Editors, size, folder: string) {
  const dialog = page.getByRole("dialog"), files = await archives(size);
  for (const [format, bytes] of files) Deno.writeFileSync(join(folder, `${format}.zip`), bytes);
  Deno.writeFileSync(join(folder, "sheet.png"), await sheetOfBlocks(size.sheet));
  const choose = async (format: string) => {
    await pick(page, join(folder, `${format}.zip`));
    // Blitz maps have a spare column, and do not state their width.
    if (format === "map") await page.getByLabel("Width in cells").fill(`${size.side + 1}`);
    await dialog.getByRole("list", { name: "Maps" }).waitFor();
  };
  for (const [format] of files) {
    await edit(`replace the map with .${format}`, async () => {
      await choose(format);
      await dialog.getByText("Replace this map").click();
      await press(dialog, "Replace the map");
    });
    await edit(`undo .${format}`, () => mapElement(page).press("ControlOrMeta+z"));
  }
  const sheet = `a ${size.sheet.width}x${size.sheet.height} sheet`;
  await look(`recognise ${sheet}`, async () => {
    await pick(page, join(folder, "sheet.png"));
    await dialog.getByRole("button", { name: "Add terrain" }).click({ trial: true });
  });
  await edit(`add ${sheet}`, () => press(dialog, "Add terrain"));
  for (const [format] of files) {
    const before = page.url();
    await look(`import .${format} as a new map`, async () => {
      await choose(format);
      await press(dialog, "Import");
      await page.waitForURL((url) => url.href !== before);
      await drawn(page);
    });
  }
}

export default async function (): Promise<Figure[]> {
  const figures = [], folder = await Deno.makeTempDir();
  try {
    for (const size of SIZES) {
      const label = `${size.side}x${size.side}`;
      figures.push(...await inEditors(label, starterMap({}), (it) => work(it, size, folder)));
    }
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
  return figures;
}
