// Changing every object of a map at once through the real editor, with all of them in sight.
import { drawn, enter, mapElement, openTab, press } from "../support/browser.ts";
import { filledWorld } from "../support/canvas/world.ts";
import { type Editors, inEditors, runCommand } from "./editors.ts";
import type { Figure } from "./measure.ts";

const COUNTS = [500, 5000];
const OBJECT_LAYER = 5;

function chests(count: number) {
  const { snapshot, images } = filledWorld({ side: 256, objects: count });
  const objects = snapshot.objects.map((object) => ({ ...object, type: "Chest" }));
  return { snapshot: { ...snapshot, objects }, images };
}

async function work({ page, look, edit }: Editors) {
  const { mouse } = page, key = (key: string) => mapElement(page).press(key);
  const box = (await mapElement(page).boundingBox())!;
  const x = box.x + box.width / 2, y = box.y + box.height / 2;
  const editAndUndo: Editors["edit"] = async (what, work) => {
    await edit(what, work);
    await edit(`${what}: undo`, () => key("ControlOrMeta+z"));
  };
  await page.evaluate((layer) => grout.chosenLayer.value = layer, OBJECT_LAYER);
  await key("v");
  await look("select all", () => key("ControlOrMeta+a"));
  await editAndUndo("drag", async () => {
    const at = await page.evaluate(() => grout.camera.toScreen(grout.map.view.objects[1]));
    await mouse.move(box.x + at.x, box.y + at.y);
    await mouse.down();
    await mouse.move(box.x + at.x + 20, box.y + at.y + 20, { steps: 4 });
    await mouse.up();
  });
  await editAndUndo("rotate", () => key("z"));
  await editAndUndo("name in the inspector", () => enter(page, "Name", "Loot"));
  await editAndUndo("delete", () => key("Delete"));
  await key("ControlOrMeta+a");
  await look("copy", () => key("ControlOrMeta+c"));
  await editAndUndo("paste", async () => {
    await key("ControlOrMeta+v");
    await page.waitForFunction(() => grout.toolbox.gesture.value);
    await mouse.click(x, y);
  });
  await key("ControlOrMeta+a");
  await edit("duplicate", () => key("ControlOrMeta+d"));
  await edit("send to the back", () => key("Shift+PageDown"));
  await key("ControlOrMeta+z");
  await page.waitForFunction(() => !grout.toolbox.writing.value);
  await edit("duplicate: undo", () => key("ControlOrMeta+z"));
  await editAndUndo("duplicate their layer", () => runCommand(page, "Duplicate layer"));
  await openTab(page, "Objects");
  await press(page, "Chest");
  await editAndUndo("rename their type", () => enter(page, "Name", "Crate"));
  await look("open again, with a copy in the browser", async () => {
    await page.reload();
    await drawn(page);
  });
}

export default async function (): Promise<Figure[]> {
  const figures = [];
  for (const count of COUNTS) {
    figures.push(...await inEditors(`${count} objects`, chests(count), work));
  }
  return figures;
}
