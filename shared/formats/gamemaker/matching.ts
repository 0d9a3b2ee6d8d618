// Which of a room's layers each tilemap goes to, and whether that layer's tile set can show it.
import { dequal } from "dequal";
import { isCornerTerrain } from "../../autotile/resolve.ts";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Layer, Tileset } from "../../map/records/schemas.ts";
import { sheetGrid, tileIdLimit, tilePlace } from "../../map/tile-geometry.ts";
import { isEmpty } from "../number-grids/losses.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import type { Output } from "../output.ts";
import { addGameSheet, gameSheet, sheetLayout } from "../sheets.ts";
import { exportArea, type Tilemap, tilemapsOf } from "../tilemaps.ts";
import type { Project } from "./project.ts";
import type { Room } from "./room.ts";
import type { RoomLayer } from "./schemas.ts";
import { loadTileSet } from "./tile-sets.ts";

export interface Match {
  target: RoomLayer;
  grid: NumberGrid;
  /** The layer whose own name the target has. */
  layer?: Layer;
}

/** GameMaker's names are identifiers. */
export function identifier(name: string): string {
  return name.replace(/[^\p{L}\p{N}_]/gu, "_").replace(/^(?=\d|$)/, "_");
}

/** Whether a tileset has this name now, or had it when it came from GameMaker. */
function isNamed(tileset: Tileset, name: string): boolean {
  return identifier(tileset.name) === identifier(name) || dequal(tileset.extra.gamemaker, { name });
}

export class Matcher {
  readonly matches: Match[] = [];
  /** What to do in GameMaker before the export can go ahead. */
  readonly wanted: Set<string> = new Set();
  #free: RoomLayer[];
  #described = new Set<Tileset>();

  constructor(readonly output: Output, readonly project: Project, room: Room) {
    this.#free = room.layers.filter(({ tiles }) => tiles);
  }

  /** The room's tile layer of this name. None is given out twice. */
  take(name: string): RoomLayer | undefined {
    const target = this.#free.find((other) => other.name === name) ??
      this.#free.find((other) => other.name === identifier(name));
    this.#free = this.#free.filter((other) => other !== target);
    return target;
  }

  /**
   * A room's layer has one tile set. So tiles of a second tileset, or of a corner terrain, go to a
   * layer named after both: `Ground_Rocks`.
   */
  async match(layer: Layer, main: RoomLayer | undefined): Promise<void> {
    const map = this.output.map.snapshot, { width, height } = exportArea(map, layer);
    const blank = () => ({ width, height, words: new Uint32Array(width * height) });
    const sideName = (source: { name: string }) => identifier(`${layer.name}_${source.name}`);
    const sides = new Map(
      [...map.tilesets, ...map.terrains.filter(isCornerTerrain)]
        .map((source) => [source.id, this.take(sideName(source))]),
    );
    const tilemaps = tilemapsOf(map, layer, { raw: true });
    const mainSet = main?.tilesetId && await this.project.nameOf("tilesets", main.tilesetId);
    const plain = tilemaps.filter(({ terrain }) => !terrain);
    const first = plain.find(({ tileset }) => tileset && mainSet && isNamed(tileset, mainSet)) ??
      plain.find(({ tileset }) => !tileset || !sides.get(tileset.id));

    for (const tilemap of tilemaps) {
      const source = tilemap.terrain ?? tilemap.tileset!, isMain = tilemap === first;
      const target = isMain ? main : sides.get(source.id);
      if (!isMain) sides.delete(source.id);
      if (target) {
        this.#checkPlace(tilemap, target);
        await this.#checkTileSet(tilemap, target);
        this.matches.push({ target, grid: tilemap, layer: isMain ? layer : undefined });
      } else if (!isEmpty(tilemap)) {
        const name = isMain ? identifier(layer.name) : sideName(source);
        this.wanted.add(await this.#describeLayer(tilemap, name));
      }
    }
    // What an earlier export put in these has since been erased.
    for (const target of [first ? undefined : main, ...sides.values()]) {
      if (target) this.matches.push({ target, grid: blank() });
    }
  }

  async #describeLayer({ tileset, offsetX, offsetY }: Tilemap, name: string): Promise<string> {
    const place = offsetX || offsetY ? ` at offset ${offsetX}, ${offsetY}` : "";
    const using = tileset ? `, using ${await this.#describeTileSet(tileset)}` : "";
    return `create a tile layer named ${name}${place}${using}`;
  }

  async #describeTileSet(tileset: Tileset): Promise<string> {
    const name = `a tile set named ${identifier(tileset.name)}`;
    if (this.#described.has(tileset)) return identifier(tileset.name);
    this.#described.add(tileset);
    const { png, path, tileWidth, tileHeight } = await gameSheet(tileset, this.output.map.images);
    const size = `${tileWidth}x${tileHeight} tiles`;
    if (!png || tileset.extra.gamemaker) return `${name} (${size})`;
    const first = tileset.keepsNumbers ? "" : ", which starts with a blank tile";
    return `${name} (${size} from ${path}${first}; a CSV export of the map writes that sheet)`;
  }

