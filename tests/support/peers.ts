// Maps that exchange updates by hand, so that a test decides what each has seen.
import * as Y from "yjs";
import { forEachCell } from "../../shared/map/cells/plane.ts";
import { TileMap } from "../../shared/map/tile-map.ts";

export function send(from: TileMap, to: TileMap) {
  Y.applyUpdate(to.doc, Y.encodeStateAsUpdate(from.doc, Y.encodeStateVector(to.doc)));
}

export function syncAll(...maps: TileMap[]) {
  for (const map of maps.slice(1)) send(map, maps[0]);
  for (const map of maps.slice(1)) send(maps[0], map);
}

/** Someone who joins now. */
export function joiner(map: TileMap) {
  const copy = new TileMap();
  send(map, copy);
  return copy;
}

/** All that a map means, in a form that compares by value. */
export function meaning(map: TileMap) {
  const { cells, ...records } = map.snapshot();
  const listed: string[] = [];
  for (const [layer, planes] of cells) {
    for (const [name, plane] of Object.entries(planes)) {
      forEachCell(plane, (x, y, { source, data, flags }) => {
        listed.push(`${layer} ${name} ${x},${y} = ${source} ${data} ${flags}`);
      });
    }
  }
  return { ...records, cells: listed };
}
