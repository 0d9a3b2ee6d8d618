// Reads a .grout map. Copy this file into your game: it needs no library. MIT licence.
//
//   const map = readGrout(await (await fetch("cave.grout")).arrayBuffer());

/** Parts of a word, once it has been ANDed with its tilemap's mask. Apply them in this order. */
export const INDEX = 0x7ffff, MIRROR = 1 << 28, FLIP = 1 << 29, ROTATE = 1 << 30;

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;
const LAYER_KINDS = ["tile", "object", "image"] as const;
const SHAPES = ["point", "rectangle", "ellipse", "polygon", "polyline", "tile"] as const;

export type Properties = Record<string, unknown>;

export interface Outline {
  shape: typeof SHAPES[number];
  x: number;
  y: number;
  width: number;
  height: number;
  /** Degrees clockwise about x, y. */
  rotation: number;
  points: { x: number; y: number }[];
}

export interface Tile {
  number: number;
  solid: boolean;
  type: string;
  animation: { number: number; milliseconds: number }[];
  collision: Outline[];
  properties: Properties;
}

export interface Tileset {
  name: string;
  /** Its sheet among the map's `images`, or -1. Tile n is the sheet's nth, row by row. */
  image: number;
  tileWidth: number;
  tileHeight: number;
  columns: number;
  count: number;
  offsetX: number;
  offsetY: number;
  /** Only the tiles of which there is something to say, by number. */
  tiles: Map<number, Tile>;
  properties: Properties;
}

export interface Layer {
  name: string;
  kind: typeof LAYER_KINDS[number];
  visible: boolean;
  image: number;
  opacity: number;
  x: number;
  y: number;
  properties: Properties;
}

export interface Grid {
  name: string;
  layer: Layer;
  tileset: Tileset | undefined;
  width: number;
  height: number;
  cellWidth: number;
  cellHeight: number;
  mask: number;
  /** In pixels. */
  x: number;
  y: number;
  /** Row by row. In a tilemap, index 0 is empty. */
  words: Uint32Array;
  /** On a hexagonal map, each cell's sixths of a turn clockwise, where any cell is turned. */
  turns?: Uint32Array;
}

export interface MapObject extends Outline {
  name: string;
  type: string;
  layer: Layer;
  number: number;
  visible: boolean;
  tileset: Tileset | undefined;
  word: number;
  /** Where x, y is drawn, with the projection and the layer's offset applied. */
  screenX: number;
  screenY: number;
  properties: Properties;
}

export interface MapInfo {
  name: string;
  width: number;
  height: number;
  tileWidth: number;
  tileHeight: number;
  orientation: typeof ORIENTATIONS[number];
  mask: number;
  staggerAxis: "x" | "y";
  staggerIndex: "even" | "odd";
  hexSideLength: number;
  /** Each named user bit, as a value to AND with a word. */
  bits: Record<string, number>;
  properties: Properties;
}

export interface GroutMap extends MapInfo {
  tilesets: Tileset[];
  /** Bottom first, as are the tilemaps and the objects. */
  layers: Layer[];
  tilemaps: Grid[];
  /** For each layer with solid cells, a grid in which they are 1. */
  solids: Grid[];
  objects: MapObject[];
  /** PNG files. */
  images: Uint8Array<ArrayBuffer>[];
}

