import { inflateSync } from "node:zlib";
import { zlibSync } from "fflate";
import { describe, expect, test } from "vitest";
import { GroutError } from "../../../shared/error.ts";
import { decodePng, encodePng, pngSize } from "../../../shared/picture/png.ts";
import { chunksOf, SIGNATURE, writeChunk } from "../../../shared/picture/png/chunks.ts";
import { seededRandom } from "../../support/random.ts";

const be = (n) => [n >>> 24, n >>> 16 & 255, n >>> 8 & 255, n & 255];

function png({ width, height, depth = 8, type = 6, interlace = 0 }, rows, more = {}) {
  const chunks = {
    IHDR: [...be(width), ...be(height), depth, type, 0, 0, interlace],
    ...more,
    IDAT: zlibSync(Uint8Array.from(rows)),
    IEND: [],
  };
  const parts = Object.entries(chunks).flatMap(([type, data]) => [...writeChunk(type, data)]);
  return Uint8Array.from([...SIGNATURE, ...parts]);
}

const read = async (bytes) => [...(await decodePng(bytes)).data];
const grey = (...values) => values.flatMap((value) => [value, value, value, 255]);

function noise(width, height, colours) {
  const next = seededRandom(width + colours);
  const words = Uint32Array.from({ length: width * height }, () => next(colours) * 0x9e3779b1);
  return { width, height, data: new Uint8Array(words.buffer) };
}

describe("reading", () => {
  test("grey of every depth", async () => {
    const row = { width: 2, height: 1, type: 0 };
    expect(await read(png({ ...row, depth: 1 }, [0, 0b10000000]))).toEqual(grey(255, 0));
    expect(await read(png({ ...row, depth: 2 }, [0, 0b01100000]))).toEqual(grey(85, 170));
    expect(await read(png({ ...row, depth: 4 }, [0, 0x1e]))).toEqual(grey(17, 238));
    expect(await read(png({ ...row, depth: 16 }, [0, 7, 7, 255, 255]))).toEqual(grey(7, 255));
  });

  test("a palette with fewer alphas than colours", async () => {
    const more = { PLTE: [1, 2, 3, 4, 5, 6], tRNS: [9] };
    expect(await read(png({ width: 2, height: 1, type: 3, depth: 1 }, [0, 64], more)))
      .toEqual([1, 2, 3, 9, 4, 5, 6, 255]);
  });

  test("a transparent colour, and no gamma", async () => {
    const more = { gAMA: be(100_000), tRNS: [0, 1, 0, 2, 0, 3] };
    expect(await read(png({ width: 2, height: 1, type: 2 }, [0, 1, 2, 3, 1, 2, 4], more)))
      .toEqual([1, 2, 3, 0, 1, 2, 4, 255]);
  });

  test("each filter", async () => {
    const rows = [1, 10, 5, 2, 1, 1, 3, 1, 1, 4, 1, 1];
    expect(await read(png({ width: 2, height: 4, type: 0 }, rows)))
      .toEqual(grey(10, 15, 11, 16, 6, 12, 7, 13));
  });

  test("only the top rows", async () => {
    const pixels = noise(3, 9, 50), top = await decodePng(await encodePng(pixels), 2);
    expect(top).toEqual({ width: 3, height: 2, data: pixels.data.slice(0, 24) });
  });

  test("interlaced", async () => {
    const passes = [0, 1, 0, 3, 0, 7, 9, 0, 2, 0, 8, 0, 4, 5, 6];
    expect(await read(png({ width: 3, height: 3, type: 0, interlace: 1 }, passes)))
      .toEqual(grey(1, 2, 3, 4, 5, 6, 7, 8, 9));
  });
});

describe("refusing", () => {
  test("names the cause", async () => {
    const good = await encodePng(noise(9, 9, 50));
    await expect(decodePng(new TextEncoder().encode("GIF89a"))).rejects.toThrow("not a PNG");
    await expect(decodePng(good.slice(0, -20))).rejects.toThrow("cut short");
    await expect(decodePng(png({ width: 1, height: 2 }, [0, 1, 2, 3, 4]))).rejects
      .toThrow("pixels are missing");
    await expect(decodePng(png({ width: 9000, height: 9000 }, [0]))).rejects.toThrow("too short");
    expect(() => pngSize(png({ width: 70_000, height: 70_000 }, [0]))).toThrow("70000x70000");
  });

  test("any changed byte gives a message or the same picture", async () => {
    const pixels = noise(5, 4, 9), good = await encodePng(pixels);
    for (let at = 0; at < good.length; at++) {
      const result = await decodePng(good.with(at, good[at] ^ 0x24)).catch((error) => error);
      if (!(result instanceof GroutError)) expect(result).toEqual(pixels);
    }
  });

  test("data beyond the last row is not kept", async () => {
    expect(await read(png({ width: 1, height: 1 }, new Uint8Array(20e6)))).toEqual([0, 0, 0, 0]);
  });
});

/** By zlib, which checks the checksum and that each code is complete. */
function inflated(file) {
  const chunks = [...chunksOf(file)].filter(({ type }) => type === "IDAT");
  return inflateSync(Buffer.concat(chunks.map(({ data }) => data)));
}

describe("writing", () => {
  const cases = [
    [1, 1, 1],
    [1, 20_000, 900],
    [5, 9000, 4],
    [8193, 5, 2],
    [37, 11, 3],
    [64, 64, 256],
    [64, 64, 257],
    [700, 500, 1e6],
    [999, 999, 2],
    [1, 300, 1],
    [65, 9, 1],
    [194, 9, 1],
  ];
  test.each(cases)("%ix%i in %i colours reads back the same", async (width, height, colours) => {
    const pixels = noise(width, height, colours), file = await encodePng(pixels);
    expect(pngSize(file)).toEqual({ width, height });
    expect(Buffer.compare((await decodePng(file)).data, pixels.data)).toBe(0);
    expect(Buffer.compare(await encodePng(pixels), file)).toBe(0);
    expect(inflated(file)).toHaveLength((width * 4 + 1) * height);
  });

  test("plain white, which strains the checksum, packs small", async () => {
    const data = new Uint8Array(1_440_000).fill(255);
    const file = await encodePng({ width: 9000, height: 40, data });
    expect(inflated(file)).toHaveLength(data.length + 40);
    expect(Buffer.compare((await decodePng(file)).data, data)).toBe(0);
    expect(file.length).toBeLessThan(2500);
  });
});
