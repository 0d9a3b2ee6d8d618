// Tile layers as TileMapLayer nodes.
import { GroutError } from "../../error.ts";
import type { Layer } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import { cellSize } from "../../map/snapshot.ts";
import { orientationOf } from "../../picture/orientation.ts";
import type { TextBuffer } from "../text-buffer.ts";
import { exportArea, type Tilemap, tilemapsOf } from "../tilemaps.ts";
import { Atlases } from "./atlases.ts";
import { gridOf } from "./grid.ts";
import { type Lines, Place, type Scene } from "./scene.ts";
import { TileSet } from "./tile-set.ts";

/** A cell's x and y are saved as 16-bit signed numbers. */
const MAX_SIDE = 0x7fff;
const CELL_BYTES = 12;
const NUMBER_BITS = 0x0fffffff;

export class TileLayers {
  /** By cell size, as a TileSet has one. */
  #tileSets = new Map<string, TileSet>();

  private constructor(readonly scene: Scene, readonly atlases: Atlases) {}

  static async of(scene: Scene): Promise<TileLayers> {
    const atlases = new Atlases(scene);
    for (const tileset of scene.map.tilesets) await atlases.add(tileset);
    return new TileLayers(scene, atlases);
  }

  /** Each corner terrain is a node of its own after the layer's, half a cell off. */
  add(layer: Layer, lines: (shift: Point) => Lines): void {
    const { scene, atlases } = this, { map } = scene, area = exportArea(map, layer);
    if (Math.max(area.width, area.height) > MAX_SIDE) {
      throw new GroutError(`A Godot layer is at most ${MAX_SIDE} cells along a side.`);
    }
    const { width, height } = cellSize(map, layer), id = `TileSet_${width}x${height}`;
    const tileSet = this.#tileSets.get(id) ?? new TileSet(atlases, gridOf(map, layer), id);
    this.#tileSets.set(id, tileSet);
    const own = scene.placeOf(layer), { shift } = tileSet.grid;
    for (const tilemap of tilemapsOf(map, layer, { mixed: true, number: atlases.number })) {
      if (tilemap.turns) {
        scene.output.note("Godot cannot turn a tile by 60°, so such turns are left out.");
      }
      const rows = cellRows(tilemap, tileSet);
      scene.node(tilemap.terrain ? new Place(tilemap.name, own.parent) : own, "TileMapLayer", {
        ...lines({ x: shift.x + tilemap.shiftX, y: shift.y + tilemap.shiftY }),
        y_sort_enabled: map.settings.orientation !== "orthogonal" && "true",
        tile_map_data: rows.length > 0 && ((out) => writeRows(rows, out)),
        tile_set: `SubResource("${id}")`,
      });
    }
  }

  finish(): void {
    for (const tileSet of this.#tileSets.values()) tileSet.finish();
  }
}

/** Each filled cell is its x, y, source, column, row and alternative, in 16 bits each. */
function cellRows({ words, width, height }: Tilemap, tileSet: TileSet): Uint8Array[] {
  const rows: Uint8Array[] = [], row = new DataView(new ArrayBuffer(width * CELL_BYTES));
  const known = new Map<number, number[]>();
  for (let y = 0; y < height; y++) {
    let end = 0;
    for (let x = 0; x < width; x++) {
      const word = words[y * width + x];
      if (word === 0) continue;
      let fields = known.get(word);
      if (!fields) {
        const tile = tileSet.atlases.tiles[(word & NUMBER_BITS) - 1];
        const alternative = tileSet.alternative(tile, orientationOf(word));
        known.set(word, fields = [tile.source, tile.column, tile.row, alternative]);
      }
      row.setInt16(end, x, true);
      row.setInt16(end + 2, y, true);
      for (let i = 0; i < fields.length; i++) row.setUint16(end + 4 + i * 2, fields[i], true);
      end += CELL_BYTES;
    }
    if (end > 0) rows.push(new Uint8Array(row.buffer.slice(0, end)));
  }
  return rows;
}

/** The data's version, 0, and then a line for each row. */
function writeRows(rows: Uint8Array[], out: TextBuffer): void {
  out.text("PackedByteArray(0,0");
  for (const row of rows) {
    out.text(",\n");
    out.numbers(row);
  }
  out.text("\n)");
}
