import { describe, expect, it, vi } from "vitest";
import { fromSavedBrush, onlyCell, toSavedBrush } from "../../../client/tools/brush.ts";
import { MIRROR, PINNED, ROTATE } from "../../../shared/map/cells/cell.ts";
import { blank, drive, ORIENTATIONS } from "../../support/driver.ts";
import { picture } from "../../support/text-map.ts";

const SOLID = 1 << 19, DAMAGE = 2 ** 31;

describe.each(ORIENTATIONS)("painting on an %s map", (orientation) => {
  const on = (drawing: string) => drive(drawing, { orientation });

  it("starts with the brush and a terrain, and previews without writing", () => {
    const user = on(blank(3, 1)).move([1, 0]);
    expect(user.preview()).toBe(".#.");
    user.shows("...");
  });

  it("streams a fast drag with no gaps, as one undo step", () => {
    const user = on(blank(5, 3)).press([0, 0]).move([4, 0]).move([2, 2]);
    user.shows(`
      #####
      ..##.
      ..#..`);
    user.release().run("undo").shows(blank(5, 3));
    expect(user.map.history.canUndo).toBe(false);
  });

  it.each(["brush", "eraser", "scatter", "line", "rectangle", "ellipse", "fill", "replace", "pin"])(
    "cancels %s with Escape, and leaves nothing to undo",
    (tool) => {
      const user = on("~~~\n~~~"), before = user.map.snapshot().cells;
      user.toolbox.density.value = 1;
      user.tool(tool).press([0, 0]).move([2, 1]).run("cancel").release();
      expect(user.map.snapshot().cells).toEqual(before);
      expect(user.map.history.canUndo).toBe(false);
    },
  );

  it("has square and round tips, which stop at the map's edge", () => {
    const user = on(blank(7, 3)).run("larger-brush").run("larger-brush").click([0, 1]);
    user.toolbox.round.value = true;
    user.click([4, 1]).shows(`
      ##..#..
      ##.###.
      ##..#..`);
    user.map.updateSettings({ bounds: { x: -1, y: 1, width: 2, height: 1 } });
    user.shows(".#");
  });

  it("draws straight with Shift: from the last stroke, and during a drag", () => {
    on(blank(4, 2)).hold(1).click([0, 0]).click([3, 0], { shift: true }).shows("1111\n....");
    on(blank(5, 2)).drag([0, 0], [4, 1], { shift: true }).shows("#####\n.....");
  });

  it("erases with the eraser, and with Ctrl in any tool", () => {
    on("#1~#").tool("eraser").drag([1, 0], [2, 0]).shows("#..#");
    on("#1~#").tool("rectangle").drag([1, 0], [2, 0], { mod: true }).shows("#..#");
  });

  it("draws thin lines of tiles, and joined lines of terrain", () => {
    on(blank(3, 3)).hold(1).tool("line").drag([0, 0], [2, 2]).shows("1..\n.1.\n..1");
    on(blank(3, 3)).tool("line").drag([0, 0], [2, 2]).shows("##.\n.##\n..#");
  });

  it("previews a shape, then writes what it showed", () => {
    const user = on(blank(7, 5)).tool("ellipse").press([0, 0]).move([6, 4]);
    const filled = `
      .#####.
      #######
      #######
      #######
      .#####.`;
    expect(user.preview()).toBe(picture(filled));
    user.shows(blank(7, 5)).release().shows(filled).run("undo");
    user.toolbox.filled.value = false;
    user.drag([6, 4], [0, 0]).hold("~").tool("rectangle").drag([2, 1], [4, 2], { shift: true })
      .shows(`
      .#####.
      ##~~~##
      #.~.~.#
      ##~~~##
      .#####.`);
  });

  it("fills joined cells, and replaces all", () => {
    const start = `
      ..#.1
      .#..2
      #..11`;
    on(start).hold("~").tool("fill").click([0, 0]).click([4, 2]).shows(`
      ~~#.1
      ~#..2
      #..~~`);
    on(start).hold(3).tool("replace").click([4, 0]).click([2, 0]).shows(`
      ..3.3
      .3..2
      3..33`);
  });

  it("leaves no undo step for a fill that changes nothing", () => {
    expect(on("##").tool("fill").click([0, 0]).map.history.canUndo).toBe(false);
  });

  it("fills afresh after the map has changed under a still pointer", () => {
    const user = on("...").tool("fill").move([0, 0]);
    user.map.layers[0].paint([{ x: 1, y: 0 }], user.map.terrains[1]);
    user.click([0, 0]).shows("#~.");
  });

  it("lays a picked pattern whole, side by side, and leaves the map under its gaps", () => {
    const user = on(`
      12.....
      3......
      .......
      ~~~~~~~`).tool("picker").drag([0, 0], [1, 1]);
    user.drag([0, 2], [4, 2]).shows(`
      12.....
      3......
      121212.
      3~3~3~~`);
  });

  it("picks a terrain, a tile from another layer, or for nothing the eraser", () => {
    const user = on("~7."), { map, toolbox } = user;
    user.editor.chosenLayer.value = map.addLayer().id;
    user.tool("picker").click([0, 0]).click([2, 0]).tool("picker").click([1, 0]).click([0, 0])
      .shows("7.~");
    user.run("undo").run("undo").tool("picker").click([2, 0]);
    expect(toolbox.tool.value).toBe("eraser");
  });

  it("scatters the brush's tiles as thickly as asked, and as previewed", () => {
    const user = on(blank(40, 40));
    user.holdTiles([1, 2]);
    user.toolbox.size.value = 40;
    const preview = user.tool("scatter").move([19, 19]).preview();
    user.click([19, 19]).shows(preview);
    for (const tile of "12") expect(Math.abs(preview.split(tile).length - 200)).toBeLessThan(80);
    expect(user.run("random").tool("rectangle").drag([0, 0], [39, 39]).cells()).toMatch(
      /^[12\n]+$/,
    );
  });

  it("paints user bits without changing tiles or other bits", () => {
    const user = on("#1."), [ground] = user.map.layers;
    const words = () => [0, 1, 2].map((x) => (ground.wordAt(x, 0) & (SOLID | DAMAGE)) >>> 0);
    user.toolbox.brush.value = { kind: "bits", bits: SOLID };
    user.drag([0, 0], [2, 0]);
    user.toolbox.brush.value = { kind: "bits", bits: DAMAGE };
    user.drag([1, 0], [2, 0]).tool("eraser").click([2, 0]).shows("#1.");
    user.hold(2).click([1, 0]).shows("#2.");
    expect(words()).toEqual([SOLID, SOLID + DAMAGE, SOLID]);
  });

  it("pins a terrain cell, which its neighbours still count, and unpins it", () => {
    const user = on("###"), [ground] = user.map.layers;
    const [left, middle] = [ground.wordAt(0, 0), ground.wordAt(1, 0)];
    user.tool("pin").hold(40).click([1, 0]);
    expect([ground.wordAt(0, 0), ground.wordAt(1, 0)]).toEqual([left, 40]);
    expect(ground.cellAt(1, 0).flags).toBe(PINNED);
    user.click([1, 0]);
    expect(ground.wordAt(1, 0)).toBe(middle);
  });

  it("follows a layer's offset and cell size", () => {
    const user = on(blank(2, 1)), { tileWidth, tileHeight } = user.map.settings;
    const at = user.corner(1.25, 0.75);
    user.map.layers[0].update({
      cellWidth: tileWidth / 2,
      cellHeight: tileHeight / 2,
      offsetX: 100,
      offsetY: -7,
    });
    user.click({ x: at.x + 100, y: at.y - 7 }).shows("....\n..#.");
  });
});

