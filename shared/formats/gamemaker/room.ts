// A room's file, with its layers in drawing order.
import { GroutError } from "../../error.ts";
import { LIMITS } from "../../limits.ts";
import { checked } from "../../map/records/record.ts";
import { checkGridSize } from "../number-grids/read.ts";
import { parseResource } from "./project.ts";
import * as schemas from "./schemas.ts";
import type { Reference, RoomLayer } from "./schemas.ts";

/** Half of what another file may hold, as a room's layers are all unpacked at once. */
const MAX_CELLS = LIMITS.fileCells / 2;

export interface PlacedLayer extends RoomLayer {
  /** The folders that hold it, outermost first. */
  folders: RoomLayer[];
}

export interface Room {
  name: string;
  /** In pixels. */
  width: number;
  height: number;
  parent: Reference | null;
  /** Bottom first. A folder is listed only if it is empty. */
  layers: PlacedLayer[];
}

export function isFolder({ resourceType }: RoomLayer): boolean {
  return resourceType === "GMRLayer";
}

export function parseRoom(text: string): Room {
  const json = parseResource(text);
  const { resourceType } = checked(schemas.resource, json, "the room");
  if (resourceType !== "" && resourceType !== "GMRoom") {
    throw new GroutError(
      `It is a ${resourceType.slice(0, 40)}, not a room. Rooms lie at rooms/NAME/NAME.yy.`,
    );
  }
  const { name, roomSettings, parentRoom, layers } = checked(schemas.room, json, "the room");
  const placed: PlacedLayer[] = [];
  let count = 0;
  const walk = (list: unknown[], folders: RoomLayer[]) => {
    for (const fields of list) {
      if (++count > LIMITS.layers) {
        throw new GroutError(`A map holds at most ${LIMITS.layers} layers.`);
      }
      const layer = checked(schemas.layer, fields, `layer ${count} of the room`);
      if (!isFolder(layer) || layer.layers.length === 0) placed.push({ ...layer, folders });
      walk(layer.layers, isFolder(layer) ? [...folders, layer] : folders);
    }
  };
  walk(layers, []);
  let cells = 0;
  for (const { name, tiles } of placed) {
    if (!tiles) continue;
    checkGridSize(tiles.SerialiseWidth, tiles.SerialiseHeight, name);
    cells += tiles.SerialiseWidth * tiles.SerialiseHeight;
  }
  if (cells > MAX_CELLS) {
    throw new GroutError(
      `Its layers have ${cells} cells in all, and at most ${MAX_CELLS} are read.`,
    );
  }
  return {
    name,
    width: roomSettings.Width,
    height: roomSettings.Height,
    parent: parentRoom,
    layers: placed.reverse().sort((a, b) => b.depth - a.depth),
  };
}
