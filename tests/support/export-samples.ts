// Maps to export, and a way to compare what comes back.
import { forEachCell } from "../../shared/map/cells/plane.ts";
import type { Snapshot } from "../../shared/map/snapshot.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { seededRandom } from "./random.ts";
import { cellsOf } from "./text-map.ts";

export const SOLID_BIT = 2 ** 19;

/** 12x4 tiles of 4x4 pixels. Each pixel differs, so a wrong or a turned tile shows. */
export function sheetPng(blue = 0, columns = 12, rows = 4) {
  const pixels = blankPixels(columns * 4, rows * 4);
  for (let at = 0; at < pixels.width * pixels.height; at++) {
    pixels.data.set([at % pixels.width * 4, Math.floor(at / pixels.width) * 4, blue, 255], at * 4);
  }
  return encodePng(pixels);
}

/** One empty tile layer, and a `nocturne47` terrain, whose frame 0 is a real tile. */
export async function sheetMap(width = 8, height = 6, name = "Cave") {
  const map = new TileMap();
  map.updateSettings({ name, tileWidth: 4, tileHeight: 4, bounds: { x: 0, y: 0, width, height } });
  const ground = map.addLayer({ name: "Ground" });
  const options = { name: "Sheet", tileWidth: 4, tileHeight: 4, path: "sheet.png" };
  const tileset = await map.addTileset(await sheetPng(), options);
  const rock = map.addTerrain({ name: "Rock", tileset, layout: "nocturne47" });
  return { map, ground, tileset, rock };
}

/** Something of everything that a game reads. */
export async function fullMap() {
  const made = await sheetMap(), { map, ground, tileset, rock } = made;
  map.updateSettings({ bitNames: [{ bit: 19, name: "solid", colour: "#ff0000" }] });
  map.updateTerrain(rock, { solid: true });
  map.records.tilesets.update(tileset.id, {
    tiles: [{
      id: 47,
      type: "Lava",
      animation: [{ tile: 47, duration: 100 }, { tile: 0, duration: 250 }],
      collision: [{
        shape: "polygon",
        x: 1,
        points: [{ x: 0, y: 0 }, { x: 3, y: 1 }, { x: 0, y: 4 }],
      }],
      properties: [{ name: "damage", type: "number", value: 2.5 }],
    }],
  });
  ground.paint(cellsOf("#...\n#..#"), rock);
  ground.paint([{ x: 7, y: 5 }], { tileset, data: 0x50000000 | 47 });
  ground.paintBits([{ x: 5, y: 0 }], SOLID_BIT, true);
  const things = map.addLayer({ name: "Things", kind: "object" });
  const door = things.addObject({ name: "Porte é", type: "Door", x: 8, y: 4.5 });
  things.addObject({
    type: "Key",
    x: 12,
    y: 16,
    properties: [
      { name: "opens", type: "object", value: door.id },
      { name: "shiny", type: "boolean", value: true },
      { name: "label", type: "text", value: "gold" },
    ],
  });
  return { ...made, things };
}

export async function randomMap(seed: number, orientations = 8) {
  const next = seededRandom(seed), width = 1 + next(70), height = 1 + next(40);
  const made = await sheetMap(width, height), { map, ground, tileset, rock } = made;
  map.updateSettings({ bounds: { x: next(80) - 40, y: next(80) - 40, width, height } });
  const { x, y } = map.settings.bounds!;
  for (let stroke = 0; stroke < 30; stroke++) {
    const cells = Array.from(
      { length: next(60) },
      () => ({ x: x + next(width), y: y + next(height) }),
    );
    const tile = { tileset, data: next(48) | next(orientations) << 28 };
    ground.paint(cells, [rock, rock, tile, tile, null][next(5)]);
  }
  return made;
}

/** A snapshot as data that `toEqual` can compare, whatever the order of its palettes. */
export function plain(snapshot: Snapshot) {
  const cells: string[] = [];
  for (const [layer, planes] of snapshot.cells) {
    for (const [name, plane] of Object.entries(planes)) {
      forEachCell(plane, (x, y, { source, data, flags }) => {
        if (source || data) cells.push([layer, name, x, y, source, data, flags].join());
      });
    }
  }
  return { ...snapshot, cells };
}
