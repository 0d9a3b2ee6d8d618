// Putting a map's tiles into a room that exists.
import { GroutError } from "../../error.ts";
import { INDEX_BITS, TILE_BITS } from "../../map/cells/cell.ts";
import { planeSources } from "../../map/cells/plane.ts";
import type { Layer } from "../../map/records/schemas.ts";
import { planesOf, type Snapshot, type WholeMap } from "../../map/snapshot.ts";
import { solidCells } from "../cell-data.ts";
import type { FileSource, WriteResult } from "../format.ts";
import { Input } from "../input.ts";
import { FEATURES, noteLosses } from "../number-grids/losses.ts";
import type { NumberGrid } from "../number-grids/read.ts";
import { originOf } from "../origin.ts";
import { Output } from "../output.ts";
import { stemOf } from "../paths.ts";
import { counted } from "../text.ts";
import { exportArea } from "../tilemaps.ts";
import { INHERIT, restoreMarks } from "./cells.ts";
import { placement } from "./items.ts";
import { identifier, type Match, Matcher } from "./matching.ts";
import { Project } from "./project.ts";
import { parseRoom, type Room } from "./room.ts";
import { decodeTiles, rewriteTiles } from "./tile-data.ts";

const EMPTY_ROOM = { name: "", width: 0, height: 0, parent: null, layers: [] };

export async function patchRoom(
  map: WholeMap,
  path: string,
  existing: FileSource,
): Promise<WriteResult> {
  const output = new Output(map, path, existing), bytes = await existing.read(path);
  // A byte-order mark stays in the text, so that it stays in the file.
  let text = bytes && new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const room = text === undefined ? EMPTY_ROOM : parseRoom(text);
  const matcher = new Matcher(output, new Project(new Input(path, existing)), room);
  const layers = map.snapshot.layers.filter(({ kind }) => kind === "tile");
  const targets = layers.map(({ name }) => matcher.take(name));
  for (const [at, layer] of layers.entries()) {
    await matcher.match(layer, targets[at]);
    matchSolidCells(matcher, layer);
  }
  const steps = [...matcher.wanted];
  if (text === undefined) {
    throw new GroutError(
      "There is no such room, and an export only changes one that exists. In GameMaker, " +
        `${[`create a room named ${identifier(stemOf(path))}`, ...steps].join("; ")}. ` +
        "Then save, and export to that room's .yy file. A .grout file needs no room edits.",
    );
  }
  if (steps.length > 0) {
    throw new GroutError(`In GameMaker, ${steps.join("; ")}. Then save, and export again.`);
  }

  const eol = text.includes("\r\n") ? "\r\n" : "\n", original = text;
  const lastFirst = matcher.matches.sort((a, b) =>
    b.target.tiles!.span[0] - a.target.tiles!.span[0]
  );
  for (const match of lastFirst) {
    const tiles = match.target.tiles!, [start, end] = tiles.span;
    const old = decodeTiles(tiles, match.target.name), grid = merged(output, room, old, match);
    if (grid.words.length === old.words.length && grid.words.every((w, i) => w === old.words[i])) {
      continue;
    }
    text = text.slice(0, start) + rewriteTiles(text.slice(start, end), tiles, grid, eol) +
      text.slice(end);
  }
  noteWhatStays(output, room);
  return output.result(text === original ? bytes! : text);
}

/** A tile has no solid flag in GameMaker, so games test a hidden layer: `Ground_solid`. */
function matchSolidCells(matcher: Matcher, layer: Layer): void {
  const { output } = matcher, map = output.map.snapshot, name = identifier(`${layer.name}_solid`);
  const kinds = [...map.terrains, ...map.tilesets.flatMap(({ tiles }) => tiles)];
  // Where nothing can be solid, a layer of that name is someone's own work.
  if (!kinds.some(({ solid }) => solid)) return;
  const target = matcher.take(name), solid = solidCells(map, layer);
  const { width, height } = exportArea(map, layer);
  if (target) {
    const words = solid ? Uint32Array.from(solid) : new Uint32Array(width * height);
    matcher.matches.push({ target, grid: { width, height, words } });
  } else if (solid) {
    output.note(
      `The solid cells of "${layer.name}" are left out. Give the room a hidden tile layer named ` +
        `${name}, and each export puts tile 1 there wherever a cell is solid.`,
    );
  }
}

