// Tests draw their maps as text.
import { cellOf, resolveArea } from "../../shared/autotile/resolve.ts";
import { TileMap } from "../../shared/map/tile-map.ts";

/** The cells of a drawing that hold a character. */
export function cellsOf(drawing: string, character = "#") {
  return drawing.trim().split("\n").flatMap((row, y) =>
    [...row.trim()].flatMap((found, x) => found === character ? [{ x, y }] : [])
  );
}

/** A drawing without its indentation, to compare with `draw`'s. */
export function picture(drawing: string) {
  return drawing.trim().split("\n").map((row) => row.trim()).join("\n");
}

/** A layer's terrains as text: each is the first character of its name, and none is a dot. */
export function draw(map: TileMap, layer = map.layers[0]) {
  const { x, y, width, height } = map.settings.bounds!;
  const cell = (column: number, row: number) =>
    layer.terrainAt(x + column, y + row)?.name[0] ?? ".";
  return Array.from(
    { length: height },
    (_, row) => Array.from({ length: width }, (_, column) => cell(column, row)).join(""),
  ).join("\n");
}

/** A map with one tile layer, a 12x4 tileset with no real image, and terrains named # and ~. */
export function plainMap(width = 8, height = 8) {
  const map = new TileMap();
  return map.history.without(() => {
    map.updateSettings({ name: "Test", bounds: { x: 0, y: 0, width, height } });
    const ground = map.addLayer({ name: "Ground" });
    const tileset = map.records.tilesets.add({
      name: "Sheet",
      image: { width: 192, height: 64 },
      grids: [{ columns: 12, rows: 4 }],
    });
    const rock = map.addTerrain({ name: "#", tileset, layout: "nocturne47" });
    const water = map.addTerrain({ name: "~", tileset, layout: "nocturne47" });
    return { map, ground, tileset, rock, water };
  });
}

/** The word that one cell of a layer shows. */
export function shownWord(map, layer, x: number, y: number) {
  return cellOf(resolveArea(map, layer, { x, y, width: 1, height: 1 }), x, y).word;
}
