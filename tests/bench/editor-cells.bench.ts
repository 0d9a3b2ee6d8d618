// Work on a whole layer through the real editor, on a map of four filled layers.
import { dragCells, enter, press } from "../support/browser.ts";
import { filledWorld } from "../support/canvas/world.ts";
import { type Editors, inEditors, runCommand } from "./editors.ts";
import type { Figure } from "./measure.ts";

const SIZES = [{ side: 256, objects: 500 }, { side: 1024, objects: 5000 }];
const LARGEST = 4096;
/** Three tiles at random, which makes the most ragged selections and the largest updates. */
const NOISY_LAYER = 3;

async function work({ page, look, edit }: Editors, side: number) {
  const key = (key: string) => page.keyboard.press(key), middle = side / 2;
  const click = () => dragCells(page, [middle, middle]);
  for (const [layer, kind] of [[1, "terrain"], [NOISY_LAYER, "random tiles"]]) {
    await page.evaluate((layer) => grout.chosenLayer.value = layer, layer);
    for (const [tool, shortcut] of [["wand", "w"], ["select same", "s"]]) {
      await key(shortcut);
      await look(`${tool} on ${kind}`, click);
      await key("ControlOrMeta+Shift+a");
    }
    await look(`hover to replace ${kind}`, () => key("Shift+f"));
    await edit(`replace all on ${kind}`, click);
    await key("r");
    await edit("undo that", () => key("ControlOrMeta+z"));
  }
  await look("select all", () => key("ControlOrMeta+a"));
  await look("copy", () => key("ControlOrMeta+c"));
  await edit("rotate", () => key("z"));
  await edit("paste", async () => {
    await key("ControlOrMeta+v");
    await page.waitForFunction(() => grout.toolbox.gesture.value);
    await dragCells(page, [middle + 20, middle + 20]);
  });
  await edit("cut", () => key("ControlOrMeta+x"));
  await edit("undo the cut", () => key("ControlOrMeta+z"));
  await key("ControlOrMeta+Shift+a");
  await edit("duplicate a layer", () => runCommand(page, "Duplicate layer"));
  await edit("undo that", () => key("ControlOrMeta+z"));
  await edit("resize", async () => {
    await runCommand(page, "Resize the map");
    await enter(page.getByRole("dialog"), "Cells width", side * 2);
    await press(page.getByRole("dialog"), "Resize");
  });
  await edit("crop to content", () => runCommand(page, "Crop to content"));
}

async function search({ page, look, edit }: Editors) {
  const click = () => dragCells(page, [LARGEST / 2, LARGEST / 2]);
  await page.evaluate(() => grout.chosenLayer.value = 1);
  await page.keyboard.press("s");
  await look("select same on terrain", click);
  await page.keyboard.press("ControlOrMeta+Shift+a");
  // Terrain lies in patches, and an empty layer is all one.
  await page.evaluate(() => grout.chosenLayer.value = grout.map.addLayer().id);
  await page.keyboard.press("w");
  await look("wand on an empty layer", click);
  await page.keyboard.press("ControlOrMeta+Shift+a");
  await page.keyboard.press("f");
  await edit("fill an empty layer", click);
}

export default async function (): Promise<Figure[]> {
  const figures = [];
  for (const size of SIZES) {
    const { side } = size;
    figures.push(...await inEditors(`${side}x${side}`, filledWorld(size), (it) => work(it, side)));
  }
  const largest = filledWorld({ side: LARGEST });
  return [...figures, ...await inEditors(`${LARGEST}x${LARGEST}`, largest, search)];
}
