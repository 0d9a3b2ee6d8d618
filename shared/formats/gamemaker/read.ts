// A room as a map.
import { dequal } from "dequal";
import { INDEX_BITS } from "../../map/cells/cell.ts";
import type { Planes } from "../../map/cells/plane.ts";
import { type Id, stableId } from "../../map/id.ts";
import type { InputOf } from "../../map/records/record.ts";
import type { Tileset } from "../../map/records/schemas.ts";
import { makeSnapshot, type Snapshot, toLayerCells } from "../../map/snapshot.ts";
import type { FileSource, ReadResult } from "../format.ts";
import { Input } from "../input.ts";
import { highestIndex, type NumberGrid } from "../number-grids/read.ts";
import { stemOf } from "../paths.ts";
import { emptyCellMarks, INHERIT, planesOfWords } from "./cells.ts";
import { Graphics } from "./graphics.ts";
import { objectOfItem } from "./items.ts";
import { Project } from "./project.ts";
import { isFolder, parseRoom, type PlacedLayer, type Room } from "./room.ts";
import type { RoomLayer } from "./schemas.ts";
import { decodeTiles } from "./tile-data.ts";
import { type LoadedTileSet, loadTileSet, placeholder } from "./tile-sets.ts";

/** The room editor's own grid, for a room with no tile set. */
const USUAL_TILE_SIDE = 32;

export async function readRoom(path: string, source: FileSource): Promise<ReadResult> {
  const input = new Input(path, source);
  const reader = new RoomReader(new Project(input), parseRoom(await input.text()));
  return input.result(await reader.read());
}

class RoomReader {
  #layers: InputOf<"layers">[] = [];
  #objects: InputOf<"objects">[] = [];
  #tileSets = new Map<string, LoadedTileSet>();
  #grids = new Map<Id, { grid: NumberGrid; tileSet: string }>();
  #openFolders: { folder: RoomLayer; id: Id }[] = [];
  #background: string | null = null;
  #graphics: Graphics;

  constructor(readonly project: Project, readonly room: Room) {
    this.#graphics = new Graphics(project, room.name);
  }

  async read(): Promise<Snapshot> {
    const { project, room } = this;
    for (const layer of room.layers) await this.#addLayer(layer);
    const missing = [...this.#graphics.missing].join(", ");
    if (missing) project.input.note(`These sprites are missing, and show as points: ${missing}.`);
    if (room.parent) {
      project.input.note(
        `The room inherits from ${await project.nameOf("rooms", room.parent)}. Only its own ` +
          "file is read: in GameMaker, the parent's tiles show in cells that have the Inherit bit.",
      );
    }
    const tileSets = [...this.#tileSets.values()];
    const { tileWidth, tileHeight } = tileSets[0]?.tileset ??
      { tileWidth: USUAL_TILE_SIDE, tileHeight: USUAL_TILE_SIDE };
    const width = Math.max(1, Math.ceil(room.width / tileWidth));
    const height = Math.max(1, Math.ceil(room.height / tileHeight));
    const inherits = [...this.#grids.values()].some(({ grid }) =>
      grid.words.some((w) => w & INHERIT)
    );
    const map = makeSnapshot({
      settings: {
        ...{ tileWidth, tileHeight },
        name: room.name || stemOf(project.input.path),
        bounds: { x: 0, y: 0, width, height },
        background: this.#background,
        bitNames: inherits ? [{ bit: 31, name: "Inherit", colour: "#8899aa" }] : [],
        extra: { gamemaker: { width: room.width, height: room.height } },
      },
      layers: this.#layers.map((layer) =>
        layer.cellWidth === tileWidth && layer.cellHeight === tileHeight
          ? { ...layer, cellWidth: null, cellHeight: null }
          : layer
      ),
      objects: this.#objects,
      tilesets: [...tileSets.map(({ tileset }) => tileset), ...this.#graphics.tilesets()].map((
        tileset,
        order,
      ) => ({ ...tileset, order })),
      terrains: tileSets.flatMap(({ terrains }) => terrains).map((t, order) => ({ ...t, order })),
    });
    const cells = new Map<Id, Planes>(map.cells);
    for (const layer of map.layers) {
      const { grid, tileSet } = this.#grids.get(layer.id) ?? {};
      if (!grid) continue;
      const bounds = toLayerCells(map, layer, map.settings.bounds!);
      const loaded = this.#tileSets.get(tileSet!) ?? { tileset: placeholder("", 0), terrains: [] };
      cells.set(layer.id, planesOfWords(grid, loaded, bounds));
      if (grid.width > bounds.width || grid.height > bounds.height) {
        project.input.note(
          `${layer.name} is larger than the room. The rest is kept, but not shown.`,
        );
      }
    }
    return { ...map, cells };
  }

