import { dequal } from "dequal";
import type { WholeMap } from "../../map/snapshot.ts";
import type { FileSource, WriteResult } from "../format.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import { writeGrids } from "../number-grids/write.ts";
import { Output } from "../output.ts";

export function writeBlitz(
  map: WholeMap,
  path: string,
  existing: FileSource,
): Promise<WriteResult> {
  const { bounds, extra } = map.snapshot.settings;
  const holdsSpares = dequal(extra.blitz, { sizeWithSpares: [bounds?.width, bounds?.height] });
  const encode = (grid: NumberGrid) => encodeGrid(grid, holdsSpares ? 0 : 1);
  return writeGrids(new Output(map, path, existing), { encode });
}

function encodeGrid({ width, height, words }: NumberGrid, spares: number): Uint8Array {
  const stride = width + spares,
    view = new DataView(new ArrayBuffer(stride * (height + spares) * 4));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      view.setUint32((y * stride + x) * 4, words[y * width + x], true);
    }
  }
  return new Uint8Array(view.buffer);
}
