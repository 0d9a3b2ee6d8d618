// A project's tilesets, which all of its levels share.
import { type Id, stableId } from "../../map/id.ts";
import type { ImageRef } from "../../map/records/fields.ts";
import { checked, type InputOf } from "../../map/records/record.ts";
import { type Tileset, tileset as schema } from "../../map/records/schemas.ts";
import { intersect, type Rect } from "../../map/rect.ts";
import { cutGrid, sheetGrid, tileIdAt } from "../../map/tile-geometry.ts";
import { GroutError } from "../../error.ts";
import { isBlank } from "../../picture/pixels.ts";
import { decodePng } from "../../picture/png.ts";
import type { Input } from "../input.ts";
import { loadImage } from "./images.ts";
import type { Project, TilesetDefinition } from "./schemas.ts";

export interface FoundTile {
  tileset: Id;
  id: number;
  width: number;
  height: number;
}

export class Sheet {
  /** Rectangles that are not one whole tile: LDtk counts a short last column and row too. */
  #parts = new Map<string, { id: number; image: ImageRef; rect: Rect }>();
  readonly partsId: Id;

  constructor(readonly tileset: Tileset) {
    this.partsId = stableId(tileset.id, "parts");
  }

  /** The id of the whole tile whose corner is at x, y of the image, or -1. */
  idAt(x: number, y: number): number {
    const { originX, tileWidth, spacingX } = this.tileset, step = tileWidth + spacingX;
    const column = (x - originX) / step, row = (y - originX) / step;
    const isOnGrid = Number.isInteger(column) && Number.isInteger(row);
    return isOnGrid ? tileIdAt(this.tileset, column, row) : -1;
  }

  /** The tile that shows a rectangle of the image. */
  find(area: Rect): FoundTile {
    const { id: tileset, tileWidth: side } = this.tileset, image = this.tileset.image!;
    const id = area.width === side && area.height === side ? this.idAt(area.x, area.y) : -1;
    if (id >= 0) return { tileset, id, width: side, height: side };
    const rect = intersect(area, { x: 0, y: 0, width: image.width, height: image.height }) ?? area;
    const key = Object.values(rect).join();
    if (!this.#parts.has(key)) this.#parts.set(key, { id: this.#parts.size, image, rect });
    return { ...rect, tileset: this.partsId, id: this.#parts.get(key)!.id };
  }

  records(): InputOf<"tilesets">[] {
    const { name, tileWidth, tileHeight } = this.tileset, tiles = [...this.#parts.values()];
    const parts = { id: this.partsId, name: `${name} parts`, tileWidth, tileHeight, tiles };
    return tiles.length > 0 ? [this.tileset, parts] : [this.tileset];
  }
}

export class Sheets {
  private constructor(readonly byUid: ReadonlyMap<number | null, Sheet>) {}

  static async load(input: Input, { iid, defs }: Project): Promise<Sheets> {
    const byUid = new Map<number, Sheet>();
    for (const definition of defs.tilesets) {
      const id = stableId("ldtk", iid, "tileset", definition.uid, definition.identifier);
      byUid.set(definition.uid, new Sheet(await tilesetOf(input, definition, id)));
    }
    return new Sheets(byUid);
  }

  /** Each tileset that has a file. LDtk's own icons have none, and come only if `used` names them. */
  records(used: ReadonlySet<Id>): InputOf<"tilesets">[] {
    return [...this.byUid.values()].flatMap((sheet) =>
      sheet.records().filter(({ id }) => sheet.tileset.image!.path !== "" || used.has(id))
    ).map((tileset, order) => ({ ...tileset, order }));
  }
}

async function tilesetOf(input: Input, from: TilesetDefinition, id: Id): Promise<Tileset> {
  const { identifier: name, tileGridSize: side, padding, spacing, uid } = from;
  const size = { width: from.pxWid, height: from.pxHei };
  const image = from.relPath ? await loadImage(input, from.relPath, size) : size;
  const cut = {
    ...{ tileWidth: side, tileHeight: side, originX: padding, originY: padding },
    ...{ spacingX: spacing, spacingY: spacing },
  };
  const fields = {
    id,
    name,
    image,
    ...cut,
    grids: [cutGrid(cut, image)],
    extra: { ldtk: { uid } },
  };
  const tileset = checked(schema, fields, `the tileset ${name}`);
  return checked(schema, {
    ...tileset,
    keepsNumbers: await startsBlank(input, tileset),
    tiles: describedTiles(from, tileset),
  }, `the tileset ${name}`);
}

async function startsBlank(input: Input, tileset: Tileset): Promise<boolean> {
  const { originX: x, originY: y, tileWidth: width, tileHeight: height, image } = tileset;
  const png = input.images.get(image!.hash ?? ""), { columns, rows } = sheetGrid(tileset);
  if (!png || columns * rows === 0) return false;
  try {
    return isBlank(await decodePng(png), { x, y, width, height });
  } catch (error) {
    if (error instanceof GroutError) error.message = `${image!.path}: ${error.message}`;
    throw error;
  }
}

/** Custom data becomes the property `data`, and each enum tag a property that is true. */
function describedTiles(from: TilesetDefinition, tileset: Tileset): InputOf<"tilesets">["tiles"] {
  const columns = Math.ceil((from.pxWid - 2 * from.padding) / (from.tileGridSize + from.spacing));
  const facts = [
    ...from.customData.map(({ tileId, data }) => ({ tileId, name: "data", value: data })),
    ...from.enumTags.flatMap(({ enumValueId: name, tileIds }) =>
      tileIds.map((tileId) => ({ tileId, name, type: "boolean" as const, value: true }))
    ),
  ];
  const idOf = ({ tileId }: { tileId: number }) =>
    tileIdAt(tileset, tileId % columns, Math.floor(tileId / columns));
  return [...Map.groupBy(facts, idOf)].filter(([id]) => id >= 0).sort(([a], [b]) => a - b)
    .map(([id, properties]) => ({ id, properties }));
}
