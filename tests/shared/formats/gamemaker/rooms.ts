// Reading and patching the room of a made-up project.
import { findLayout } from "../../../../shared/autotile/layouts.ts";
import type { Files } from "../../../../shared/formats/format.ts";
import gamemaker from "../../../../shared/formats/gamemaker/gamemaker.ts";
import { parseRoom } from "../../../../shared/formats/gamemaker/room.ts";
import { decodeTiles } from "../../../../shared/formats/gamemaker/tile-data.ts";
import { sourceOf } from "../../../../shared/formats/sources.ts";
import { decodeText } from "../../../../shared/formats/text.ts";
import { type WholeMap } from "../../../../shared/map/snapshot.ts";
import { TileMap } from "../../../../shared/map/tile-map.ts";
import { ROOM } from "./project.ts";

export const read = (files: Files) => gamemaker.read!(ROOM, sourceOf(files), {});
export const open = async (files: Files) => TileMap.from((await read(files)).maps[0]);

export async function patch(map: TileMap | WholeMap, files: Files) {
  const whole = map instanceof TileMap ? await map.whole() : map;
  const result = await gamemaker.write!(whole, ROOM, sourceOf(files));
  const bytes = result.files.get(ROOM)!, text = decodeText(bytes);
  const wordsOf = (layer: string) => {
    const { tiles } = parseRoom(text).layers.find(({ name }) => name === layer)!;
    return [...decodeTiles(tiles!, layer).words];
  };
  return { ...result, bytes, text, wordsOf, saved: new Map(files).set(ROOM, bytes) };
}

export const slots = (layout: string, length: number) =>
  findLayout(layout)!.frames.slice(0, length);
export const AUTO_47 = {
  name: "Walls",
  closed_edge: true,
  tiles: slots("gms47", 47).map((_, i) => i + 1),
};
export const AUTO_16 = {
  name: "Shore",
  closed_edge: false,
  tiles: slots("gms16", 16).map((_, i) => i + 1),
};
