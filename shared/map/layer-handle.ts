import { cellOf, resolveArea, type Resolved, type ResolvedCell } from "../autotile/resolve.ts";
import { GroutError } from "../error.ts";
import {
  bitsCell,
  type Cell,
  EMPTY,
  PINNED,
  terrainCell,
  TILE_BITS,
  tileCell,
} from "./cells/cell.ts";
import {
  cellAt,
  clipPlane,
  type Plane,
  PlaneBuilder,
  type PlaneName,
  type Planes,
} from "./cells/plane.ts";
import { Region } from "./cells/region.ts";
import type { Id } from "./id.ts";
import { inherited } from "./layer-tree.ts";
import type { MapDocument } from "./map-document.ts";
import { type PlainProperties, toProperties } from "./plain-properties.ts";
import { findById, type InputOf } from "./records/record.ts";
import type { Layer, MapObject, Terrain, Tileset } from "./records/schemas.ts";
import { contains, type Point } from "./rect.ts";
import { layerBounds, type Snapshot } from "./snapshot.ts";
import { projectionOf } from "../picture/projection.ts";

export interface Tile {
  tileset: Tileset;
  /** The whole 32-bit word, unsigned. The frame is `data & 0x7ffff`. */
  data: number;
}

export type ObjectOptions = Omit<InputOf<"objects">, "id" | "layer" | "number" | "properties"> & {
  properties?: PlainProperties;
};

const READ_AHEAD = 8;

/** One layer of one map. It always reads the layer as it is now. */
export class LayerHandle {
  readonly id: Id;
  readonly #map: MapDocument;
  #last: Layer;
  #read: { view: Snapshot; version: number; resolved: Resolved } | undefined;

  constructor(map: MapDocument, layer: Layer) {
    this.id = layer.id;
    this.#map = map;
    this.#last = layer;
  }

  /** Its settings; for a deleted layer, the last that it had. */
  get record(): Layer {
    return this.#last = this.#map.records.layers.get(this.id) ?? this.#last;
  }

  get name(): string {
    return this.record.name;
  }

  get kind(): Layer["kind"] {
    return this.record.kind;
  }

  get planes(): Planes {
    return this.#map.planes(this.id);
  }

  /** Bottom first. */
  get objects(): MapObject[] {
    return this.#map.view.objects.filter(({ layer }) => layer === this.id);
  }

  update(changes: Partial<InputOf<"layers">>): void {
    this.#map.records.layers.update(this.id, changes);
  }

  remove(): void {
    this.#map.records.layers.remove(this.id);
  }

  /** A terrain, or null to erase, leaves user bits alone. A tile sets the whole word. */
  paint(cells: Iterable<Point> | Region, brush: Terrain | Tile | null): void {
    const isTile = brush !== null && "data" in brush;
    const cell = isTile
      ? tileCell(this.#known(brush.tileset, "tilesets"), checkedWord(brush.data))
      : brush && terrainCell(this.#known(brush, "terrains"));
    const region = this.#region(cells);
    this.#map.edit(() => {
      this.write("tiles", region.filledWith(cell ?? EMPTY));
      if (isTile) this.write("bits", region.filledWith(bitsCell(brush.data)));
    });
  }

