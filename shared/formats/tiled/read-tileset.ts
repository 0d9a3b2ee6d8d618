import { basename } from "pathe";
import { GroutError } from "../../error.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import { type Id, stableId } from "../../map/id.ts";
import { imageHash } from "../../map/image-hash.ts";
import type { ImageRef } from "../../map/records/fields.ts";
import { checked } from "../../map/records/record.ts";
import {
  ALIGNMENTS,
  type Terrain,
  type TileInfo,
  type Tileset,
  tileset as schema,
} from "../../map/records/schemas.ts";
import { cutGrid, tilePicture } from "../../map/tile-geometry.ts";
import { isBlank, withColourKey } from "../../picture/pixels.ts";
import { decodePng, pngSize } from "../../picture/png.ts";
import type { Input } from "../input.ts";
import { relativePath, resolvePath, stemOf } from "../paths.ts";
import * as tiled from "./document.ts";
import { keeping, kept, type TiledImage, type TiledTile, type TiledTileset } from "./document.ts";
import { fingerprint, parseNamed } from "./parse.ts";
import { readColour, readProperties, type Rebase } from "./properties.ts";
import { decodeBase64 } from "./read-cells.ts";
import { currentWangSets, readWangSets, type WangTerrains } from "./read-wang.ts";
import { collisionGrid, readCollision } from "./shapes.ts";
import { editsFingerprint, type Origin } from "./tileset-origin.ts";
import { OUTSIDE } from "./wang.ts";

export const IMAGE_KEYS = ["image", "imagewidth", "imageheight", "transparentcolor", "imagedata"];
/** The names that teams give the property that makes a tile solid. */
const SOLID_NAMES = ["solid", "collides"];

/** The tilesets of one map and of its templates, each read once. */
export class Tilesets {
  readonly tilesets: Tileset[] = [];
  readonly terrains: Terrain[] = [];
  readonly wang: WangTerrains[] = [];
  #ids = new Set<Id>();
  #byPath = new Map<string, Id>();

  constructor(readonly input: Input, readonly cell: { tileWidth: number; tileHeight: number }) {}

  /** A tileset that `file` embeds, or names by `source`. */
  async add(entry: TiledTileset, file: string): Promise<Id> {
    if (entry.source === undefined) return await this.addFound(entry, file, "");
    const { input } = this, path = resolvePath(file, entry.source);
    let id = this.#byPath.get(path);
    if (id) return id;
    const bytes = await input.find(path), name = relativePath(input.path, path);
    id = bytes
      ? await this.addFound(await parseNamed(bytes, name, "tileset", tiled.tileset), path, name)
      : this.#addMissing(name);
    this.#byPath.set(path, id);
    return id;
  }

  #freeId(...parts: (string | number)[]): Id {
    let id = stableId("tiled tileset", ...parts);
    while (this.#ids.has(id)) id = stableId(id, this.#ids.size);
    this.#ids.add(id);
    return id;
  }

  #addMissing(path: string): Id {
    this.input.note(
      `The tileset ${path} is missing. Its cells are kept, so it can be supplied later.`,
    );
    const id = this.#freeId(basename(path)), extra = keeping({ origin: { missing: true } });
    const fields = { id, name: stemOf(path), ...this.cell, path, extra };
    this.tilesets.push(checked(schema, fields, `the tileset ${path}`));
    return id;
  }

  /** `file` holds it, and `path` is that file from the map, unless it is the map itself. */
  async addFound(from: TiledTileset, file: string, path: string): Promise<Id> {
    const read = await readTileset(from, file, this.input),
      content = fingerprint(from, ["firstgid"]);
    // What it is and not where it lies, so that maps in different folders agree.
    const images = [read, ...read.tiles].map(({ image }) => image?.hash).join();
    const id = this.#freeId(basename(path), content, images);
    const wangsets = currentWangSets(from), wang = readWangSets(wangsets, from, id);
    const extra = { ...kept(read), wangsets: wangsets.length > 0 ? wangsets : undefined };
    const found = wang.flatMap(({ terrains }) => terrains.map(({ terrain }) => terrain));
    const isOwn = (terrain: Terrain) =>
      wangsets[Number(kept(terrain).wangset)].properties?.some(({ name }) => name === OUTSIDE);
    const { tiles, terrains } = withSolidTerrains(read.tiles, found, isOwn);

    const tileset = { ...read, id, path, tiles, extra: keeping(extra) };
    const origin: Origin = path
      ? { file: content, edits: editsFingerprint(tileset, terrains), writer: from.groutid }
      : {};
    this.tilesets.push({ ...tileset, extra: keeping({ ...extra, origin }) });
    this.terrains.push(...terrains);
    this.wang.push(...wang);
    return id;
  }
}

/** Grout writes a solid terrain as solid tiles. This gives the setting back to the terrain. */
function withSolidTerrains(
  tiles: TileInfo[],
  terrains: Terrain[],
  isOwn: (terrain: Terrain) => unknown,
): { tiles: TileInfo[]; terrains: Terrain[] } {
  const solid = new Set(tiles.filter(({ solid }) => solid).map(({ id }) => id));
  const moved = new Set<number>();
  terrains = terrains.map((terrain) => {
    const shown = terrain.cases.flatMap(({ variants }) => variants.map(({ data }) => data));
    if (!isOwn(terrain) || !shown.every((id) => solid.has(id))) return terrain;
    for (const id of shown) moved.add(id);
    return { ...terrain, solid: true };
  });
  return { terrains, tiles: tiles.map((it) => moved.has(it.id) ? { ...it, solid: false } : it) };
}