export function readGrout(file: ArrayBuffer | Uint8Array): GroutMap {
  const bytes = new Uint8Array(file), view = new DataView(bytes.buffer), utf8 = new TextDecoder();
  if (bytes.length < 20 || utf8.decode(bytes.subarray(0, 8)) !== "GROUT\r\n\x1a") {
    throw new Error("This is not a .grout file.");
  }
  let at = 8;
  const uint = () => view.getUint32((at += 4) - 4, true), int = () => uint() | 0;
  const float = () => view.getFloat32((at += 4) - 4, true);
  if (uint() !== 1) throw new Error("This .grout file needs a newer loader.");
  if (uint() !== bytes.length || uint() !== crc32(bytes.subarray(20))) {
    throw new Error("This .grout file is damaged.");
  }

  const blob = () => {
    const size = uint(), start = at;
    at += (size & ~3) + 4;
    return bytes.subarray(start, start + size);
  };
  const text = () => utf8.decode(blob());
  const list = <Item>(read: () => Item) => Array.from({ length: uint() }, read);
  const properties = (): Properties =>
    Object.fromEntries(list(() => {
      const name = text(), type = uint(), value = text();
      const isText = type === 0 || type === 3 || type === 4;
      return [name, isText ? value : JSON.parse(value)];
    }));
  const outline = (): Outline => ({
    shape: SHAPES[uint()],
    x: float(),
    y: float(),
    width: float(),
    height: float(),
    rotation: float(),
    points: list(() => ({ x: float(), y: float() })),
  });
  const info = (): MapInfo => ({
    name: text(),
    width: uint(),
    height: uint(),
    tileWidth: uint(),
    tileHeight: uint(),
    orientation: ORIENTATIONS[uint()],
    mask: uint(),
    staggerAxis: uint() ? "y" : "x",
    staggerIndex: uint() ? "odd" : "even",
    hexSideLength: uint(),
    bits: Object.fromEntries(list(() => [2 ** uint(), text()].reverse())),
    properties: properties(),
  });
  const tile = (): Tile => ({
    number: uint(),
    solid: uint() === 1,
    type: text(),
    animation: list(() => ({ number: uint(), milliseconds: uint() })),
    collision: list(outline),
    properties: properties(),
  });
  const tileset = (): Tileset => ({
    name: text(),
    image: int(),
    tileWidth: uint(),
    tileHeight: uint(),
    columns: uint(),
    count: uint(),
    offsetX: float(),
    offsetY: float(),
    tiles: new Map(list(tile).map((tile) => [tile.number, tile])),
    properties: properties(),
  });
  const layer = (): Layer => ({
    name: text(),
    kind: LAYER_KINDS[uint()],
    visible: uint() === 1,
    image: int(),
    opacity: float(),
    x: float(),
    y: float(),
    properties: properties(),
  });
  const grid = (): Grid => {
    const head = {
      name: text(),
      layer: layers[uint()],
      tileset: tilesets[int()],
      width: uint(),
      height: uint(),
      cellWidth: uint(),
      cellHeight: uint(),
      mask: uint(),
      x: float(),
      y: float(),
    };
    const words = new Uint32Array(head.width * head.height);
    for (let cell = 0; cell < words.length;) {
      const count = int();
      if (count < 0) words.fill(uint(), cell, cell -= count);
      else for (let i = 0; i < count; i++) words[cell++] = uint();
    }
    return { ...head, words };
  };
  const object = (): MapObject => ({
    name: text(),
    type: text(),
    layer: layers[uint()],
    number: uint(),
    visible: uint() === 1,
    tileset: tilesets[int()],
    word: uint(),
    screenX: float(),
    screenY: float(),
    ...outline(),
    properties: properties(),
  });

  const tilesets: Tileset[] = [], layers: Layer[] = [], tilemaps: Grid[] = [], solids: Grid[] = [];
  const objects: MapObject[] = [], images: Uint8Array<ArrayBuffer>[] = [];
  let map: MapInfo | undefined;
  while (at < bytes.length) {
    const tag = utf8.decode(bytes.subarray(at, at += 4)), end = uint() + at;
    if (tag === "INFO") map = info();
    if (tag === "TSET") tilesets.push(tileset());
    if (tag === "LAYR") layers.push(layer());
    if (tag === "TMAP") tilemaps.push(grid());
    if (tag === "TURN") tilemaps.at(-1)!.turns = grid().words;
    if (tag === "SOLD") solids.push(grid());
    if (tag === "OBJT") objects.push(object());
    if (tag === "IMAG") images.push(blob());
    at = end;
  }
  if (!map) throw new Error("This .grout file has no tilemaps. Export it from Grout again.");
  return { ...map, tilesets, layers, tilemaps, solids, objects, images };
}

/** The word under a pixel of an orthogonal map; 0 outside the grid. */
export function wordAtPixel(grid: Grid, x: number, y: number): number {
  const column = Math.floor((x - grid.x) / grid.cellWidth);
  const row = Math.floor((y - grid.y) / grid.cellHeight);
  const isInside = column >= 0 && row >= 0 && column < grid.width && row < grid.height;
  return isInside ? grid.words[row * grid.width + column] : 0;
}

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) {
    crc ^= bytes[at];
    for (let bit = 0; bit < 8; bit++) crc = crc >>> 1 ^ 0xedb88320 & -(crc & 1);
  }
  return ~crc >>> 0;
}
