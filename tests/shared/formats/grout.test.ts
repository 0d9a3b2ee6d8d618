import { describe, expect, it } from "vitest";
import { exportMap, readMaps } from "../../../shared/formats/formats.ts";
import { decodeGrout } from "../../../shared/formats/grout/decode.ts";
import { encodeGrout } from "../../../shared/formats/grout/encode.ts";
import { sourceOf } from "../../../shared/formats/sources.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { crc32 } from "../../../shared/picture/png/crc32.ts";
import { sampleMaps } from "../../../shared/starter/starter.ts";
import { readGrout } from "../../../static/loaders/grout.ts";
import { fullMap, plain, randomMap, sheetMap } from "../../support/export-samples.ts";
import { isRefused } from "../../support/mutations.ts";
import { seededRandom } from "../../support/random.ts";

const bytesOf = async (map: TileMap) => (await map.export("a.grout")).get("a.grout")!;
const read = (bytes: Uint8Array) => readMaps("a.grout", sourceOf(new Map([["a.grout", bytes]])));

function withChecksum(bytes: Uint8Array) {
  const view = new DataView(bytes.buffer);
  view.setUint32(12, bytes.length, true);
  view.setUint32(16, crc32(bytes.subarray(20)), true);
  return bytes;
}

describe(".grout", () => {
  it("gives back the same map and the same bytes", async () => {
    const maps = [(await fullMap()).map, ...sampleMaps().map(TileMap.from)];
    for (let seed = 0; seed < 10; seed++) maps.push((await randomMap(seed)).map);
    for (const map of maps) {
      const whole = await map.whole(), bytes = await bytesOf(map), back = decodeGrout(bytes);
      expect(plain(back.snapshot)).toEqual(plain(whole.snapshot));
      expect(back.images).toEqual(whole.images);
      expect(crc32(await bytesOf(TileMap.from(back)))).toBe(crc32(bytes));
    }
  });

  it("keeps cells outside the bounds, and a chunk of all different tiles", async () => {
    const { map, ground, tileset } = await sheetMap(32, 32);
    for (let i = 0; i < 1024; i++) ground.paint([{ x: i % 32, y: i >> 5 }], { tileset, data: i });
    map.updateSettings({ bounds: { x: 0, y: 0, width: 1, height: 1 } });
    expect(plain(decodeGrout(await bytesOf(map)).snapshot).cells).toEqual(
      plain(map.snapshot()).cells,
    );
  });

  it("does not depend on how the map came to be", async () => {
    const { map, ground, tileset, rock } = await fullMap(), before = await bytesOf(map);
    ground.paint([{ x: 0, y: 0 }, { x: 6, y: 3 }], { tileset, data: 3 });
    ground.paint([{ x: 6, y: 3 }], null);
    ground.paint([{ x: 0, y: 0 }], rock);
    expect(await bytesOf(map)).toEqual(before);
  });

  it("still saves a map that is too spread out for tilemaps", async () => {
    const { map, ground, rock } = await sheetMap();
    map.updateSettings({ bounds: null });
    ground.paint([{ x: -400_000, y: 0 }, { x: 400_000, y: 400_000 }], rock);
    const { files, notes } = await exportMap(await map.whole(), "a.grout");
    expect(notes.join()).toContain("no tilemaps");
    expect(plain(decodeGrout(files.get("a.grout")!).snapshot).cells).toHaveLength(2);
  });

  it("reads the frozen file of version 1", async () => {
    const bytes = await Deno.readFile("tests/fixtures/grout/version-1.grout");
    const map = TileMap.from(decodeGrout(bytes)), [ground, things] = map.layers;
    expect(ground.terrainAt(3, 1)?.name).toBe("Rock");
    expect(ground.tileAt(7, 5)?.data).toBe(0x5000002f);
    expect(ground.wordAt(5, 0)).toBe(2 ** 19);
    expect(things.objects.map(({ type }) => type)).toEqual(["Door", "Key"]);
    const game = (file: Uint8Array) => ({ ...readGrout(file), images: [] });
    expect(game(await bytesOf(map))).toEqual(game(bytes));
  });

  it("skips a section that it does not know", async () => {
    const bytes = await bytesOf((await fullMap()).map);
    const longer = withChecksum(new Uint8Array([...bytes, 78, 69, 87, 83, 4, 0, 0, 0, 1, 2, 3, 4]));
    expect(plain(decodeGrout(longer).snapshot)).toEqual(plain(decodeGrout(bytes).snapshot));
  });

  it.each<[string, (bytes: Uint8Array) => Uint8Array]>([
    ["The file is empty", () => new Uint8Array()],
    ["not a Grout map", () => new TextEncoder().encode("<map></map>")],
    ["cut short within its header", (bytes) => bytes.slice(0, 10)],
    ["cut short, at 100 of", (bytes) => bytes.slice(0, 100)],
    ["and should have", (bytes) => new Uint8Array([...bytes, 10])],
    ["checksum", (bytes) => bytes.with(200, bytes[200] ^ 1)],
    ["line ends were changed", (bytes) => bytes.filter((byte) => byte !== 13)],
    ["version 2 of the format", (bytes) => bytes.with(8, 2)],
    ["no EDIT section", (bytes) => withChecksum(bytes.slice(0, 20))],
    ["ends too soon", (bytes) => withChecksum(bytes.slice(0, -4))],
  ])("says: %s", async (message, damage) => {
    const bytes = damage(await bytesOf((await fullMap()).map));
    await expect(read(bytes)).rejects.toThrow(new RegExp(`^a.grout: .*${message}`));
  });

  it("refuses clearly what is damaged behind a right checksum", async () => {
    const bytes = encodeGrout({ snapshot: (await fullMap()).map.snapshot(), images: new Map() });
    const next = seededRandom(1), runs = Number(Deno.env.get("GROUT_RUNS") ?? 500);
    let refused = 0;
    for (let run = 0; run < runs; run++) {
      const mutated = bytes.with(20 + next(bytes.length - 20), next(256));
      if (await isRefused(read(withChecksum(mutated)))) refused++;
    }
    expect(refused).toBeGreaterThan(runs / 4);
  });
});