describe("refusals", () => {
  const tools = [
    "brush",
    "eraser",
    "scatter",
    "line",
    "rectangle",
    "ellipse",
    "fill",
    "replace",
    "pin",
  ];
  it.each(tools)("keep %s off locked and hidden layers, view links and versions", (tool) => {
    const user = drive("~~").tool(tool), { map, editor: { display } } = user, [ground] = map.layers;
    const attempt = () => user.drag([0, 0], [1, 0]).shows("~~").refusals.pop();
    const group = map.addLayer({ name: "Back", kind: "group", locked: true });
    ground.update({ parent: group.id });
    expect(attempt()).toContain('"Back" is locked');
    group.update({ locked: false });
    display.hiddenLayers.value = new Set([ground.id]);
    expect(attempt()).toContain('"Ground" is hidden');
    display.hiddenLayers.value = new Set();
    display.substitute.value = map.snapshot();
    expect(attempt()).toContain("earlier version");
    display.substitute.value = null;
    map.readOnly = true;
    expect(attempt()).toContain("not edit");
  });

  it("keep painting inside the selection", () => {
    const user = drive("....").tool("select").drag([1, 0], [2, 0]).tool("brush");
    user.drag([0, 0], [3, 0]).click([0, 0]).shows(".##.");
    expect(user.refusals).toEqual([expect.stringContaining("inside the selection")]);
  });
});

