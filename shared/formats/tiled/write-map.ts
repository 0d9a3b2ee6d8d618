// From a snapshot to a Tiled map and the files that it names.
import type { Layer, MapObject } from "../../map/records/schemas.ts";
import type { Point } from "../../map/rect.ts";
import type { WholeMap } from "../../map/snapshot.ts";
import type { FileSource, WriteResult } from "../format.ts";
import { withMarkerLayers } from "../marker-layers.ts";
import { originOf } from "../origin.ts";
import { Output } from "../output.ts";
import { type Fields, kept, type Syntax, without } from "./document.ts";
import { writeColour } from "./properties.ts";
import { tileLayerParts } from "./write-cells.ts";
import { type Numbering, numberTilesets } from "./write-gids.ts";
import { objectWriter } from "./write-objects.ts";
import { VERSION, Writing } from "./writing.ts";

const STILL: Point = { x: 0, y: 0 };

export async function writeMap(
  whole: WholeMap,
  path: string,
  existing: FileSource,
  syntax: Syntax,
): Promise<WriteResult> {
  const { marked, notes } = await withMarkerLayers(whole);
  const output = new Output(marked, path, existing);
  for (const note of notes) output.note(note);
  const writing = new Writing(output, syntax), { settings, brushes, objectTypes } = writing.map;
  if (brushes.length > 0) output.note("Saved brushes are left out.");
  if (objectTypes.length > 0) {
    output.note("Object types are left out. Each object has its type's name and fields.");
  }

  // An infinite map stays one, and nothing in it moves.
  const extra = kept(settings), { bounds, orientation } = settings, origin = originOf(writing.map);
  const width = bounds?.width ?? (Number(extra.width) || origin.bounds.width);
  const height = bounds?.height ?? (Number(extra.height) || origin.bounds.height);
  const numbering = await numberTilesets(writing);
  const writeObject = await objectWriter(writing, numbering, bounds ? origin.object : STILL);
  const writer = new LayerWriter(writing, numbering, writeObject, height);
  const layers = await writer.layersIn(0);
  const isStaggered = orientation === "staggered" || orientation === "hexagonal";
  return output.result(writing.print({
    type: "map",
    ...VERSION,
    ...{ orientation, renderorder: settings.renderOrder, width, height },
    ...{ tilewidth: settings.tileWidth, tileheight: settings.tileHeight, infinite: !bounds },
    hexsidelength: orientation === "hexagonal" ? settings.hexSideLength : undefined,
    staggeraxis: isStaggered ? settings.staggerAxis : undefined,
    staggerindex: isStaggered ? (bounds ? origin : settings).staggerIndex : undefined,
    backgroundcolor: settings.background ? writeColour(settings.background) : undefined,
    ...without(extra, "width", "height", "firstgids", "templates", "nextlayerid", "nextobjectid"),
    nextlayerid: writer.nextLayerId,
    nextobjectid: writer.nextObjectId,
    properties: writing.properties(settings.properties),
    tilesets: numbering.entries,
    layers,
  }));
}

/** The first id above those in use, and above those that the imported file had used up. */
function nextId(used: unknown[], imported: unknown): number {
  const above = (next: number, id: unknown) => Math.max(next, (Number(id) || 0) + 1);
  return used.reduce(above, Number(imported) || 1);
}

class LayerWriter {
  nextLayerId: number;
  nextObjectId: number;
  #layerIds = new Set<unknown>([undefined, 0]);
  #objects: Map<number, MapObject[]>;

  constructor(
    readonly writing: Writing,
    readonly numbering: Numbering,
    readonly writeObject: (object: MapObject) => Fields,
    readonly mapHeight: number,
  ) {
    const { layers, objects, settings } = writing.map, extra = kept(settings);
    this.nextLayerId = nextId(layers.map((layer) => kept(layer).id), extra.nextlayerid);
    this.nextObjectId = nextId(objects.map(({ number }) => number), extra.nextobjectid);
    this.#objects = Map.groupBy(objects, ({ layer }) => layer);
  }

  async layersIn(parent: number): Promise<Fields[]> {
    const written: Fields[] = [];
    for (const layer of this.writing.map.layers) {
      if (layer.parent !== parent) continue;
      if (layer.kind === "tile") written.push(...await this.#tileLayers(layer));
      else if (layer.kind === "image") written.push(await this.#imageLayer(layer));
      else if (layer.kind === "object") {
        written.push(this.#objectLayer(layer, this.#objects.get(layer.id)));
      } else {written.push({
          ...this.#common(layer, "group"),
          layers: await this.layersIn(layer.id),
        });}
    }
    return written;
  }

  #common(layer: Layer, type: string, shift = STILL): Fields {
    const { id: imported, ...rest } = kept(layer), { name, opacity, visible, locked } = layer;
    // A copy of a layer has the same imported id.
    const id = this.#layerIds.has(imported) ? this.nextLayerId++ : imported;
    this.#layerIds.add(id);
    return {
      ...{ type, id, name, x: 0, y: 0, opacity, visible, locked: locked || undefined },
      offsetx: moved(layer.offsetX, shift.x) || undefined,
      offsety: moved(layer.offsetY, shift.y) || undefined,
      ...rest,
      properties: this.writing.properties(layer.properties),
    };
  }

  async #tileLayers(layer: Layer): Promise<Fields[]> {
    const { writing } = this, { map, output } = writing, { settings } = map;
    const { cellWidth, cellHeight } = layer, { tileWidth, tileHeight } = settings;
    if ((cellWidth ?? tileWidth) !== tileWidth || (cellHeight ?? tileHeight) !== tileHeight) {
      output.note(`"${layer.name}" has its own cell size, so its tiles are written as objects.`);
      const tiles = (await import("./off-grid.ts")).tileObjects(map, layer);
      const objects = tiles.map((tile) => ({ ...tile, number: this.nextObjectId++ }));
      return [this.#objectLayer(layer, objects)];
    }
    return tileLayerParts(writing, layer, this.numbering).map(({ name, shift, cells }) => (
      { ...this.#common(layer, "tilelayer", shift), name, ...cells }
    ));
  }

  #objectLayer(layer: Layer, objects: MapObject[] = []): Fields {
    const common = this.#common(layer, "objectgroup");
    return {
      ...common,
      draworder: layer.ySorted ? "topdown" : "index",
      objects: objects.map(this.writeObject),
    };
  }

  async #imageLayer(layer: Layer): Promise<Fields> {
    const { map } = this.writing, { bounds, orientation, tileWidth } = map.settings;
    const { x, y } = bounds ? originOf(map).picture : STILL, { image, name } = layer;
    const left = orientation === "isometric" ? this.mapHeight * tileWidth / 2 : 0;
    const common = this.#common(layer, "imagelayer", { x: left - x, y: -y });
    if (!image) return { ...common, image: "" };
    return {
      ...common,
      ...this.writing.imageFields(image, await this.writing.placeImage(image, name)),
    };
  }
}

/** A sum without the rounding error that would show as a long tail of digits. */
function moved(offset: number, by: number): number {
  return by === 0 ? offset : Number((offset + by).toFixed(9));
}
