// The sections of a .grout file that games read. docs/grout-format.md specifies them.
import { drawMask } from "../../autotile/resolve.ts";
import { HEX_60, INDEX_BITS } from "../../map/cells/cell.ts";
import { inherited } from "../../map/layer-tree.ts";
import { type Property, PROPERTY_TYPES } from "../../map/records/fields.ts";
import { findById } from "../../map/records/record.ts";
import {
  type Layer,
  LAYER_KINDS,
  type MapObject,
  OBJECT_SHAPES,
  ORIENTATIONS,
  type Tileset,
} from "../../map/records/schemas.ts";
import { objectProperties, type Snapshot } from "../../map/snapshot.ts";
import { projectionOf } from "../../picture/projection.ts";
import { solidCells, solidTiles } from "../cell-data.ts";
import { originOf } from "../origin.ts";
import type { Output } from "../output.ts";
import type { GameSheet } from "../sheets.ts";
import { counted } from "../text.ts";
import { gameNumber, type Tilemap, tilemapsOf } from "../tilemaps.ts";
import type { ByteWriter } from "./bytes.ts";

type Outline = Pick<MapObject, "shape" | "x" | "y" | "width" | "height" | "rotation" | "points">;

export class GameSections {
  readonly map: Snapshot;

  constructor(
    readonly output: Output,
    readonly out: ByteWriter,
    readonly addImage: (png: Uint8Array) => number,
  ) {
    this.map = output.map.snapshot;
  }

  /** `sheets` has one for each tileset. */
  write(sheets: GameSheet[]): void {
    const { map, out } = this;
    const objects = Map.groupBy(map.objects, ({ layer }) => layer);
    out.section("INFO", () => this.#info());
    map.tilesets.forEach((tileset, i) =>
      out.section("TSET", () => this.#tileset(tileset, sheets[i]))
    );
    map.layers.filter(({ kind }) => kind !== "group").forEach((layer, number) => {
      out.section("LAYR", () => this.#layer(layer));
      if (layer.kind === "tile") this.#grids(layer, number);
      for (const object of objects.get(layer.id) ?? []) {
        out.section("OBJT", () => this.#object(object, layer, number));
      }
    });
  }

  #info(): void {
    const { out } = this, { settings } = this.map, { bounds, staggerIndex } = originOf(this.map);
    out.text(settings.name);
    out.ints(bounds.width, bounds.height, settings.tileWidth, settings.tileHeight);
    out.ints(ORIENTATIONS.indexOf(settings.orientation), settings.mask);
    out.ints(+(settings.staggerAxis === "y"), +(staggerIndex === "odd"), settings.hexSideLength);
    out.list(settings.bitNames, ({ bit, name }) => {
      out.ints(bit);
      out.text(name);
    });
    this.#properties(settings.properties);
  }

  #tileset(tileset: Tileset, sheet: GameSheet): void {
    const { out } = this, solid = solidTiles(this.map, tileset);
    out.text(tileset.name);
    out.ints(sheet.png ? this.addImage(sheet.png) : -1);
    out.ints(sheet.tileWidth, sheet.tileHeight, sheet.columns, sheet.count);
    out.floats(tileset.offsetX, tileset.offsetY);
    const ids = new Set([...solid, ...tileset.tiles.map(({ id }) => id)]);
    out.list([...ids].sort((a, b) => a - b), (id) => {
      const tile = findById(tileset.tiles, id);
      out.ints(gameNumber(tileset, id), +solid.has(id));
      out.text(tile?.type ?? "");
      out.list(
        tile?.animation ?? [],
        (frame) => out.ints(gameNumber(tileset, frame.tile), frame.duration),
      );
      // A smaller tile stands at the bottom of its place in the sheet.
      const height = (tile?.rect ?? tile?.image)?.height ?? tileset.tileHeight;
      out.list(
        tile?.collision ?? [],
        (shape) => this.#outline({ ...shape, y: shape.y + sheet.tileHeight - height }),
      );
      this.#properties(tile?.properties ?? []);
    });
    this.#properties(tileset.properties);
  }

  #layer(layer: Layer): void {
    const { out, map } = this,
      { visible, opacity, offsetX, offsetY } = inherited(map.layers, layer);
    const png = this.output.map.images.get(layer.image?.hash ?? "");
    const origin = layer.kind === "image" ? originOf(map).picture : { x: 0, y: 0 };
    out.text(layer.name);
    out.ints(LAYER_KINDS.indexOf(layer.kind), +visible, png ? this.addImage(png) : -1);
    out.floats(opacity, offsetX - origin.x, offsetY - origin.y);
    this.#properties(layer.properties);
  }

  #grids(layer: Layer, number: number): void {
    const { map } = this, tilemaps = tilemapsOf(map, layer, { raw: true });
    for (const tilemap of tilemaps) {
      this.#grid("TMAP", number, tilemap, tilemap.words);
      if (tilemap.turns) this.#grid("TURN", number, tilemap, tilemap.turns.map((n) => n / HEX_60));
      if (tilemap.misfits === 0) continue;
      this.output.note(
        `The mask of "${layer.name}" leaves too few index bits for the tile numbers of ` +
          `${counted(tilemap.misfits, "cell")}. Widen it, or a game will draw other tiles there.`,
      );
    }
    const solid = solidCells(map, layer);
    if (solid) this.#grid("SOLD", number, { ...tilemaps[0], tileset: null }, solid);
  }