  #checkPlace({ terrain, offsetX, offsetY }: Tilemap, { name, x, y }: RoomLayer): void {
    if (offsetX === x && offsetY === y) return;
    const offset = `${offsetX}, ${offsetY}`;
    if (terrain) this.wanted.add(`set the offset of the layer ${name} to ${offset}`);
    else {this.output.note(
        `${name} lies at ${offset} in the map. In the room it stays at ${x}, ${y}.`,
      );}
  }

  async #checkTileSet(tilemap: Tilemap, { name, tilesetId }: RoomLayer): Promise<void> {
    const { tileset } = tilemap, { project, output } = this;
    if (!tileset) return;
    const used = tilesetId ? await project.nameOf("tilesets", tilesetId) : "";
    const theirs = tilesetId && (await loadTileSet(project, tilesetId))?.tileset;
    if (!theirs && isNamed(tileset, used)) {
      // Tiles that came in as bare numbers go back as they came.
      if (!tileset.image && tileset.extra.gamemaker) return;
      if (!await project.isPresent()) {
        return output.note(`The tile set ${used} was not checked, as only the room was given.`);
      }
    }
    const isSame = theirs ? await this.#showsSheet(theirs, tileset) : false;
    const isOurs = theirs && (isSame || isNamed(tileset, used) || isPlaceholder(tileset));
    if (!isOurs || !(isSame || renumber(tilemap, tileset, theirs))) {
      const now = theirs ? ` in place of ${used} as it is now` : "";
      this.wanted.add(`give the layer ${name} ${await this.#describeTileSet(tileset)}${now}`);
    } else if (!isSame && !tileset.extra.gamemaker && !isPlaceholder(tileset)) {
      const { path } = await addGameSheet(output, tileset);
      output.note(`The sprite of ${used} differs from the map's sheet, ${path}. Import it there.`);
    }
    if (tilemap.misfits > 0) {
      output.note(
        `The mask of ${name} leaves too few index bits for its tiles' numbers. Widen it.`,
      );
    }
    if (tilemap.cellWidth !== tileset.tileWidth || tilemap.cellHeight !== tileset.tileHeight) {
      output.note(`GameMaker spaces the cells of ${name} by its tiles' size, not by the map's.`);
    }
  }

  /** GameMaker saves an imported image anew, so the pixels are compared, not the files. */
  async #showsSheet(theirs: Tileset, ours: Tileset): Promise<boolean> {
    const png = this.project.input.images.get(theirs.image?.hash ?? "");
    if (!png || !hasSameTileSize(theirs, ours)) return false;
    const isOneFile = theirs.image!.hash === ours.image?.hash && dequal(theirs.grids, ours.grids);
    if (isOneFile && ours.keepsNumbers) return true;
    const sheet = (await gameSheet(ours, this.output.map.images)).png;
    if (!sheet || theirs.originX + theirs.originY + theirs.spacingX + theirs.spacingY) return false;
    const { decodePng } = await import("../../picture/png.ts");
    const a = await decodePng(png), b = await decodePng(sheet);
    return a.width === b.width && a.height === b.height &&
      a.data.every((byte, at) => byte === b.data[at] || (at % 4 < 3 && a.data[at | 3] === 0));
  }
}

function isPlaceholder({ image, tiles }: Tileset): boolean {
  return !image && tiles.every((tile) => !tile.image);
}

function hasSameTileSize(theirs: Tileset, ours: Tileset): boolean {
  const { tileWidth, tileHeight } = sheetLayout(ours);
  return theirs.tileWidth === tileWidth && theirs.tileHeight === tileHeight;
}

/** Gives a tilemap the numbers that its tiles have in the project. False if there are none. */
function renumber({ words, mask }: Tilemap, ours: Tileset, theirs: Tileset): boolean {
  if (isPlaceholder(ours)) return true;
  if (!hasSameTileSize(theirs, ours)) return false;
  const { count, columns: exported } = sheetLayout(ours), { columns } = sheetGrid(theirs);
  // The artist's own sheet is one tile short of the one with a blank first.
  if (!ours.keepsNumbers) return tileIdLimit(theirs) >= count;
  if (!theirs.image || columns === exported) return true;
  if (columns < sheetGrid(ours).columns) return false;
  const index = mask & INDEX_BITS;
  for (let i = 0; i < words.length; i++) {
    const place = tilePlace(ours, words[i] & index);
    if (place) words[i] = words[i] & ~index | place.row * columns + place.column;
  }
  return true;
}
