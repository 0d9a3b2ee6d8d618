import { GroutError } from "../../error.ts";
import type { Tileset } from "../../map/records/schemas.ts";
import { imageRefs } from "../../map/snapshot.ts";
import type { Format } from "../format.ts";
import { Input } from "../input.ts";
import { originOf } from "../origin.ts";
import { Output } from "../output.ts";
import { type GameSheet, gameSheet, sheetLayout } from "../sheets.ts";
import { decodeGrout } from "./decode.ts";
import { encodeGrout } from "./encode.ts";
import { GameSections } from "./game-sections.ts";

const grout: Format = {
  async read(path, source) {
    const input = new Input(path, source), map = decodeGrout(await input.bytes());
    for (const { hash, path } of imageRefs(map.snapshot)) {
      if (!map.images.has(hash ?? "")) input.noteMissingImage(path);
    }
    return { ...input.result(), maps: [map] };
  },

  // This file may be the only copy of someone's work, so it is written whatever a game must go without.
  async write(map, path, existing) {
    const output = new Output(map, path, existing), sheets: GameSheet[] = [];
    try {
      originOf(map.snapshot);
    } catch (error) {
      if (!(error instanceof GroutError)) throw error;
      output.note(`Grout can open this file, but it has no tilemaps for a game. ${error.message}`);
      return output.result(encodeGrout(map));
    }
    for (const tileset of map.snapshot.tilesets) sheets.push(await sheetOrNote(output, tileset));
    return output.result(
      encodeGrout(map, (out, addImage) => new GameSections(output, out, addImage).write(sheets)),
    );
  },
};
export default grout;

async function sheetOrNote(output: Output, tileset: Tileset): Promise<GameSheet> {
  try {
    return await gameSheet(tileset, output.map.images);
  } catch (error) {
    if (!(error instanceof GroutError)) throw error;
    output.note(`Games get no sheet for "${tileset.name}". ${error.message}`);
    return { ...sheetLayout(tileset), png: null, path: "" };
  }
}