  #grid(tag: string, layer: number, tilemap: Tilemap, words: Uint32Array | Uint8Array): void {
    const { out } = this;
    out.section(tag, () => {
      out.text(tilemap.name);
      out.ints(layer, this.map.tilesets.indexOf(tilemap.tileset!), tilemap.width, tilemap.height);
      out.ints(tilemap.cellWidth, tilemap.cellHeight, tilemap.mask);
      out.floats(tilemap.offsetX, tilemap.offsetY);
      out.runs(words);
    });
  }

  #object(object: MapObject, layer: Layer, layerNumber: number): void {
    const { out, map } = this, origin = originOf(map);
    const tileset = findById(map.tilesets, object.tileset);
    const index = drawMask(map, layer) & INDEX_BITS;
    const word = tileset ? gameNumber(tileset, object.data & index) | object.data & ~index : 0;
    const place = projectionOf(map).fromObjectPixels(object.x, object.y);
    const { offsetX, offsetY } = inherited(map.layers, layer);
    out.text(object.name);
    out.text(object.type);
    out.ints(layerNumber, object.number, +object.visible, map.tilesets.indexOf(tileset!), word);
    out.floats(place.x - origin.picture.x + offsetX, place.y - origin.picture.y + offsetY);
    this.#outline({ ...object, x: object.x - origin.object.x, y: object.y - origin.object.y });
    this.#properties(objectProperties(map, object));
  }

  #outline({ shape, x, y, width, height, rotation, points }: Outline): void {
    const { out } = this;
    out.ints(OBJECT_SHAPES.indexOf(shape));
    out.floats(x, y, width, height, rotation);
    out.list(points, (point) => out.floats(point.x, point.y));
  }

  #properties(properties: readonly Property[]): void {
    const { out } = this;
    out.list(properties, ({ name, type, value }) => {
      out.text(name);
      out.ints(PROPERTY_TYPES.indexOf(type));
      out.text(this.#valueText(type, value));
    });
  }

  /** Loaders rely on the text suiting the type, whatever a script has stored. */
  #valueText(type: Property["type"], value: Property["value"]): string {
    if (type === "object") return `${findById(this.map.objects, Number(value))?.number ?? 0}`;
    if (type === "number") return `${Number.isFinite(Number(value)) ? Number(value) : 0}`;
    if (type === "boolean") return `${value === true || value === "true"}`;
    return typeof value === "string" && type !== "other" ? value : JSON.stringify(value);
  }
}
