// One level as a map.
import { GroutError } from "../../error.ts";
import { terrainCell } from "../../map/cells/cell.ts";
import { buildPlane, type Plane, PlaneBuilder } from "../../map/cells/plane.ts";
import { type Id, stableId } from "../../map/id.ts";
import type { InputOf } from "../../map/records/record.ts";
import { makeSnapshot, type Snapshot } from "../../map/snapshot.ts";
import type { Input } from "../input.ts";
import { checkGridSize } from "../number-grids/read.ts";
import { uniqueNames } from "../paths.ts";
import { entityId, objectOf, objectTypesOf, propertiesOf } from "./entities.ts";
import { background } from "./images.ts";
import type { LayerDefinition, LayerInstance, Level, Project } from "./schemas.ts";
import type { Sheet, Sheets } from "./sheets.ts";
import { isLoose, type Slice, slicesOf } from "./stacks.ts";

type NewLayer = Omit<InputOf<"layers">, "id">;
/** One of the layers that an LDtk layer becomes, and how to fill it. */
type Part = NewLayer & { fill(layer: Id): void };

export class LevelReader {
  #layers: InputOf<"layers">[] = [];
  #objects: InputOf<"objects">[] = [];
  #terrains = new Map<Id, InputOf<"terrains">>();
  #cells = new Map<Id, { tiles: Plane }>();
  #usedTilesets = new Set<Id>();
  #instances: LayerInstance[];
  #entities: Set<string>;
  #tileSide: number;
  #objectTypes: InputOf<"objectTypes">[];

