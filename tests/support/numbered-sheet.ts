// Sheets whose tiles can be told apart by colour, for tests that follow a tile into a game.
import { TileMap } from "../../shared/map/tile-map.ts";
import { blankPixels, type Pixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";

export const SIDE = 4;

/** Frame n has red n + 1. */
export function numberedSheet(columns: number, rows: number, { blankFirst = false } = {}) {
  const pixels = blankPixels(columns * SIDE, rows * SIDE);
  for (let at = 0; at < pixels.width * pixels.height; at++) {
    const column = Math.floor(at % pixels.width / SIDE), row = Math.floor(at / pixels.width / SIDE);
    const frame = row * columns + column;
    if (frame > 0 || !blankFirst) pixels.data.set([frame + 1, at % SIDE * 60, 0, 255], at * 4);
  }
  return encodePng(pixels);
}

/** Which frame of the numbered sheet a game finds at a number of this sheet; -1 if it is blank. */
export function frameAt({ width, data }: Pixels, number: number) {
  const columns = width / SIDE;
  return data[(Math.floor(number / columns) * SIDE * width + number % columns * SIDE) * 4] - 1;
}

/** A layer named Ground, and a `nocturne47` terrain whose frame 0 is a real tile. */
export async function nocturneMap(width: number, height: number) {
  const map = new TileMap(), size = { tileWidth: SIDE, tileHeight: SIDE };
  map.updateSettings({ name: "Cave", ...size, bounds: { x: 0, y: 0, width, height } });
  const ground = map.addLayer({ name: "Ground" });
  const tileset = await map.addTileset(await numberedSheet(12, 4), { name: "Rock", ...size });
  const rock = map.addTerrain({ name: "Rock", tileset, layout: "nocturne47" });
  return { map, ground, tileset, rock };
}
