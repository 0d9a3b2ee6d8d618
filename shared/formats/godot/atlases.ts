// Godot finds a tile by its source, which is one image, and its column and row there.
import { GroutError } from "../../error.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Tileset } from "../../map/records/schemas.ts";
import { tileIdLimit, tilePicture, tilePlace } from "../../map/tile-geometry.ts";
import { safeName } from "../paths.ts";
import type { Lines, Scene } from "./scene.ts";
import { wholeVector } from "./values.ts";

const MAX_SOURCES = 0xffff;

export interface Atlas {
  tileset: Tileset;
  lines: Lines;
  tileWidth: number;
  tileHeight: number;
  tiles: AtlasTile[];
}

export interface AtlasTile {
  id: number;
  source: number;
  column: number;
  row: number;
}

export class Atlases {
  /** By source id. */
  readonly sources: Atlas[] = [];
  /** A tile's number is one more than its place here. */
  readonly tiles: AtlasTile[] = [];
  #numbers = new Map<Tileset, Uint32Array>();

  constructor(readonly scene: Scene) {}

  /** 0 for a tile that has no picture. */
  readonly number = (tileset: Tileset, id: number): number => {
    const number = this.#numbers.get(tileset)![id & INDEX_BITS];
    if (number) return number;
    this.scene.output.note(`Tiles of "${tileset.name}" that have no picture are left out.`);
    return 0;
  };

  async add(tileset: Tileset): Promise<void> {
    const { scene } = this, numbers = new Uint32Array(tileIdLimit(tileset));
    this.#numbers.set(tileset, numbers);
    let sheet: number | undefined;
    for (let id = 0; id < numbers.length; id++) {
      const picture = tilePicture(tileset, id), place = tilePlace(tileset, id);
      let tile: AtlasTile;
      if (picture && picture.image !== tileset.image) {
        const { image, x, y, width, height } = picture;
        const lines = {
          texture: await scene.texture(image, tileset.name),
          margins: wholeVector(x, y),
        };
        tile = { id, source: this.#source(tileset, lines, width, height), column: 0, row: 0 };
      } else if (place && (picture || !tileset.image?.hash)) {
        tile = { id, source: sheet ??= await this.#sheet(tileset), ...place };
      } else continue;
      this.sources[tile.source].tiles.push(tile);
      numbers[id] = this.tiles.length + 1;
      this.tiles.push(tile);
    }
  }

  async #sheet(tileset: Tileset): Promise<number> {
    const { scene } = this, { image, name, tileWidth, tileHeight } = tileset;
    const file = `${safeName(name, "sheet")}.png`;
    if (!image) {
      scene.output.note(`"${name}" has no image. Put its sheet beside the scene as ${file}.`);
    }
    const lines = {
      texture: image ? await scene.texture(image, name) : scene.external("Texture2D", file),
      margins: wholeVector(tileset.originX, tileset.originY),
      separation: wholeVector(tileset.spacingX, tileset.spacingY),
    };
    return this.#source(tileset, lines, tileWidth, tileHeight);
  }

  #source(tileset: Tileset, cut: Lines, tileWidth: number, tileHeight: number): number {
    if (this.sources.length === MAX_SOURCES) {
      throw new GroutError(`A Godot TileSet holds at most ${MAX_SOURCES} images.`);
    }
    const lines = { ...cut, texture_region_size: wholeVector(tileWidth, tileHeight) };
    return this.sources.push({ tileset, lines, tileWidth, tileHeight, tiles: [] }) - 1;
  }
}
