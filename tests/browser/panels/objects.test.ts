import { describe, expect, it } from "vitest";
import { objectProperties } from "../../../shared/map/snapshot.ts";
import {
  accessibilityFaults,
  cellOnScreen,
  choose,
  dragCells,
  enter,
  openTab,
  press,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

async function addProperty(page, name, type, choices?) {
  await press(page, "Add a property");
  const dialog = page.getByRole("dialog");
  await enter(dialog, "Name", name);
  await dialog.getByRole("combobox").selectOption({ label: type });
  if (choices) await dialog.getByLabel("Choices").fill(choices);
  await press(dialog, "Add");
}

const values = (map, object) =>
  Object.fromEntries(objectProperties(map.view, object).map(({ name, value }) => [name, value]));

describe.skipIf(lacks("chromium"))("the objects panel and inspector", () => {
  const { edit } = useWorkspace();

  it("defines a type, places it, overrides and resets a field, and renames it", async () => {
    const { page, map } = await edit();
    await openTab(page, "Objects");
    await press(page, "Add an object type");
    await page.keyboard.type("Crate\n");
    await addProperty(page, "gold", "Number");
    await enter(page, "gold", 5);
    await press(page, "Choose a tile…");
    await page.getByRole("dialog").getByRole("group").press("ArrowRight");
    await press(page, "Choose");
    expect(await accessibilityFaults(page)).toEqual([]);
    await dragCells(page, [2, 1]);
    await press(page, /^Crate 1/);
    const crate = () => map.view.objects[0] && values(map, map.view.objects[0]);
    await expect.poll(crate).toEqual({ gold: 5 });
    expect(map.view.objectTypes[0].tileset).not.toBe(0);
    await enter(page, "gold", 9);
    await expect.poll(crate).toEqual({ gold: 9 });
    await press(page, "Reset gold to its default");
    await choose(page, "Object actions", 'Edit the type "Crate"');
    await enter(page, "Name", "Box");
    await expect.poll(() => map.view.objects[0].type).toBe("Box");
    expect(crate()).toEqual({ gold: 5 });
  });

  it("renames a field without losing an object's value, and has a menu on the map", async () => {
    const { page, map } = await edit({}, (map) => {
      const properties = [{ name: "gold", type: "number", value: 5 }];
      map.records.objectTypes.add({ name: "Chest", properties });
      map.addLayer({ kind: "object" }).addObject({ type: "Chest", properties: { gold: 9 } });
    });
    await openTab(page, "Objects");
    await press(page, "Chest");
    await choose(page, "Actions for gold", "Change name or type…");
    await enter(page.getByRole("dialog"), "Name", "coins");
    await press(page, "Change");
    const { x, y } = await cellOnScreen(page, 0, 0);
    await page.mouse.click(x, y, { button: "right" });
    await page.getByRole("menu").getByText("Duplicate").click();
    await expect.poll(() => map.view.objects.map((object) => values(map, object)))
      .toEqual([{ coins: 9 }, { coins: 9 }]);
  });

  it("edits every type of property", async () => {
    const { page, map } = await edit({}, (map) => {
      const layer = map.addLayer({ kind: "object" });
      for (const name of ["Lever", "Door"]) layer.addObject({ name });
    });
    await openTab(page, "Objects");
    await press(page, /^Lever/);
    for (
      const [name, type] of [["hint", "Text"], ["on", "Yes or no"], ["tint", "Colour"], [
        "opens",
        "Another object",
      ]]
    ) {
      await addProperty(page, name, type);
    }
    await addProperty(page, "side", "One of a list", "left\nright");
    await enter(page, "hint", "<i>pull</i>");
    await page.getByRole("checkbox", { name: "on", exact: true }).check();
    await page.getByLabel("tint", { exact: true }).fill("#102030");
    await page.getByRole("combobox", { name: "side" }).selectOption({ label: "right" });
    await press(page, "None");
    await press(page.getByRole("dialog"), /^Door/);
    const [, door] = map.view.objects;
    await expect.poll(() => values(map, map.view.objects[0])).toEqual({
      hint: "<i>pull</i>",
      on: true,
      tint: "#102030",
      side: "right",
      opens: door.id,
    });
    expect(await accessibilityFaults(page)).toEqual([]);
    await addProperty(page, "hint", "Text");
    await page.getByRole("alert").getByText('already a property called "hint"').waitFor();
  });

  it("merges my edit of one field with a teammate's edit of another", async () => {
    const { page, map } = await edit(
      {},
      (map) =>
        map.addLayer({ kind: "object" }).addObject({ name: "Sign", properties: { a: 1, b: 1 } }),
    );
    await openTab(page, "Objects");
    await press(page, /^Sign/);
    await page.getByRole("textbox", { name: "a", exact: true }).fill("2");
    const [{ id, properties: [a, b] }] = map.view.objects;
    map.records.objects.update(id, { name: "Post", properties: [a, { ...b, value: 3 }] });
    await page.getByRole("button", { name: /^Post/ }).waitFor();
    await page.keyboard.press("Enter");
    await expect.poll(() => values(map, map.view.objects[0])).toEqual({ a: 2, b: 3 });
    expect(map.view.objects[0].name).toBe("Post");
  });

  it("lists 5,000 objects a screenful at a time, finds one and goes to it", async () => {
    const { page } = await edit({ width: 500, height: 10 }, (map) => {
      const layer = map.addLayer({ kind: "object" });
      map.edit(() =>
        Array.from(
          { length: 5000 },
          (_, at) => layer.addObject({ name: `Coin ${at}x`, x: at, y: 8 }),
        )
      );
    });
    await page.keyboard.press("Control+0");
    await openTab(page, "Objects");
    const list = page.getByRole("list", { name: "Objects" });
    await list.getByText("Coin 4999x").waitFor();
    expect(await list.getByRole("listitem").count()).toBeLessThan(50);
    await list.evaluate((list) => list.parentElement.scrollTo(0, 1e6));
    await list.getByText("Coin 0x").waitFor();
    await page.getByRole("searchbox").fill("1234x");
    await press(list, /^Coin 1234x/);
    expect(await page.evaluate(() => grout.camera.view.value.x)).toBe(1234);
  });
});
