import { describe, expect, it } from "vitest";
import { lineage } from "../../../shared/map/layer-tree.ts";
import { accessibilityFaults, choose, dragCells, enter, press } from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { draw } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

const row = (page, name) => page.getByRole("treeitem", { name, exact: true });
const stack = ({ view: { layers } }) =>
  layers.map((layer) => lineage(layers, layer).map(({ name }) => name).reverse().join("/")).join(
    " ",
  );

describe.skipIf(lacks("chromium"))("the layers panel", () => {
  const { edit } = useWorkspace();

  it("adds, renames, duplicates, deletes and brings back a layer", async () => {
    const { page, map } = await edit();
    await choose(page, "Add a layer", "New tile layer");
    await row(page, "Tiles").getByText("Tiles").dblclick();
    await page.keyboard.type("<b>Top\n");
    await dragCells(page, [0, 0], [2, 0]);
    await choose(page, "Layer actions", "Duplicate layer");
    await expect.poll(() => stack(map)).toBe("Ground <b>Top <b>Top copy");
    await row(page, "<b>Top copy").press("Delete");
    await expect.poll(() => stack(map)).toBe("Ground <b>Top");
    await page.keyboard.press("Control+z");
    await expect.poll(() => map.layers.length).toBe(3);
    expect(draw(map, map.layers[2]).slice(0, 4)).toBe("GGG.");
    await press(page, "Layer actions");
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("reorders by dragging and by the keyboard, into and out of groups", async () => {
    const { page, map } = await edit({}, (map) => {
      map.addLayer({ name: "G", kind: "group" });
      map.addLayer({ name: "Top" });
    });
    await row(page, "Top").dragTo(row(page, "Ground"), { targetPosition: { x: 80, y: 24 } });
    await expect.poll(() => stack(map)).toBe("Top Ground G");
    await row(page, "Ground").dragTo(row(page, "G"));
    await expect.poll(() => stack(map)).toBe("Top G G/Ground");
    await row(page, "Ground").click();
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => row(page, "Top").getAttribute("aria-selected")).toBe("true");
    for (const expected of ["G G/Top G/Ground", "G G/Ground G/Top", "G G/Ground Top"]) {
      await page.keyboard.press("Alt+ArrowUp");
      await expect.poll(() => stack(map)).toBe(expected);
    }
    await press(page, "Close group");
    await expect.poll(() => page.getByRole("treeitem").count()).toBe(2);
  });

  it("keeps hiding personal, and shares locks and visibility", async () => {
    const { page, map } = await edit();
    await press(page, "Hide for me");
    await press(page, "Lock");
    await expect.poll(() => map.layers[0].record).toMatchObject({ locked: true, visible: true });
    await page.getByRole("checkbox", { name: /Visible for everyone/ }).uncheck();
    await expect.poll(() => map.layers[0].record.visible).toBe(false);
    await press(page, "Show for everyone");
    await expect.poll(() => map.layers[0].record.visible).toBe(true);
  });

  it("makes a drag of the opacity one undo step", async () => {
    const { page, map } = await edit(),
      box = await page.getByRole("slider", { name: "Opacity" }).boundingBox();
    await enter(page, "Offset x", 5);
    await page.mouse.move(box.x + box.width - 6, box.y + 10);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width / 2, box.y + 10, { steps: 5 });
    await expect.poll(() => map.layers[0].record.opacity).toBeCloseTo(0.5, 1);
    await page.mouse.up();
    await page.keyboard.press("Control+z");
    await expect.poll(() => map.layers[0].record).toMatchObject({ opacity: 1, offsetX: 5 });
  });

  it("keeps what I am typing while a teammate edits, and gives it to the layer I typed it for", async () => {
    const { page, map } = await edit({}, (map) => map.addLayer({ name: "Other" }));
    const name = page.getByRole("textbox", { name: "Name" });
    await name.fill("Min");
    map.layers[0].update({ name: "Theirs", offsetY: 3 });
    await row(page, "Theirs").waitFor();
    await page.keyboard.type("e");
    expect(await name.inputValue()).toBe("Mine");
    await row(page, "Other").click();
    await expect.poll(() => stack(map)).toBe("Mine Other");
    expect(map.layers[0].record.offsetY).toBe(3);
  });

  it("drops a draft on Escape, and refuses a number that is none", async () => {
    const { page, map } = await edit(), name = page.getByRole("textbox", { name: "Name" });
    await name.fill("Nope");
    await name.press("Escape");
    await enter(page, "Offset x", "left");
    await page.getByRole("alert").getByText('Offset x is a number, not "left".').waitFor();
    await enter(page, "Offset y", 2);
    await expect.poll(() => map.layers[0].record).toMatchObject({
      name: "Ground",
      offsetX: 0,
      offsetY: 2,
    });
  });
});
