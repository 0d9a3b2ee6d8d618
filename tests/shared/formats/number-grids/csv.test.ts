import { describe, expect, it } from "vitest";
import csv from "../../../../shared/formats/csv/csv.ts";
import { NO_FILES, sourceOf } from "../../../../shared/formats/sources.ts";
import { decodeText, encodeText } from "../../../../shared/formats/text.ts";
import type { WholeMap } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { readMutations } from "../../../support/mutations.ts";
import { nocturneMap } from "../../../support/numbered-sheet.ts";
import { seededRandom } from "../../../support/random.ts";

const readBytes = (bytes: Uint8Array) =>
  csv.read!("a.csv", sourceOf(new Map([["a.csv", bytes]])), {});
const read = async (text: string) => (await readBytes(encodeText(text))).maps[0];
const write = async (map: WholeMap) =>
  decodeText((await csv.write!(map, "a.csv", NO_FILES)).files.get("a.csv")!);

describe("CSV", () => {
  it.each([
    "1,0,2\n0,0,30",
    "\uFEFF1,0,2\r\n0,0,30\r\n",
    "1,0,2\r0,0,30\r",
    "1;0;2\n0;0;30\n;;\n;;\n\n",
    "1\t0\t2\n0\t0\t30\n",
    "sep=;\r\n1;0;2\r\n0;0;30\r\n",
    '"1","0","2"\n"0","0","30"\n',
    "1, 0, 2\n\n0 ,0 ,30\n",
    "1,0,2,\n0,0,30\n",
    "1,,2,,\n,,30,,\n",
    "1.0,0.0,2.0\n0,0,30.00\n",
    "1E+00,0E+00,2E+00\n0,0,3.00E+01\n",
    "1,0;0;2,00\n0;0;30\n",
  ])("reads %j like a clean file", async (text) => {
    expect(await write(await read(text))).toBe("1,0,2\n0,0,30\n");
  });

  it.each([
    ["x,y\n1,2", /Line 1, column 1 holds "x"/],
    ["1;1.000\n1;2", /Line 1, column 2 holds "1.000"/],
    ["1,2\n1,2.5", /Line 2, column 2/],
    ["1,-2", /"-2"/],
    ["1,600000", /below 524287/],
    ["1,2,3\n1,2", /Line 2 has 2 cells and line 1 has 3/],
    [",,\n", /no numbers/],
    ["1,".repeat(70_000), /70000x1 cells/],
  ])("refuses a file that is ambiguous or too large (%#)", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  it("gives back any grid, small or large", async () => {
    const next = seededRandom(2);
    for (const side of [1, 2, 7, 33, 512]) {
      const row = () => Array.from({ length: side }, () => next(2) * next(5000)).join() + "\n";
      const text = Array.from({ length: 1 + next(side) }, row).join("");
      expect(await write(await read(text))).toBe(text);
    }
  });

  it("keeps Tiled's numbers, with tile 0 and all eight orientations", async () => {
    const flips = [0, 8, 4, 12, 10, 14, 2, 6].map((flags) => flags << 28), text = `-1,${flips}\n`;
    const map = TileMap.from(await read(text));
    expect(map.layers[0].tileAt(0, 0)).toBeNull();
    expect(flips.map((_, i) => map.layers[0].tileAt(i + 1, 0)?.data)).toEqual(
      flips.map((_, i) => i << 28),
    );
    expect(await write(await map.whole())).toBe(text);
  });

  it("writes a terrain without art as its value", async () => {
    const { map, ground } = await nocturneMap(2, 1);
    const properties = [{ name: "value", type: "number" as const, value: 7 }];
    ground.paint([{ x: 1, y: 0 }], map.records.terrains.add({ name: "Ladder", properties }));
    expect(await write(await map.whole())).toBe("0,7\n");
  });

  it("never crashes on a damaged file", async () => {
    expect((await readMutations(encodeText("1,2,3\n4,5,6\n"), readBytes)).refused).toBeGreaterThan(
      0,
    );
  });
});
