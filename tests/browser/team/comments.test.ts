import { describe, expect, it } from "vitest";
import {
  accessibilityFaults,
  cellOnScreen,
  dragCells,
  mapElement,
  press,
} from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { draw } from "../../support/text-map.ts";
import { useWorkspace } from "../../support/workspace.ts";

const MARKUP = "<img src=x onerror=alert(1)> & <b>fix</b>";
const card = (page) => page.getByRole("region", { name: "Comment thread" });
const texts = (map) => expect.poll(() => map.comments.all.map(({ text }) => text));

describe.skipIf(lacks("chromium"))("comments", () => {
  const { edit, open } = useWorkspace();

  it("are pinned to a cell, answered, resolved and deleted, with markup as text", async () => {
    const { page: ada, map, links } = await edit(), bo = await open(links.edit);
    const { x, y } = await cellOnScreen(ada, 5, 2);
    await ada.mouse.move(x, y);
    await ada.keyboard.press("m");
    await ada.getByRole("textbox", { name: "Comment" }).pressSequentially(MARKUP);
    await ada.keyboard.press("Enter");
    await texts(map).toEqual([MARKUP]);
    expect(map.comments.all[0]).toMatchObject({ x: 5, y: 2 });
    expect(await ada.evaluate(() => grout.toolbox.tool.value)).toBe("brush");

    await press(bo, "Comment at 5, 2");
    await bo.getByRole("tab", { name: "Comments" }).click();
    await card(bo).getByRole("textbox").fill("Done");
    await press(card(bo), "Reply");
    await card(ada).getByText("Done").waitFor();
    expect(await bo.getByText(MARKUP).count()).toBe(2);
    expect(await bo.locator("main img, aside img, b").count()).toBe(0);
    expect(await accessibilityFaults(bo)).toEqual([]);

    await ada.keyboard.press("Escape");
    await press(bo, "Resolve");
    await ada.getByRole("button", { name: "Comment at 5, 2" }).waitFor({ state: "detached" });
    await bo.getByText("Every comment is resolved.").waitFor();
    await press(bo, "All");
    await press(bo, /1 reply · Resolved/);
    await press(bo, "Reopen");
    await press(ada, "Comment at 5, 2");
    await press(ada, "Delete the thread");
    await press(ada.getByRole("dialog"), "Delete");
    await bo.getByText("No comments yet.").waitFor();
    await texts(map).toEqual([]);
    expect(draw(map)).not.toContain("G");
  });

  it("can be placed with the mouse alone, and keep what was typed when closed", async () => {
    const { page, map } = await edit({ orientation: "isometric" });
    await page.getByRole("tab", { name: "Comments" }).click();
    for (const typed of ["Half a ", "thought"]) {
      await page.keyboard.press("Escape");
      await press(page, "Add a comment");
      await dragCells(page, [6, 1]);
      await page.keyboard.press("End");
      await page.keyboard.type(typed);
    }
    await press(card(page), "Comment");
    await texts(map).toEqual(["Half a thought"]);
    expect(map.comments.all[0]).toMatchObject({ x: 6, y: 1 });
  });

  it("are listed for a viewer on a phone, who jumps to them but cannot write", async () => {
    const { links } = await edit({ width: 300, height: 300 }, (map) => {
      map.comments.add({ x: 250, y: 40, author: MARKUP, text: "Far away" });
    });
    const phone = await open(links.view, { viewport: { width: 375, height: 667 }, hasTouch: true });
    await press(phone, "Side panel");
    await phone.getByRole("tab", { name: "Comments" }).click();
    expect(await phone.getByRole("button", { name: "Add a comment" }).count()).toBe(0);
    await press(phone, /Far away/);
    await card(phone).getByText(MARKUP).waitFor();
    const box = await mapElement(phone).boundingBox();
    expect((await cellOnScreen(phone, 250, 40)).x).toBeCloseTo(box.x + box.width / 2);
    expect(await card(phone).getByRole("button").count()).toBe(1);
    expect(await card(phone).getByRole("textbox").count()).toBe(0);
  });
});
