import { describe, expect, it } from "vitest";
import { toolInHand } from "../../../client/tools/tools.ts";
import { MIRROR } from "../../../shared/map/cells/cell.ts";
import { objectBox } from "../../../shared/picture/object-shapes.ts";
import { blank, drive, type Driver, ORIENTATIONS } from "../../support/driver.ts";

const objectsOf = (user: Driver) => user.map.view.objects;
const handlesOf = ({ editor }: Driver) => toolInHand(editor).handles!(editor);

describe.each(ORIENTATIONS)("objects on an %s map", (orientation) => {
  const start = () => drive(blank(8, 8), { orientation }).tool("select-objects");
  const withBox = () =>
    start().tool("rectangle-object").drag([1, 1], [2, 3]).tool("select-objects");

  it("draws every shape on the cells that are pointed at", () => {
    const user = withBox().tool("ellipse-object").click([4, 0]).tool("point-object").click([5, 5]);
    const corners = [user.corner(1, 1), user.corner(3, 1), user.corner(3, 2)];
    user.tool("polygon-object");
    [...corners, corners[0]].forEach((corner) => user.click(corner));
    user.tool("polyline-object").click(corners[0]).click(corners[2]).run("finish");
    expect(objectsOf(user)).toMatchObject([
      { shape: "rectangle", x: 16, y: 16, width: 32, height: 48, number: 1 },
      { shape: "ellipse", x: 64, y: 0, width: 16, height: 16 },
      { shape: "point", x: 88, y: 88 },
      {
        shape: "polygon",
        x: 16,
        y: 16,
        points: [{ x: 0, y: 0 }, { x: 32, y: 0 }, { x: 32, y: 16 }],
      },
      { shape: "polyline", points: [{ x: 0, y: 0 }, { x: 32, y: 16 }], number: 5 },
    ]);
    user.tool("polygon-object").click(corners[0]).click(corners[1]).run("cancel");
    expect(objectsOf(user.run("undo"))).toHaveLength(4);
  });

  it("places an object type, adding an object layer for it, and a tile", () => {
    const user = drive(blank(8, 8), { orientation });
    const { id } = user.map.records.objectTypes.add({ name: "Chest" });
    user.toolbox.brush.value = { kind: "object", type: id };
    user.click([2, 3]).hold(5).click([2, 3]);
    expect(objectsOf(user)).toMatchObject([
      { type: "Chest", shape: "rectangle", x: 32, y: 48, width: 16, height: 16 },
      { shape: "tile", data: 5, x: orientation === "isometric" ? 48 : 32, y: 64 },
    ]);
    expect(objectsOf(user.tool("select-objects").run("mirror"))[1].data).toBe(5 | MIRROR);
    user.hold("#").click([0, 0]);
    expect(user.map.layers[0].terrainAt(0, 0)?.name).toBe("#");
  });

  it("moves live, with and without snapping, as one step that Escape takes back", () => {
    const user = withBox();
    user.press([1, 1]).move(user.corner(2.7, 1.6));
    expect(objectsOf(user)[0]).toMatchObject({ x: 32, y: 16 });
    expect(objectsOf(user.move(user.corner(2.75, 1.5), { mod: true }).release())[0].x).toBe(36);
    expect(objectsOf(user.press([3, 2]).move([6, 6]).run("cancel").release())[0].x).toBe(36);
    expect(objectsOf(user.run("undo"))[0].x).toBe(16);
    expect(objectsOf(user.run("cursor-down"))[0].y).toBe(32);
  });

  it("resizes by a corner, and rotates about its middle", () => {
    const user = withBox();
    user.drag(user.corner(1, 1), user.corner(0.1, 2.1));
    expect(objectsOf(user)[0]).toMatchObject({ x: 0, y: 32, width: 48, height: 32 });
    const middle = user.corner(1.5, 3);
    user.drag(handlesOf(user).at(-1)!, { x: middle.x + 50, y: middle.y + 2 }, { shift: true });
    const [object] = objectsOf(user), { x, y, width, height } = objectBox(user.map.view, object);
    expect([object.rotation, x + width / 2, y + height / 2]).toEqual([90, middle.x, middle.y]);
  });

  it("moves, adds and removes points", () => {
    const user = start().tool("polyline-object"), points = () => objectsOf(user)[0].points;
    user.click(user.corner(0, 0)).click(user.corner(4, 0)).click(user.corner(4, 0)).tool("points");
    user.drag(user.corner(2, 0), user.corner(2, 2)).drag(user.corner(4, 0), user.corner(5, 1));
    expect(points()).toEqual([{ x: 0, y: 0 }, { x: 32, y: 32 }, { x: 80, y: 16 }]);
    user.click(user.corner(0, 0), { alt: true }).click(user.corner(2, 2), { alt: true });
    expect(points()).toHaveLength(2);
    expect(user.refusals).toEqual(["A polyline needs at least 2 points."]);
  });

  it("selects several, and duplicates, orders, cuts, pastes and deletes them", async () => {
    const user = start().tool("ellipse-object").click([0, 0]).click([2, 2]).click([6, 6]);
    const numbers = () => objectsOf(user).map(({ number }) => number);
    user.tool("select-objects").click([0, 0]).click([2, 2], { shift: true }).run("duplicate");
    expect(numbers()).toEqual([1, 2, 3, 4, 5]);
    user.run("send-backward");
    expect(numbers()).toEqual([1, 2, 4, 5, 3]);
    user.run("send-to-back").run("bring-forward");
    expect(numbers()).toEqual([1, 4, 5, 2, 3]);
    (await user.paste(user.copy(true))).click([5, 1]);
    expect(objectsOf(user).slice(3)).toMatchObject([{ x: 64, y: 0, number: 6 }, { x: 96, y: 32 }]);
    expect(objectsOf(user.drag({ x: -500, y: -500 }, { x: 500, y: 500 }).run("delete"))).toEqual(
      [],
    );
  });

  it("leaves a locked layer's objects alone", () => {
    const user = withBox();
    user.map.layers[1].update({ locked: true });
    expect(() => user.run("delete")).toThrow("locked");
    expect(objectsOf(user.drag([1, 2], [5, 5]))).toMatchObject([{ x: 16, y: 16 }]);
  });
});
