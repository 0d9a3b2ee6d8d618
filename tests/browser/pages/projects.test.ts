import { Buffer } from "node:buffer";
import { describe, expect, it } from "vitest";
import { encodePng } from "../../../shared/picture/png.ts";
import { blankPixels } from "../../../shared/picture/pixels.ts";
import { starterMap } from "../../../shared/starter/starter.ts";
import { addMap, addProject } from "../../../shared/sync/api.ts";
import { formatLink } from "../../../shared/sync/link.ts";
import { linksOf, linkTo } from "../../../shared/sync/listing.ts";
import { accessibilityFaults, choose, enter, press, statusIs } from "../../support/browser.ts";
import { lacks } from "../../support/programs.ts";
import { useWorkspace } from "../../support/workspace.ts";

describe.skipIf(lacks("chromium"))("a project", () => {
  const { visit, open, join, server } = useWorkspace();

  async function twoLevels() {
    const { url, access } = server(), project = await addProject(access, "Game");
    const levels = [];
    for (const name of ["One", "Two"]) {
      levels.push(await addMap(linkTo(project, url), starterMap({ name })));
    }
    const through = levels.map(({ id }) =>
      formatLink({ server: url, kind: "map", id, secret: project.secrets.edit })
    );
    return { project, levels, through };
  }

  it("is made on the home page, takes new and copied maps, and switches in one click", async () => {
    const page = await visit(server().home);
    await press(page, "New project");
    await page.keyboard.type("<u>Quest</u>\n");
    await page.getByRole("heading", { name: "<u>Quest</u>" }).waitFor();
    for (const [button, name] of [["New map", "Town"], ["New map in this project", "Cave"]]) {
      await press(page, button);
      await enter(page.getByRole("dialog"), "Name", name);
      await press(page, "Create");
      await page.getByRole("heading", { name, exact: true }).waitFor();
    }
    await page.getByRole("button", { name: "Grass" }).waitFor();
    await page.getByRole("navigation").getByRole("link", { name: "Town" }).click();
    await page.getByRole("heading", { name: "Town" }).waitFor();
    await page.getByRole("navigation").getByRole("link", { name: "Cave" }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole("link", { name: "All maps" }).click();
    await choose(page, "Actions for Willow Brook", "Copy into a project…");
    await press(page.getByRole("dialog"), "<u>Quest</u>");
    await page.getByText("3 maps").waitFor();
  });

  it("lets its editors add maps without the key", async () => {
    const { project } = await twoLevels(), page = await visit(linksOf(project, server().url).edit);
    await press(page, "New map");
    await press(page, "Create");
    await statusIs(page, "Saved");
    await expect.poll(() => page.getByRole("navigation").getByRole("link").allInnerTexts()).toEqual(
      ["Game", "One", "Two", "Untitled"],
    );
  });

  it("replaces a sheet in every level, open or not", async () => {
    const { levels, through } = await twoLevels(), page = await open(through[0]);
    const unopened = await addMap({
      ...linkTo(levels[0], server().url),
      kind: "project",
      id: levels[0].project,
    }, starterMap());
    const teammate = await open(through[1]);
    await page.getByRole("combobox", { name: "Tileset" }).selectOption({ index: 1 });
    await press(page, "Tileset settings");
    await page.getByText("a change here reaches every map").waitFor();
    const buffer = Buffer.from(await encodePng(blankPixels(512, 256)));
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page, "Replace the sheet…"),
    ]);
    await chooser.setFiles({ name: "wide.png", mimeType: "image/png", buffer });
    await expect.poll(() => teammate.evaluate(() => grout.map.tilesets[1].image.width)).toBe(512);
    const later = await join(formatLink(linkTo(unopened, server().url)));
    expect(later.tilesets[1].image.width).toBe(512);
  });

  it("shows shared art to a map's own link, but does not let it change that", async () => {
    const { levels } = await twoLevels(), page = await open(linksOf(levels[0], server().url).edit);

    await press(page, "Wall");
    await page.getByText("Changing it takes a project link").waitFor();
    expect(await page.getByRole("checkbox", { name: "Solid" }).isDisabled()).toBe(true);
    expect(await page.getByRole("navigation").count()).toBe(0);
  });
});