describe("other maps", () => {
  it("paints anywhere on an infinite map, and fills only what is enclosed", () => {
    const user = drive(".", { bounds: null });
    user.toolbox.filled.value = false;
    user.tool("rectangle").drag([-34, -1], [-31, 1]).hold("~").tool("fill").click([-33, 0]).click([
      5,
      5,
    ]);
    expect(user.refusals).toEqual([expect.stringContaining("no edge")]);
    user.map.updateSettings({ bounds: { x: -35, y: -1, width: 6, height: 3 } });
    user.shows(".####.\n.#~~#.\n.####.");
  });

  it.each(["staggered", "hexagonal"] as const)(
    "strokes and fills through edges when %s",
    (orientation) => {
      const user = drive(blank(3, 5), { orientation, hexSideLength: 8 });
      const stroke = user.hold(1).drag([1, 0], [1, 4]).cells();
      expect(stroke.split("\n").every((row) => row.includes("1"))).toBe(true);
      user.hold(2).tool("fill").click([1, 0]).shows(stroke.replaceAll("1", "2"));
    },
  );

  it("writes a large fill in slices that undo as one, or can be cancelled", async () => {
    // A clock on which every slice runs out at once.
    let now = 0;
    using _clock = vi.spyOn(performance, "now").mockImplementation(() => now += 1000);
    const user = drive(".", { bounds: { x: 0, y: 0, width: 512, height: 512 } });
    const [ground] = user.map.layers,
      corners = () => [ground.terrainAt(0, 0), ground.terrainAt(511, 511)];
    user.tool("rectangle").drag([0, 0], [511, 511]).run("cancel");
    expect([...corners(), user.map.history.canUndo]).toEqual([null, null, false]);
    await user.drag([0, 0], [511, 511]).written();
    expect(corners()).toEqual([user.map.terrains[0], user.map.terrains[0]]);
    await user.run("undo").written();
    expect([user.map.history.canUndo, ...corners()]).toEqual([false, null, null]);
  });
});

describe("brushes", () => {
  it("come back from being saved", () => {
    const brush = drive("1.\n#2").tool("picker").drag([0, 0], [1, 1]).toolbox.brush.value!;
    expect(fromSavedBrush(toSavedBrush(brush))).toEqual(brush);
  });

  it("turn as a whole", () => {
    const user = drive("12.\n...").tool("picker").drag([0, 0], [1, 0]).run("rotate").click([2, 0]);
    expect(user.shows("121\n..2").map.layers[0].wordAt(2, 1)).toBe(2 | ROTATE);
    expect(onlyCell(user.hold(3).run("mirror").toolbox.brush.value)?.data).toBe(3 | MIRROR);
  });
});
