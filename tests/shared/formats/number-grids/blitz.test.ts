import { describe, expect, it } from "vitest";
import blitz from "../../../../shared/formats/blitz/blitz.ts";
import { WidthNeeded } from "../../../../shared/formats/format.ts";
import { NO_FILES, sourceOf } from "../../../../shared/formats/sources.ts";
import { MIRROR } from "../../../../shared/map/cells/cell.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { decodePng } from "../../../../shared/picture/png.ts";
import { readMutations } from "../../../support/mutations.ts";
import { frameAt, nocturneMap, numberedSheet } from "../../../support/numbered-sheet.ts";
import { seededRandom } from "../../../support/random.ts";
import { cellsOf } from "../../../support/text-map.ts";

const bytesOf = (frames: number[]) => new Uint8Array(Int32Array.from(frames).buffer);
const framesOf = (bytes?: Uint8Array) => [...new Int32Array(bytes!.slice().buffer)];
const read = (bytes: Uint8Array, width?: number) =>
  blitz.read!("a.MAP", sourceOf(new Map([["a.MAP", bytes]])), { width });
const open = async (frames: number[], width?: number) =>
  TileMap.from((await read(bytesOf(frames), width)).maps[0]);
const write = async (map: TileMap, existing = NO_FILES) =>
  await blitz.write!(await map.whole(), "a.MAP", existing);
const zeros = (count: number) => Array(count).fill(0);

describe("Blitz maps", () => {
  it("writes 20x15 as the 21x16 that inclusive loops read, with frame 0 still drawn", async () => {
    const { map, ground, rock } = await nocturneMap(20, 15);
    ground.paint([{ x: 19, y: 13 }, { x: 19, y: 14 }], rock);
    const { files, notes } = await write(map), frames = framesOf(files.get("a.MAP"));
    expect(files.get("a.MAP")).toHaveLength(1344);
    expect(frames).toEqual(zeros(336).with(13 * 21 + 19, 3).with(14 * 21 + 19, 1));
    const sheet = await decodePng(files.get("Rock-tiles.png")!);
    expect([0, 1, 3].map((number) => frameAt(sheet, number))).toEqual([-1, 0, 2]);
    expect(notes).toEqual([]);
  });

  it.each([
    ["empty spares", zeros(336).with(0, 1), 20, 15, 336],
    ["a tile in the spare column", zeros(336).with(20, 1), 21, 16, 336],
    ["a tile in the spare row", zeros(336).with(320, 1), 21, 16, 336],
    ["no spares", zeros(300), 20, 15, 336],
  ])("opens one screen with %s", async (_, frames, width, height, written) => {
    const map = await open(frames);
    expect(map.settings.bounds).toMatchObject({ width, height });
    const back = framesOf((await write(map)).files.get("a.MAP"));
    expect(back).toEqual(frames.length === written ? frames : zeros(written));
  });

  it("asks for the width of any other size", async () => {
    await expect(open(zeros(35))).rejects.toThrow(WidthNeeded);
    for (const width of [3, 0, -5, 2.5]) {
      await expect(open(zeros(35), width)).rejects.toThrow(WidthNeeded);
    }
    expect((await open(zeros(35).fill(1), 7)).settings.bounds).toMatchObject({
      width: 7,
      height: 5,
    });
  });

  it("gives back any map, small or large", async () => {
    const next = seededRandom(1);
    for (const width of [1, 2, 3, 20, 33, 64, 1024]) {
      const stride = width + 1, height = 1 + next(40);
      const frames = zeros(stride * (height + 1))
        .map((_, at) => at % stride < width && at < stride * height ? next(2) * next(999) : 0);
      const map = await open(frames, width);
      expect(map.settings.bounds).toMatchObject({ width, height });
      expect(framesOf((await write(map)).files.get("a.MAP")).join()).toBe(frames.join());
    }
  });

  it("takes a sheet later, and keeps its numbers", async () => {
    const frames = zeros(336).with(0, 9), map = await open(frames);
    expect(map.tilesets[0].image).toBeNull();
    const tileset = await map.replaceImage(map.tilesets[0], await numberedSheet(80, 8));
    expect(tileset.grids).toEqual([{ columns: 10, rows: 1 }]);
    expect(framesOf((await write(map)).files.get("a.MAP"))).toEqual(frames);
  });

  it("writes further layers, solid cells and bits beside it, and lists what it cannot hold", async () => {
    const { map, ground, rock, tileset } = await nocturneMap(2, 1);
    map.records.terrains.update(rock.id, { solid: true, bits: 1 << 19 });
    ground.paint(cellsOf(".#"), rock);
    map.addLayer({ name: "../Top" }).paint([{ x: 0, y: 0 }], { tileset, data: 4 | MIRROR });
    map.addLayer({ name: "Things", kind: "object" }).addObject({ type: "Door", x: 0, y: 0 });
    const { files, notes } = await write(map),
      firstRow = (path: string) => framesOf(files.get(path)).slice(0, 2);
    expect(firstRow("a-Ground-solid.MAP")).toEqual([0, 1]);
    expect(firstRow("a-Ground-bits.MAP")).toEqual([0, 1 << 19]);
    expect(firstRow("a-_Top.MAP")).toEqual([5, 0]);
    expect(notes.join()).toMatch(/1 mirrored.*left out: objects/);

    ground.paint(cellsOf(".#"), null);
    const again = await write(map, sourceOf(files));
    expect(framesOf(again.files.get("a-Ground-solid.MAP"))).toEqual(zeros(6));
  });

  it("refuses what is no Blitz map, and notes negative frames", async () => {
    await expect(read(new Uint8Array(1343))).rejects.toThrow(/cut short/);
    await expect(read(new TextEncoder().encode('{ "classname" }\n'))).rejects.toThrow(
      /another kind/,
    );
    expect((await read(bytesOf(zeros(300).with(3, -1)))).notes.join()).toContain("1 cell");
  });

  it("never crashes on a damaged file", async () => {
    expect((await readMutations(bytesOf(zeros(336)), read, 100)).refused).toBeGreaterThan(0);
  });
});
