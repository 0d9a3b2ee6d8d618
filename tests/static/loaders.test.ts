import { describe, expect, it, onTestFinished } from "vitest";
import { decodePng } from "../../shared/picture/png.ts";
import { crc32 } from "../../shared/picture/png/crc32.ts";
import { readGrout, wordAtPixel } from "../../static/loaders/grout.ts";
import { fullMap, randomMap, SOLID_BIT } from "../support/export-samples.ts";
import { findProgram, lacks } from "../support/programs.ts";
import { seededRandom } from "../support/random.ts";
import { picture } from "../support/text-map.ts";

const sample = async () => (await (await fullMap()).map.export("a.grout")).get("a.grout")!;
const codeIn = async (page: string, language: string) =>
  (await Deno.readTextFile(page)).split("```" + language + "\n")[1].split("```")[0];

describe("the TypeScript loader", () => {
  it("reads tilemaps, solid cells, tiles and objects", async () => {
    const map = readGrout(await sample()), [tilemap] = map.tilemaps, [tileset] = map.tilesets;
    expect(map).toMatchObject({ name: "Cave", width: 8, height: 6, bits: { solid: SOLID_BIT } });
    expect([0, 5, 8, 11, 47].map((cell) => tilemap.words[cell]))
      .toEqual([3, SOLID_BIT, 1, 45, 0x50000030]);
    expect([wordAtPixel(map.solids[0], 13, 5), wordAtPixel(map.solids[0], 17, 5)]).toEqual([1, 0]);
    expect(tileset.tiles.get(1)?.solid).toBe(true);
    expect(tileset.tiles.get(48)).toMatchObject({
      type: "Lava",
      solid: false,
      animation: [{ number: 48, milliseconds: 100 }, { number: 1, milliseconds: 250 }],
      collision: [{ shape: "polygon", x: 1, points: [{ x: 0 }, { x: 3 }, { y: 4 }] }],
      properties: { damage: 2.5 },
    });
    expect(await decodePng(map.images[tileset.image])).toMatchObject({ width: 48, height: 20 });
    expect(map.objects).toMatchObject([
      { name: "Porte é", number: 1, screenX: 8, y: 4.5, layer: { name: "Things" } },
      { type: "Key", properties: { opens: 1, shiny: true, label: "gold" } },
    ]);
  });

  it("refuses a damaged file", async () => {
    const bytes = await sample();
    expect(() => readGrout(bytes.with(99, bytes[99] ^ 1))).toThrow("damaged");
  });

  it("agrees with the reader in the specification", async () => {
    const reader = new Function(`return ${await codeIn("docs/grout-format.md", "js")}`)();
    const bytes = (await (await randomMap(3)).map.export("a.grout")).get("a.grout")!;
    expect(reader(bytes.buffer)[0].words).toEqual(readGrout(bytes).tilemaps[0].words);
  });
});

describe.skipIf(lacks("cc"))("the C loader", () => {
  async function compile(source: string) {
    const folder = await Deno.makeTempDir(), program = `${folder}/program`;
    onTestFinished(() => Deno.remove(folder, { recursive: true }));
    await Deno.writeTextFile(`${program}.c`, source);
    const flags = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-Istatic/loaders"];
    const args = [...flags, `${program}.c`, "-o", program];
    const { stderr } = await new Deno.Command(findProgram("cc")!, { args }).output();
    expect(new TextDecoder().decode(stderr)).toBe("");
    return async (bytes: Uint8Array) => {
      await Deno.writeFile(`${folder}/cave.grout`, bytes);
      const { stdout, signal } = await new Deno.Command(program, { cwd: folder }).output();
      expect(signal).toBeNull();
      return new TextDecoder().decode(stdout).trim();
    };
  }

  it("runs the program in the docs, and survives damage behind a right checksum", async () => {
    const run = await compile(await codeIn("docs/engines/c.md", "c")), bytes = await sample();
    expect(await run(bytes)).toBe(picture(`
      #.......
      #..#....
      ........
      ........
      ........
      .......#`));
    expect(await run(bytes.slice(0, -4))).toContain("damaged");
    const next = seededRandom(1);
    for (let i = 0; i < 60; i++) {
      const mutated = bytes.with(20 + next(1800), next(256));
      new DataView(mutated.buffer).setUint32(16, crc32(mutated.subarray(20)), true);
      await run(mutated);
    }
  });

  it("reads words, tiles and objects", async () => {
    const program = (await codeIn("docs/engines/c.md", "c")).replace(
      /for \(uint32_t i[^]*(?=grout_free)/,
      `const GroutTile *lava = &map.tilesets[0].tiles[47];
      printf("%x %u %s %u %g %s %s %g %s %.3s", grout_word(map.tilemaps, 7, 5),
        grout_word(map.solids, 3, 1), lava->type, lava->frames[1].milliseconds,
        lava->collision[0].points[1].x, map.bits[0].name, map.objects[0].name,
        map.objects[0].screen_y, grout_property(map.objects[1].properties, "label"),
        (const char *)map.images[map.tilesets[0].image].png + 1);\n`,
    );
    expect(await (await compile(program))(await sample()))
      .toBe("50000030 1 Lava 250 3 solid Porte é 4.5 gold PNG");
  });
});