  /** Turns the user bits in `bits` on or off, and changes nothing else. */
  paintBits(cells: Iterable<Point> | Region, bits: number, on: boolean): void {
    const patch = new PlaneBuilder(), plane = this.planes.bits;
    checkedWord(bits);
    this.#region(cells).forEach((x, y) => {
      const { data } = cellAt(plane, x, y);
      patch.set(x, y, bitsCell(on ? data | bits : data & ~bits));
    });
    this.write("bits", patch.build());
  }

  /** Writes the part of a patch that lies in the map's bounds. */
  write(plane: PlaneName, patch: Plane): void {
    this.#assertKind("tile");
    this.#map.writeCells(
      this.id,
      plane,
      clipPlane(patch, layerBounds(this.#map.viewOfCells, this.record)),
    );
  }

  /** What was painted there, before autotiling. */
  cellAt(x: number, y: number): Cell {
    return this.#holds(x, y) ? cellAt(this.planes.tiles, x, y) : EMPTY;
  }

  terrainAt(x: number, y: number): Terrain | null {
    return findById(this.#map.viewOfCells.terrains, this.cellAt(x, y).source) ?? null;
  }

  /** The resolved tile. */
  tileAt(x: number, y: number): Tile | null {
    const resolved = this.#resolved(Math.floor(x), Math.floor(y));
    const tileset = findById(this.#map.viewOfCells.tilesets, resolved.tileset);
    return tileset ? { tileset, data: resolved.word } : null;
  }

  /** Makes a terrain cell always show a tile of its terrain's tileset; null frees it again. */
  pin(x: number, y: number, data: number | null): void {
    const terrain = this.terrainAt(x, y);
    if (!terrain) throw new GroutError(`Cell ${x}, ${y} holds no terrain, so it cannot be pinned.`);
    const cell = data === null
      ? terrainCell(terrain.id)
      : tileCell(terrain.id, checkedWord(data), PINNED);
    this.write("tiles", this.#region([{ x, y }]).filledWith(cell));
  }

  /** The cell's resolved word, before any mask. An empty cell has user bits too. */
  wordAt(x: number, y: number): number {
    return this.#resolved(Math.floor(x), Math.floor(y)).word;
  }

  /**
   * Sets the word of a cell, which keeps its tileset. A terrain cell is pinned if the word names
   * another tile than it shows. An empty cell can take only user bits.
   */
  setWord(x: number, y: number, word: number): void {
    const { source, flags } = this.cellAt(x, y), region = this.#region([{ x, y }]);
    const changesTile = ((checkedWord(word) ^ this.wordAt(x, y)) & TILE_BITS) !== 0;
    this.#map.edit(() => {
      this.write("bits", region.filledWith(bitsCell(word)));
      if (!changesTile || !this.#holds(x, y)) return;
      if (source === 0) throw new GroutError(`Cell ${x}, ${y} has no tileset. Paint a tile there.`);
      if (this.terrainAt(x, y)) this.pin(x, y, word);
      else this.write("tiles", region.filledWith(tileCell(source, word, flags)));
    });
  }

  /** The cell under a point of the map's picture, with the layer's offset taken into account. */
  cellAtPixel(x: number, y: number): Point {
    const view = this.#map.viewOfCells, { offsetX, offsetY } = inherited(view.layers, this.record);
    return projectionOf(view, this.record).cellAt(x - offsetX, y - offsetY);
  }

  wordAtPixel(x: number, y: number): number {
    const cell = this.cellAtPixel(x, y);
    return this.wordAt(cell.x, cell.y);
  }

  setWordAtPixel(x: number, y: number, word: number): void {
    const cell = this.cellAtPixel(x, y);
    this.setWord(cell.x, cell.y, word);
  }

  /** An object of a defined type starts with that type's shape, size and icon. */
  addObject({ properties = {}, ...options }: ObjectOptions): MapObject {
    this.#assertKind("object");
    const type = this.#map.records.objectTypes.all.find(({ name }) => name === options.type);
    const { shape, width, height, tileset, data } = type ?? {};
    const guessed = options.tileset
      ? "tile"
      : options.points
      ? "polygon"
      : options.width
      ? "rectangle"
      : "point";
    return this.#map.edit(() =>
      this.#map.records.objects.add({
        ...{ shape: shape ?? guessed, width, height, tileset, data },
        ...options,
        id: undefined,
        layer: this.id,
        number: this.#map.takeObjectNumber(),
        properties: toProperties(properties, type?.properties),
      })
    );
  }

  /** Scripts read whole maps cell by cell, so a read that follows another resolves those round it. */
  #resolved(x: number, y: number): ResolvedCell {
    if (!this.#holds(x, y)) return { tileset: 0, word: 0 };
    const { viewOfCells: view, grid: { version } } = this.#map;
    const isFresh = this.#read?.view === view && this.#read.version === version;
    if (!isFresh || !contains(this.#read!.resolved.area, x, y)) {
      const side = isFresh ? READ_AHEAD : 1;
      const area = { x: x & -side, y: y & -side, width: side, height: side };
      this.#read = { view, version, resolved: resolveArea(view, this.record, area) };
    }
    return cellOf(this.#read!.resolved, x, y);
  }

  #holds(x: number, y: number): boolean {
    return contains(layerBounds(this.#map.viewOfCells, this.record), x, y);
  }

  #region(cells: Iterable<Point> | Region): Region {
    if (cells instanceof Region) return cells;
    const region = new Region(), bounds = layerBounds(this.#map.viewOfCells, this.record);
    for (const { x, y } of cells) {
      if (!Number.isInteger(x) || !Number.isInteger(y)) {
        throw new GroutError(`A cell's x and y are whole numbers, not ${x} and ${y}.`);
      }
      if (contains(bounds, x, y)) region.add(x, y);
    }
    return region;
  }

  #known(source: { id: Id; name: string } | undefined, kind: "tilesets" | "terrains"): Id {
    const records = this.#map.records[kind];
    if (source && (records.get(source.id) || records.isDeleted(source.id))) return source.id;
    throw new GroutError(`"${source?.name}" is not one of this map's ${kind}.`);
  }

  #assertKind(kind: Layer["kind"]): void {
    if (this.kind === kind) return;
    throw new GroutError(
      `This needs a layer of kind ${kind}, and "${this.name}" is of kind ${this.kind}.`,
    );
  }
}

/** Takes a signed word too, as JavaScript's bit operators give those. */
function checkedWord(word: number): number {
  if (Number.isInteger(word) && word >= -(2 ** 31) && word < 2 ** 32) return word >>> 0;
  throw new GroutError(`A cell's data is a 32-bit whole number, not ${word}.`);
}