  #newLayer({ name, visible, depth, resourceType }: RoomLayer): InputOf<"layers"> {
    const id = stableId("gamemaker", "layer", name, this.#layers.length);
    const parent = this.#openFolders.at(-1)?.id;
    const layer = { id, name, visible, parent, extra: { gamemaker: { resourceType, depth } } };
    this.#layers.push(layer);
    return layer;
  }

  /** Depth decides the order, so a folder whose layers lie apart becomes several groups. */
  #enter(folders: RoomLayer[]): void {
    const shared = this.#openFolders.findIndex(({ folder }, level) => folder !== folders[level]);
    if (shared >= 0) this.#openFolders.length = shared;
    for (const folder of folders.slice(this.#openFolders.length)) {
      const { id } = Object.assign(this.#newLayer(folder), { kind: "group" });
      this.#openFolders.push({ folder, id });
    }
  }

  async #addLayer(from: PlacedLayer): Promise<void> {
    this.#enter(from.folders);
    const layer = this.#newLayer(from), items = from.instances ?? from.assets;
    if (isFolder(from)) layer.kind = "group";
    else if (from.tiles) await this.#fillTiles(layer, from, decodeTiles(from.tiles, from.name));
    else if (items) {
      layer.kind = "object";
      for (const item of items) {
        const number = this.#objects.length + 1;
        this.#objects.push(await objectOfItem(this.#graphics, item, layer.id, number));
      }
    } else await this.#fillPicture(layer, from);
  }

  async #fillTiles(layer: InputOf<"layers">, from: RoomLayer, grid: NumberGrid): Promise<void> {
    const { project } = this, { tilesetId } = from;
    const name = tilesetId ? await project.nameOf("tilesets", tilesetId) : "";
    if (tilesetId || grid.words.some((word) => word & INDEX_BITS)) {
      const known = this.#tileSets.get(name);
      const loaded = known ?? (tilesetId ? await loadTileSet(project, tilesetId) : undefined);
      const tileSet = loaded ?? { tileset: this.#guessTileset(name, from), terrains: [] };
      if (!tileSet.tileset.image) tileSet.tileset = withNumbersUpTo(tileSet.tileset, grid);
      this.#tileSets.set(name, tileSet);
      layer.cellWidth = tileSet.tileset.tileWidth;
      layer.cellHeight = tileSet.tileset.tileHeight;
    }
    Object.assign(layer, { offsetX: from.x, offsetY: from.y });
    Object.assign(layer.extra!.gamemaker!, emptyCellMarks(grid));
    this.#grids.set(layer.id, { grid, tileSet: name });
  }

  /** A layer has as many cells as cover the room, which gives the size of its tiles. */
  #guessTileset(name: string, layer: RoomLayer): Tileset {
    // One that was never painted has no cells, so another has to tell.
    const painted = [layer, ...this.room.layers].filter(({ tiles }) => tiles?.SerialiseWidth);
    const like = painted.find(({ tilesetId }) => dequal(tilesetId, layer.tilesetId)) ?? painted[0];
    const { SerialiseWidth: width = 0, SerialiseHeight: height = 0 } = like?.tiles ?? {};
    this.project.input.note(
      `The tile set ${name || "of a layer"} is missing, so its tiles show as numbers. Open the ` +
        "room with its project's folder, or supply the sheet later.",
    );
    const side = (pixels: number, cells: number) => {
      const least = Math.ceil(pixels / cells) || USUAL_TILE_SIDE;
      const round = 2 ** Math.ceil(Math.log2(least));
      return cells === 0 ? USUAL_TILE_SIDE : Math.ceil(pixels / round) === cells ? round : least;
    };
    const size = {
      tileWidth: side(this.room.width, width),
      tileHeight: side(this.room.height, height),
    };
    return { ...placeholder(name, 0), ...size };
  }

  /** Backgrounds, and the layers that only keep their place: paths and effects. */
  async #fillPicture(layer: InputOf<"layers">, from: RoomLayer): Promise<void> {
    const { input } = this.project, { name, spriteId, colour } = from;
    Object.assign(layer, { kind: "image", offsetX: from.x, offsetY: from.y });
    if (from.resourceType !== "GMRBackgroundLayer") {
      input.note(`The layer ${name} is not shown. It stays in the room.`);
    } else if (spriteId) {
      layer.image = await this.project.spriteImage(spriteId);
      layer.opacity = (colour >>> 24) / 255;
      if (from.htiled || from.vtiled || from.stretch) {
        input.note(`The background ${name} is shown once, at its own size.`);
      }
    } else if (from.visible) {
      const channel = (shift: number) => (colour >>> shift & 255).toString(16).padStart(2, "0");
      const shifts = colour >>> 24 === 255 ? [0, 8, 16] : [0, 8, 16, 24];
      this.#background ??= `#${shifts.map(channel).join("")}`;
    }
  }
}

function withNumbersUpTo(tileset: Tileset, { words }: NumberGrid): Tileset {
  const { grids } = placeholder("", highestIndex(words));
  return grids[0].rows > tileset.grids[0].rows ? { ...tileset, grids } : tileset;
}
