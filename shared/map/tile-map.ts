import type * as Y from "yjs";
import { GroutError } from "../error.ts";
import type { Files } from "../formats/format.ts";
import { LIMITS } from "../limits.ts";
import { withColourKey } from "../picture/pixels.ts";
import { AgelessDoc } from "./ageless-doc.ts";
import { applySnapshot } from "./apply-snapshot.ts";
import { type Id, randomId } from "./id.ts";
import { imageHash } from "./image-hash.ts";
import { type ImageStore, MemoryImages } from "./image-store.ts";
import { LayerHandle } from "./layer-handle.ts";
import { MapDocument } from "./map-document.ts";
import { terrainArt, type TerrainOptions } from "./new-terrain.ts";
import { onSheet, tilesetFromSheet, type TilesetOptions } from "./new-tileset.ts";
import type { Draft } from "./records/collection.ts";
import type { InputOf } from "./records/record.ts";
import type { Layer, Terrain, Tileset } from "./records/schemas.ts";
import { imageHashes, type WholeMap } from "./snapshot.ts";

/** The map that scripts and the editor work on. On its own, it has no server. */
export class TileMap extends MapDocument {
  readonly images: ImageStore;
  readonly #handles = new Map<Id, LayerHandle>();

  constructor(doc: Y.Doc = new AgelessDoc(), images: ImageStore = new MemoryImages()) {
    super(doc);
    this.images = images;
  }

  /** A map that starts with this content, and with nothing to undo. */
  static from({ snapshot, images }: WholeMap): TileMap {
    const map = new TileMap(new AgelessDoc(), new MemoryImages(images));
    map.history.without(() => applySnapshot(map, snapshot));
    return map;
  }

  get name(): string {
    return this.settings.name;
  }

  /** Bottom first; a group comes just before what it holds. */
  get layers(): LayerHandle[] {
    return this.viewOfCells.layers.map((layer) => this.#handle(layer));
  }

  get tilesets(): readonly Tileset[] {
    return this.records.tilesets.all;
  }

  get terrains(): readonly Terrain[] {
    return this.records.terrains.all;
  }

  layer(id: Id): LayerHandle | undefined {
    const layer = this.records.layers.get(id);
    return layer && this.#handle(layer);
  }

  /** Adds a layer on top. */
  addLayer(options: Draft<InputOf<"layers">> = {}): LayerHandle {
    if (this.records.layers.all.length >= LIMITS.layers) {
      throw new GroutError(`A map holds at most ${LIMITS.layers} layers.`);
    }
    return this.#handle(this.records.layers.add({ name: "Layer", ...options }));
  }

  async addTileset(png: Uint8Array, options: TilesetOptions): Promise<Tileset> {
    const tileset = await this.prepareTileset(png, options);
    return this.records.tilesets.add(tileset);
  }

  /** Stores a sheet and returns its tileset, for `records.tilesets.add` as part of a larger edit. */
  async prepareTileset(
    png: Uint8Array,
    options: TilesetOptions,
  ): Promise<Draft<InputOf<"tilesets">>> {
    this.assertEditable();
    const { decodePng } = await import("../picture/png.ts");
    const pixels = withColourKey(await decodePng(png), options.colourKey ?? null);
    const { id: _id, order: _order, ...tileset } = tilesetFromSheet(
      imageHash(png),
      pixels,
      options,
    );
    await this.images.add(png);
    return tileset;
  }

  /** Gives a tileset another sheet. Every placed tile stays on its column and row. */
  async replaceImage({ id }: { id: Id }, png: Uint8Array): Promise<Tileset> {
    this.assertEditable();
    const { decodePng } = await import("../picture/png.ts");
    const pixels = await decodePng(png), hash = imageHash(png);
    const changes = () => onSheet(this.#tileset(id), hash, pixels);
    // A sheet that does not fit is refused before it is stored.
    changes();
    await this.images.add(png);
    return this.edit(() => {
      for (const { id: other, expandedFrom, image } of this.tilesets) {
        if (expandedFrom !== id || !image) continue;
        this.records.tilesets.update(other, { image: { ...image, hash } });
      }
      return this.records.tilesets.update(id, changes());
    });
  }

  addTerrain(options: TerrainOptions): Terrain {
    const id = randomId();
    return this.edit(() => {
      const { layout = "nocturne47", block = {} } = options;
      const fields = this.#terrainFields(id, { ...options, layout, block });
      return this.records.terrains.add({ name: "Terrain", ...fields, id });
    });
  }

  /** Another layout, block or tileset retiles the map without touching a cell. */
  updateTerrain({ id }: { id: Id }, changes: Partial<TerrainOptions>): Terrain {
    return this.edit(() => this.records.terrains.update(id, this.#terrainFields(id, changes)));
  }

  /** The map's value now, with the images that it names. */
  async whole(): Promise<WholeMap> {
    const snapshot = this.snapshot(), images = new Map<string, Uint8Array>();
    await Promise.all([...imageHashes(snapshot)].map(async (hash) => {
      const png = await this.images.get(hash);
      if (png) images.set(hash, png);
    }));
    return { snapshot, images };
  }

  /** `format` is an extension such as `"tmx"`, or a file name that ends in one. */
  async export(format: string): Promise<Files> {
    const { exportMap } = await import("../formats/formats.ts");
    return (await exportMap(await this.whole(), format)).files;
  }

  /** Shows teammates where this client points, in cells. With no server there are none. */
  moveCursor(_x: number, _y: number): void {}

  /** Resolves once every edit made so far is on the server's disk. With no server, at once. */
  saved(): Promise<void> {
    return Promise.resolve();
  }

  close(): void {
    this.doc.destroy();
  }

  #handle(layer: Layer): LayerHandle {
    if (!this.#handles.has(layer.id)) this.#handles.set(layer.id, new LayerHandle(this, layer));
    return this.#handles.get(layer.id)!;
  }

  #tileset(id: Id): Tileset {
    const tileset = this.records.tilesets.get(id);
    if (!tileset) throw new GroutError("That tileset is not one of this map's.");
    return tileset;
  }

  #terrainFields(id: Id, options: Partial<TerrainOptions>): Partial<InputOf<"terrains">> {
    const { tileset, neighbours, layout, block, ...plain } = options;
    const fields: Partial<InputOf<"terrains">> = plain;
    if (neighbours !== undefined) {
      fields.neighbours = neighbours && neighbours.map((other) => other === "self" ? id : other.id);
    }
    if (tileset === undefined && !layout && !block) return fields;
    const old = this.records.terrains.get(id);
    const sheet = tileset === undefined ? old?.tileset : tileset?.id;
    const place = block ?? (sheet === old?.tileset ? { ...old?.block, columns: 0 } : {});
    const art = terrainArt(sheet ? this.#tileset(sheet) : null, layout ?? old?.layout ?? "", place);
    if (art.expanded && !this.records.tilesets.get(art.expanded.id)) {
      this.records.tilesets.add(art.expanded);
    }
    // Chosen cases name tiles of the old sheet, for the old layout's masks.
    const keepsCases = art.fields.tileset === old?.tileset && art.fields.layout === old.layout;
    return { ...(keepsCases ? {} : { cases: [] }), ...fields, ...art.fields };
  }
}
