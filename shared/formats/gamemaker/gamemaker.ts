// GameMaker rooms, `rooms/R/R.yy`, from 2.2 on. The IDE is strict about its files, and they change
// with each release, so a room is never written afresh: an export patches the tiles of one.
import type { Format } from "../format.ts";

const gamemaker: Format = {
  read: async (path, source) => (await import("./read.ts")).readRoom(path, source),
  write: async (...given) => (await import("./write.ts")).patchRoom(...given),
};

export default gamemaker;