  constructor(
    readonly input: Input,
    readonly project: Project,
    readonly sheets: Sheets,
    readonly level: Level,
    readonly place: { name: string; world: string },
  ) {
    this.#instances = (level.layerInstances ?? []).toReversed();
    const entities = this.#instances.flatMap(({ entityInstances }) => entityInstances);
    this.#entities = new Set(entities.flatMap(({ iid }) => iid || []));
    this.#objectTypes = objectTypesOf(project, sheets);
    const byGrid = Map.groupBy(this.#instances, ({ __gridSize }) => __gridSize);
    const [commonest] = [...byGrid].sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    const usual = project.defaultGridSize;
    this.#tileSide = byGrid.has(usual) ? usual : commonest ?? usual;
  }

  async read(): Promise<void> {
    const { level } = this;
    if (level.bgRelPath) {
      const [offsetX, offsetY] = level.bgPos !== "Repeat" && level.__bgPos?.topLeftPx || [0, 0];
      const image = await background(this.input, level);
      this.#add({ name: "Background image", kind: "image", image, offsetX, offsetY });
    }
    for (const instance of this.#instances) this.#addInstance(instance);
  }

  snapshot(): Snapshot {
    const { level, project } = this, side = this.#tileSide;
    const { iid, worldX, worldY, worldDepth, pxWid, pxHei, __neighbours: neighbours } = level;
    const { name, world } = this.place;
    return makeSnapshot({
      settings: {
        ...{ name, tileWidth: side, tileHeight: side, background: level.__bgColor },
        bounds: { x: 0, y: 0, width: Math.ceil(pxWid / side), height: Math.ceil(pxHei / side) },
        properties: propertiesOf(project, level.fieldInstances, this.#entities),
        extra: { ldtk: { iid, world, worldX, worldY, worldDepth, pxWid, pxHei, neighbours } },
      },
      layers: this.#layers,
      objects: this.#objects,
      objectTypes: this.#objectTypes,
      terrains: [...this.#terrains.values()],
      tilesets: this.sheets.records(this.#usedTilesets),
      cells: this.#cells,
    });
  }

  #add(layer: NewLayer): Id {
    const id = stableId("ldtk", "layer", layer.name!, this.#layers.length);
    this.#layers.push({ ...layer, id });
    return id;
  }

  /** An entity's id follows from its iid, so that fields can refer to it. */
  #addObject(object: Omit<InputOf<"objects">, "id">, iid = ""): void {
    const number = this.#objects.length + 1;
    this.#objects.push({ ...object, number, id: iid ? entityId(iid) : number });
  }

  /** The layer that holds the IntGrid values, or else the bottom tiles, keeps the LDtk layer's name. */
  #addInstance(instance: LayerInstance): void {
    const { __identifier: name, __gridSize: grid, __type: type, iid, visible } = instance;
    checkGridSize(instance.__cWid, instance.__cHei, `The layer ${name}`);
    const definition = this.project.defs.layers.find(({ uid }) => uid === instance.layerDefUid);
    const tiles = type === "Entities" ? [] : this.#tileParts(instance, definition);
    const parts: Part[] = type === "Entities"
      ? [this.#entityPart(instance)]
      : type === "IntGrid"
      ? [{ ...this.#valuePart(instance, definition), visible: tiles.length === 0 }, ...tiles]
      : tiles;
    if (parts.length === 0) parts.push({ name, fill() {} });

    const parallax = [definition?.parallaxFactorX ?? 0, definition?.parallaxFactorY ?? 0];
    const whole = {
      ...{ name, visible, opacity: instance.__opacity, extra: { ldtk: { iid, type, parallax } } },
      ...{ offsetX: instance.__pxTotalOffsetX, offsetY: instance.__pxTotalOffsetY },
    };
    const parent = parts.length > 1 ? this.#add({ ...whole, kind: "group" }) : 0;
    const cell = grid === this.#tileSide ? null : grid;
    for (const { fill, ...part } of parts) {
      const alone = parent === 0 && {
        ...whole,
        opacity: whole.opacity * (part.opacity ?? 1),
        offsetX: whole.offsetX + (part.offsetX ?? 0),
        offsetY: whole.offsetY + (part.offsetY ?? 0),
      };
      const size = part.kind !== "object" && { cellWidth: cell, cellHeight: cell };
      fill(this.#add({ ...part, ...size, ...alone, parent }));
    }
  }

  #entityPart({ entityInstances }: LayerInstance): Part {
    const seen = new Set<string>();
    return {
      kind: "object",
      fill: (layer) => {
        for (const entity of entityInstances) {
          const object = { ...objectOf(this.project, entity, this.#entities), layer };
          this.#addObject(object, seen.has(entity.iid) ? "" : entity.iid);
          seen.add(entity.iid);
        }
      },
    };
  }

  #valuePart(instance: LayerInstance, definition?: LayerDefinition): Part {
    const { __identifier: name, __cWid: width, __cHei: height, intGridCsv } = instance;
    if (intGridCsv.length !== 0 && intGridCsv.length !== width * height) {
      throw new GroutError(
        `The layer ${name} of ${this.level.identifier} is ${width}x${height} cells, but has ` +
          `${intGridCsv.length} values.`,
      );
    }
    const ids = new Map<number, Id>();
    const terrainFor = (value: number, identifier = "", colour?: string | null) => {
      const id = stableId("ldtk", this.project.iid, "value", name, value);
      const properties = [{ name: "value", type: "number" as const, value }];
      const named = identifier || `${name} ${value}`;
      this.#terrains.set(id, { id, name: named, colour: colour ?? undefined, properties });
      ids.set(value, id);
      return id;
    };
    definition?.intGridValues.forEach(({ value, identifier, color }, index) =>
      terrainFor(value ?? index + 1, identifier, color)
    );
    const sourceOf = (value: number) => ids.get(value) ?? terrainFor(value);
    const listed = new PlaneBuilder();
    for (const { coordId, v } of intGridCsv.length > 0 ? [] : instance.intGrid) {
      if (v >= 0) {
        listed.set(coordId % width, Math.floor(coordId / width), terrainCell(sourceOf(v + 1)));
      }
    }
    const tiles = intGridCsv.length === 0
      ? listed.build()
      : buildPlane({ x: 0, y: 0, width, height }, (x, y, set) => {
        const value = intGridCsv[y * width + x];
        if (value !== 0) set(x, y, sourceOf(value), 0, 0);
      });
    return { name, fill: (layer) => this.#cells.set(layer, { tiles }) };
  }

  #tileParts(instance: LayerInstance, definition?: LayerDefinition): Part[] {
    const { __identifier: name, __gridSize: grid, __type: type } = instance;
    if (instance.gridTiles.length + instance.autoLayerTiles.length === 0) return [];
    const sheet = this.sheets.byUid.get(
      instance.__tilesetDefUid ?? definition?.tilesetDefUid ?? definition?.autoTilesetDefUid ??
        null,
    );
    if (!sheet) {
      throw new GroutError(`The layer ${name} has tiles, but the project lacks its tileset.`);
    }
    this.#use(sheet);
    if (instance.autoLayerTiles.length > 0) {
      this.input.note("Auto-layers come in as the tiles that LDtk saved, without their rules.");
    }
    // LDtk aligns a tile with its cell by the layer's pivot. Grout does by the bottom-left corner.
    const slack = grid - sheet.tileset.tileWidth, unique = uniqueNames(" ");
    const offsetX = slack * (definition?.tilePivotX ?? 0) + 0;
    const offsetY = slack * (definition?.tilePivotY ?? 0) + 0;
    return slicesOf(instance, sheet).map((slice): Part => {
      const { opacity } = slice;
      if (isLoose(slice)) {
        const fill = (layer: Id) => this.#addLooseTiles(slice, layer);
        return {
          name: unique(`${name} off grid`),
          kind: "object",
          opacity,
          offsetX,
          offsetY,
          fill,
        };
      }
      return {
        ...{ opacity, offsetX, offsetY: offsetY - slack },
        name: unique(type === "IntGrid" ? `${name} tiles` : name),
        fill: (layer) => this.#cells.set(layer, { tiles: slice.cells.build() }),
      };
    });
  }

  #use({ tileset, partsId }: Sheet): void {
    this.#usedTilesets.add(tileset.id).add(partsId);
    if (tileset.image!.path !== "") return;
    this.input.note(`The tileset ${tileset.name} has no image file. You can supply one later.`);
  }

  /** A tile object's x, y is its bottom-left corner. */
  #addLooseTiles({ loose }: Slice, layer: Id): void {
    for (const tile of loose) {
      this.#addObject({ ...tile, layer, shape: "tile", y: tile.y + tile.height });
    }
  }
}
