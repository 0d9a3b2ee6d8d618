import { describe, expect, it } from "vitest";
import { blank, drive, ORIENTATIONS, teammateOf } from "../../support/driver.ts";

describe.each(ORIENTATIONS)("two people on an %s map", (orientation) => {
  function pair(drawing: string) {
    const user = drive(drawing, { orientation });
    return { user, ...teammateOf(user) };
  }

  it("see a stroke as it is drawn, and each undoes only their own", () => {
    const { user, teammate, sync } = pair("....");
    user.press([0, 0]).move([2, 0]);
    sync();
    teammate.shows("###.").hold("~").drag([2, 0], [3, 0]);
    sync();
    user.release().run("undo");
    sync();
    teammate.shows("..~~");
  });

  it("paint on a layer being deleted: the stroke stays on it, and comes back with it", () => {
    const { user, teammate, sync } = pair("...."), { id } = user.map.layers[0];
    const other = user.map.addLayer();
    user.press([0, 0]);
    teammate.map.layers[0].remove();
    sync();
    user.move([2, 0]).release();
    expect(user.cells(other.id)).toBe("....");
    teammate.run("undo");
    sync();
    expect([user.cells(id), teammate.cells(id)]).toEqual(["###.", "###."]);
  });

  it("drag a shape while its layer is deleted: no other layer gets it", () => {
    const { user, teammate, sync } = pair("....");
    user.map.addLayer();
    user.tool("rectangle").press([0, 0]);
    teammate.map.layers[0].remove();
    sync();
    user.move([2, 0]).release().shows("....");
  });

  it("lock a layer during a stroke: what was painted stays", () => {
    const { user, teammate, sync } = pair("....");
    user.press([0, 0]).move([1, 0]);
    teammate.map.layers[0].update({ locked: true });
    sync();
    expect(user.move([3, 0]).release().shows("##..").refusals).toHaveLength(1);
  });

  it("move one selection two ways: both copies are whole", () => {
    const { user, teammate, sync } = pair("12..\n....");
    user.tool("select").drag([0, 0], [1, 0]).drag([0, 0], [2, 0]);
    teammate.tool("select").drag([0, 0], [1, 0]).drag([0, 0], [0, 1]);
    sync();
    for (const person of [user, teammate]) person.shows("..12\n12..");
  });

  it("move one selection two ways that overlap: no holes, and each can undo", () => {
    const { user, teammate, sync } = pair(".####.");
    user.tool("select").drag([1, 0], [4, 0]).drag([2, 0], [3, 0]);
    teammate.tool("select").drag([1, 0], [4, 0]).drag([2, 0], [1, 0]);
    sync();
    for (const person of [user, teammate]) person.shows("######");
    user.run("undo");
    sync();
    teammate.shows("#####.").run("undo").shows(".####.");
  });

  it("move a selection that the other paints in during the drag: the paint moves too", () => {
    const { user, teammate, sync } = pair("1...");
    user.tool("select").drag([0, 0], [1, 0]).press([0, 0]).move([2, 0]);
    teammate.click([1, 0]);
    sync();
    user.release().shows("..1#");
  });

  it("resize during a stroke: it goes on in the new bounds, and no cell moves", () => {
    const { user, teammate, sync } = pair("....");
    user.press([3, 0]).move([1, 0]);
    teammate.map.updateSettings({ bounds: { x: -2, y: 0, width: 5, height: 1 } });
    sync();
    user.move([-1, 0]).release();
    sync();
    teammate.shows(".####").run("undo").shows("####");
  });

  it("reorder objects and layers at once: one order, with nothing lost or doubled", () => {
    const { user, teammate, sync } = pair(blank(6, 1));
    user.tool("select-objects").tool("ellipse-object").click([0, 0]).click([2, 0]).click([4, 0]);
    sync();
    user.tool("select-objects").click([2, 0]).run("bring-to-front");
    teammate.tool("select-objects").click([2, 0]).run("send-to-back");
    user.map.records.layers.move(user.map.layers[0].id, 1);
    teammate.map.records.layers.move(teammate.map.layers[1].id, 0);
    sync();
    expect(user.map.snapshot()).toEqual(teammate.map.snapshot());
    expect(user.map.view.objects.map(({ number }) => number).sort()).toEqual([1, 2, 3]);
    expect(user.map.layers.map(({ kind }) => kind)).toEqual(["object", "tile"]);
  });

  it("edit two fields of one object: both stay", () => {
    const { user, teammate, sync } = pair(blank(6, 1));
    user.tool("select-objects").tool("ellipse-object").click([0, 0]).tool("select-objects");
    sync();
    user.press([0, 0]).move([1, 0]);
    teammate.map.records.objects.update(user.map.view.objects[0].id, { name: "Door", width: 20 });
    sync();
    user.move([3, 0]).release();
    sync();
    expect(teammate.map.view.objects).toMatchObject([{ name: "Door", width: 20, x: 48 }]);
  });
});
