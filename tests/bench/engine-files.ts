// GameMaker rooms are patched and LDtk is only read, so these start from the engines' own files.
import { encodeText } from "../../shared/formats/text.ts";
import { projectFiles, ROOM } from "../shared/formats/gamemaker/project.ts";
import { sheetPng } from "../support/export-samples.ts";
import { seededRandom } from "../support/random.ts";

/** A square map of random tiles in each: the format, the map's path and all its files. */
export async function engineFiles(side: number) {
  const next = seededRandom(side), words = Array.from({ length: side * side }, () => 1 + next(7));
  const room = await projectFiles({
    width: side,
    height: side,
    layers: [{ name: "Ground", words }],
  });
  const gridTiles = words.map((id, i) => ({
    px: [i % side * 16, Math.floor(i / side) * 16],
    src: [id * 16, 0],
    f: 0,
  }));
  const layer = {
    __identifier: "Ground",
    __type: "Tiles",
    __cWid: side,
    __cHei: side,
    __gridSize: 16,
    __tilesetDefUid: 1,
    gridTiles,
  };
  const world = JSON.stringify({
    defaultGridSize: 16,
    defs: {
      tilesets: [{
        uid: 1,
        identifier: "Rock",
        relPath: "rock.png",
        pxWid: 192,
        pxHei: 64,
        tileGridSize: 16,
      }],
    },
    levels: [{ identifier: "One", pxWid: side * 16, pxHei: side * 16, layerInstances: [layer] }],
  });
  const ldtk = new Map([["world.ldtk", encodeText(world)], [
    "rock.png",
    await sheetPng(0, 48, 16),
  ]]);
  return [["yy", ROOM, room], ["ldtk", "world.ldtk", ldtk]] as const;
}
