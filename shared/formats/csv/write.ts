import { dequal } from "dequal";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { WholeMap } from "../../map/snapshot.ts";
import type { FileSource, WriteResult } from "../format.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import { writeGrids } from "../number-grids/write.ts";
import { Output } from "../output.ts";
import { placeInSheet } from "../sheets.ts";
import { gameNumber, type Tilemap } from "../tilemaps.ts";
import { NO_TILE, numberOf, TILED_NUMBERS } from "./tiled-numbers.ts";

export function writeCsv(map: WholeMap, path: string, existing: FileSource): Promise<WriteResult> {
  const isTiled = dequal(map.snapshot.settings.extra.csv, TILED_NUMBERS.csv);
  return writeGrids(new Output(map, path, existing), {
    encode: (grid, tilemap) => lines(grid, isTiled && tilemap ? tiledNumbers(tilemap) : grid.words),
    keepsOrientation: isTiled,
    countsArtistsSheet: isTiled,
  });
}

function lines({ width, height }: NumberGrid, numbers: Int32Array | Uint32Array): string {
  const line = (y: number) => `${numbers.subarray(y * width, (y + 1) * width).join(",")}\n`;
  return Array.from({ length: height }, (_, y) => line(y)).join("");
}

function tiledNumbers({ tileset, words }: Tilemap): Int32Array {
  const numbers = new Int32Array(words.length).fill(NO_TILE);
  for (let i = 0; tileset && i < words.length; i++) {
    const number = words[i] & INDEX_BITS;
    if (number === 0) continue;
    const id = number - gameNumber(tileset, 0);
    numbers[i] = numberOf(words[i], placeInSheet(tileset, id));
  }
  return numbers;
}
