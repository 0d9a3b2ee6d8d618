// Blitz `.MAP`: little-endian 32-bit frame numbers with no header. `Dim map(20,15)` and its loops
// include both ends, so a map is saved with a spare column and row.
import type { Format } from "../format.ts";

const blitz: Format = {
  read: async (...given) => (await import("./read.ts")).readBlitz(...given),
  write: async (...given) => (await import("./write.ts")).writeBlitz(...given),
};

export default blitz;
