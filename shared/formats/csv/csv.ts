// CSV: a line a row and a number a cell. 0 is empty, as in every tilemap, unless the file has
// Tiled's numbers: there -1 is empty, 0 is the first tile and the top bits are flips.
import type { Format } from "../format.ts";

const csv: Format = {
  read: async (path, source) => (await import("./read.ts")).readCsv(path, source),
  write: async (...given) => (await import("./write.ts")).writeCsv(...given),
};

export default csv;
