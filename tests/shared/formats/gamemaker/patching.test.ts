import { describe, expect, it } from "vitest";
import csv from "../../../../shared/formats/csv/csv.ts";
import { NO_FILES } from "../../../../shared/formats/sources.ts";
import { decodePng } from "../../../../shared/picture/png.ts";
import { frameAt, nocturneMap, numberedSheet } from "../../../support/numbered-sheet.ts";
import { cellsOf } from "../../../support/text-map.ts";
import { projectFiles } from "./project.ts";
import { AUTO_16, open, patch } from "./rooms.ts";

describe("patching a room", () => {
  const ground = { name: "Ground", tileSet: "Rock" };

  async function cave() {
    const made = await nocturneMap(4, 3);
    made.ground.paint(cellsOf(".#..\n.#..\n...."), made.rock);
    const { files } = await csv.write!(await made.map.whole(), "cave.csv", NO_FILES);
    return { ...made, png: files.get("Rock-tiles.png")! };
  }

  it("draws frame 0 of a nocturne47 sheet as tile 1 of the exported one", async () => {
    const { map, png } = await cave();
    const files = await projectFiles({
      layers: [{ ...ground, tileSet: "tsAny" }],
      tileSets: { tsAny: { png } },
    });
    const words = (await patch(map, files)).wordsOf("Ground"), sheet = await decodePng(png);
    expect(words).toEqual([0, 3, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    expect([0, 1, 3].map((number) => frameAt(sheet, number))).toEqual([-1, 0, 2]);
  });

  it("refuses a tile set made from the artist's sheet, which would draw every tile one off", async () => {
    const tileSets = { Rock: { png: await numberedSheet(12, 4) } };
    await expect(patch((await cave()).map, await projectFiles({ layers: [ground], tileSets })))
      .rejects.toThrow(/Rock-tiles.png, which starts with a blank tile/);
  });

  it("says what to create", async () => {
    const { map } = await cave();
    await expect(patch(map, new Map())).rejects.toThrow(
      /create a room named Cave; create a tile layer named Ground/,
    );
    await expect(patch(map, await projectFiles({ layers: [] })))
      .rejects.toThrow(/create a tile layer named Ground, using a tile set named Rock \(4x4/);
    for (const tileSet of [null, "Rock"]) {
      await expect(
        patch(map, await projectFiles({ layers: [{ ...ground, tileSet }], tileSets: {} })),
      )
        .rejects.toThrow(/give the layer Ground a tile set named Rock/);
    }
  });

  it("puts a corner terrain on a layer of its own, half a cell off, and empties it again", async () => {
    const tileSets = { Rock: { autoTileSets: [AUTO_16] } };
    const map = await open(await projectFiles({ layers: [ground], tileSets }));
    map.layers[0].paint([{ x: 0, y: 0 }], map.terrains[0]);
    await expect(patch(map, await projectFiles({ layers: [ground], tileSets })))
      .rejects.toThrow(/named Ground_Shore at offset -2, -2/);
    const layers = [{ ...ground, name: "Ground_Shore", x: -2, y: -2 }, ground];
    const painted = await patch(map, await projectFiles({ layers, tileSets }));
    expect(painted.wordsOf("Ground_Shore").slice(0, 6)).toEqual([8, 12, 0, 0, 14, 15]);
    map.undo();
    expect((await patch(map, painted.saved)).wordsOf("Ground_Shore")).toEqual(Array(12).fill(0));
  });

  it("marks solid cells on a layer named for them, or says how", async () => {
    const { map, rock, png } = await cave(), tileSets = { Rock: { png } };
    map.records.terrains.update(rock.id, { solid: true });
    expect((await patch(map, await projectFiles({ layers: [ground], tileSets }))).notes.join())
      .toContain("Ground_solid");
    const files = await projectFiles({
      layers: [{ ...ground, name: "Ground_solid" }, ground],
      tileSets,
    });
    expect((await patch(map, files)).wordsOf("Ground_solid").join("")).toBe("010001000000");
  });

  it("leaves alone what was added in GameMaker since", async () => {
    const map = await open(
      await projectFiles({ width: 1, height: 1, layers: [{ ...ground, words: [5] }] }),
    );
    const layers = [{ name: "Ground_solid", words: [1, 2] }, { ...ground, words: [9, 7] }];
    const { wordsOf } = await patch(map, await projectFiles({ width: 2, height: 1, layers }));
    expect([wordsOf("Ground"), wordsOf("Ground_solid")]).toEqual([[5, 7], [1, 2]]);
  });

  it("grows a layer to hold the map, and says so", async () => {
    const map = await open(
      await projectFiles({ width: 2, height: 2, layers: [{ ...ground, words: [1, 2, 3, 4] }] }),
    );
    const { wordsOf, notes } = await patch(
      map,
      await projectFiles({ width: 1, height: 1, layers: [ground] }),
    );
    expect(wordsOf("Ground")).toEqual([1, 2, 3, 4]);
    expect(notes.join()).toContain("Enlarge the room");
  });

  it("keeps a tile's picture when the sprite was widened in GameMaker", async () => {
    const layers = [{ ...ground, words: [13] }], size = { width: 1, height: 1, layers };
    const map = await open(await projectFiles(size));
    const wider = await projectFiles({
      ...size,
      tileSets: { Rock: { png: await numberedSheet(14, 4) } },
    });
    expect((await patch(map, wider)).wordsOf("Ground")).toEqual([15]);
  });

  it.each([undefined, "Base"])(
    "takes the inherit bit off a painted cell (parent %s)",
    async (parent) => {
      const layers = [{ ...ground, words: [2 ** 31, 2 ** 31] }];
      const files = await projectFiles({ width: 2, height: 1, layers, parent }),
        map = await open(files);
      map.layers[0].paint([{ x: 0, y: 0 }], { tileset: map.tilesets[0], data: 5 });
      const first = await patch(map, files);
      expect(first.wordsOf("Ground")).toEqual([5, 2 ** 31]);
      expect((await patch(map, first.saved)).text).toBe(first.text);
    },
  );
});