export async function readImage(
  { image, imagewidth, imageheight, transparentcolor, imagedata }: TiledImage,
  file: string,
  input: Input,
): Promise<ImageRef | null> {
  const colourKey = readColour(transparentcolor)?.slice(0, 7) ?? null;
  if (image) {
    const declared = { width: imagewidth, height: imageheight, colourKey };
    return await input.image(resolvePath(file, image), declared);
  }
  if (!imagedata) return null;
  const png = decodeBase64(imagedata),
    hash = imageHash(png),
    { width, height } = pngSize(png);
  input.images.set(hash, png);
  return { hash, width, height, path: "", colourKey, quarters: null };
}

async function readTileset(from: TiledTileset, file: string, input: Input): Promise<Tileset> {
  const { name, tilewidth, tileheight, spacing, margin, tileoffset, objectalignment } = from;
  const { tiles = [], properties, columns, tilecount = 0 } = from;
  const image = await readImage(from, file, input), what = `the tileset "${name}"`;
  const rebase: Rebase = (path) => relativePath(input.path, resolvePath(file, path));
  const solidName = SOLID_NAMES.find((name) =>
    tiles.some(({ properties }) => properties?.some((it) => it.name === name && it.value === true))
  );
  const infos = new Map<number, unknown>();
  for (const tile of tiles) {
    infos.set(tile.id, readTile(tile, await readImage(tile, file, input), from, solidName, rebase));
  }
  const rest = tiled.without(
    from,
    ...[
      "type",
      "version",
      "tiledversion",
      "groutid",
      "firstgid",
      "name",
      "tilewidth",
      "tileheight",
    ],
    ...["spacing", "margin", "tilecount", "columns", "tileoffset", "objectalignment", "tiles"],
    ...["wangsets", "terrains", "properties", ...IMAGE_KEYS],
  );
  const tileset = checked(schema, {
    id: 1,
    name,
    // A collection with no tiles has no size.
    tileWidth: image ? tilewidth ?? 0 : tilewidth || 1,
    tileHeight: image ? tileheight ?? 0 : tileheight || 1,
    image,
    originX: margin,
    originY: margin,
    spacingX: spacing,
    spacingY: spacing,
    offsetX: tileoffset?.x,
    offsetY: tileoffset?.y,
    objectAlignment: ALIGNMENTS.find((alignment) => alignment === objectalignment),
    tiles: [...infos.values()] as TileInfo[],
    properties: readProperties(properties, rebase),
    extra: keeping({
      ...rest,
      solidName: solidName === SOLID_NAMES[0] ? undefined : solidName,
      // A collection's columns are how Tiled shows it.
      columns: !image && columns ? columns : undefined,
    }),
  }, what);
  if (!image) return tileset;

  const isSized = image.width > 0 || !columns;
  const grid = isSized
    ? cutGrid(tileset, image)
    : { columns, rows: Math.ceil(tilecount / columns) };
  if (Math.max(grid.columns * grid.rows, grid.columns, grid.rows) > INDEX_BITS) {
    throw new GroutError(`There are over ${INDEX_BITS} tiles in ${what}.`);
  }
  const cut = { ...tileset, grids: grid.columns * grid.rows > 0 ? [grid] : [] };
  return { ...cut, keepsNumbers: await startsBlank(cut, input) };
}

async function startsBlank(tileset: Tileset, input: Input): Promise<boolean> {
  const first = tilePicture(tileset, 0), png = input.images.get(first?.image.hash ?? "");
  if (!first || !png) return false;
  try {
    const top = await decodePng(png, first.y + first.height);
    return isBlank(withColourKey(top, first.image.colourKey), first);
  } catch (error) {
    if (!(error instanceof GroutError)) throw error;
    input.note(`The image ${first.image.path} cannot be shown. ${error.message}`);
    return false;
  }
}

function readTile(
  tile: TiledTile,
  image: ImageRef | null,
  from: TiledTileset,
  solidName: string | undefined,
  rebase: Rebase,
): Omit<TileInfo, "bits"> {
  const { id, x = 0, y = 0, width, height, animation = [], objectgroup, properties = [] } = tile;
  const rect = image && width && height ? { x, y, width, height } : null;
  const solid = properties.find(({ name, value }) => name === solidName && value === true);
  const grid = collisionGrid(from.grid, (rect ?? image)?.height ?? from.tileheight ?? 0);
  const rest = tiled.without(
    tile,
    ...["id", "type", "class", "x", "y", "width", "height", "animation", "terrain", "properties"],
    ...IMAGE_KEYS,
  );
  return {
    id,
    type: tile.type || tile.class || "",
    image,
    rect,
    animation: animation.map(({ tileid, duration }) => ({ tile: tileid, duration })),
    solid: solid !== undefined,
    collision: objectgroup?.objects?.map((object) => readCollision(object, grid)) ?? [],
    properties: readProperties(properties.filter((property) => property !== solid), rebase),
    extra: keeping({ ...rest, objectgroup: objectgroup && tiled.without(objectgroup, "objects") }),
  };
}