/** The room's words with the map's laid over them. The layer grows only to hold tiles. */
function merged(output: Output, room: Room, old: NumberGrid, match: Match): NumberGrid {
  const { grid, layer, target: { name } } = match;
  const grows = holdsOutside(grid, old, ~0);
  const width = grows ? Math.max(old.width, grid.width) : old.width;
  const height = grows ? Math.max(old.height, grid.height) : old.height;
  const sizes = `${name} is ${old.width}x${old.height} cells in the room and ` +
    `${grid.width}x${grid.height} in the map`;
  // A layer that was never painted has no cells, however large its room is.
  if (grows && (old.words.length > 0 || outgrows(output.map.snapshot, room))) {
    output.note(`${sizes}, so it has grown. Enlarge the room in GameMaker to match.`);
  }
  if (holdsOutside(old, grid, INDEX_BITS)) output.note(`${sizes}. Tiles beyond the map stay.`);

  const before = { width, height, words: new Uint32Array(width * height) };
  copyInto(before, old);
  const after = { width, height, words: before.words.slice() }, { words } = after;
  copyInto(after, grid);
  if (layer) restoreMarks(layer, after);
  // In a child room the bit hides a cell's own tile, so a changed cell must lose it.
  for (let i = 0; room.parent && i < words.length; i++) {
    const isChanged = (words[i] ^ before.words[i]) & TILE_BITS;
    words[i] = words[i] & ~INHERIT | (isChanged ? 0 : before.words[i] & INHERIT);
  }
  return after;
}

function outgrows(map: Snapshot, room: Room): boolean {
  const { width, height } = originOf(map).bounds, { tileWidth, tileHeight } = map.settings;
  return (width - 1) * tileWidth >= room.width || (height - 1) * tileHeight >= room.height;
}

function holdsOutside({ width, words }: NumberGrid, other: NumberGrid, bits: number): boolean {
  if (width <= other.width && words.length <= width * other.height) return false;
  return words.some((word, at) =>
    word & bits && (at % width >= other.width || at >= other.height * width)
  );
}

function copyInto(to: NumberGrid, from: NumberGrid): void {
  const width = Math.min(to.width, from.width);
  for (let y = 0; y < Math.min(to.height, from.height); y++) {
    to.words.set(from.words.subarray(y * from.width, y * from.width + width), y * to.width);
  }
}

function noteWhatStays(output: Output, room: Room): void {
  const map = output.map.snapshot;
  const items = room.layers.flatMap(({ instances, assets }) => instances ?? assets ?? []);
  const unwritten = map.objects
    .filter((object) => Object(object.extra.gamemaker).placement !== placement(object)).length;
  if (unwritten > 0 || (map.settings.extra.gamemaker && map.objects.length < items.length)) {
    output.note(
      `Only tiles are written, so the room keeps its own instances and assets ` +
        `(${counted(items.length, "item")}, where the map has ${map.objects.length}, ` +
        `${unwritten} of them new or moved). A .grout file holds objects.`,
    );
  }
  const used = new Set(map.layers.flatMap(({ id }) => [...planeSources(planesOf(map, id).tiles)]));
  for (const { id, name, tileset } of map.terrains) {
    if (!tileset && used.has(id)) output.note(`"${name}" has no art, so its cells are left empty.`);
  }
  // What came from the room is still in it.
  const isNew = ({ extra }: { extra: object }) => !("gamemaker" in extra);
  const added = { ...map, layers: map.layers.filter(isNew), tilesets: map.tilesets.filter(isNew) };
  const mayBeTheRooms = [
    "image layers",
    "animations",
    "layer opacity",
    "layer visibility",
  ] as const;
  noteLosses(output, [
    ...mayBeTheRooms.filter((feature) => FEATURES[feature](added)),
    ...["properties", "collision shapes", "tileset offsets", "masks"] as const,
  ]);
}
