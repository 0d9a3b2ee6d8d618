// Small GameMaker projects, laid out as each generation of the IDE saves them.
import type { Files } from "../../../../shared/formats/format.ts";
import { compress } from "../../../../shared/formats/gamemaker/tile-data.ts";
import { encodeText } from "../../../../shared/formats/text.ts";
import { pngSize } from "../../../../shared/picture/png.ts";
import { numberedSheet, SIDE } from "../../../support/numbered-sheet.ts";

export const ROOM = "rooms/Cave/Cave.yy";
export const STYLES = ["2.2", "2.3", "2024"] as const;
export type Style = typeof STYLES[number];

export interface ProjectOptions {
  style?: Style;
  width?: number;
  height?: number;
  /** Top first. A layer with `words` or `tileSet` is a tile layer; other fields pass as they are. */
  layers: Record<string, unknown>[];
  tileSets?: Record<string, { png?: Uint8Array } & Record<string, unknown>>;
  parent?: string;
}

export async function projectFiles(options: ProjectOptions): Promise<Files> {
  const { style = "2024", width = 4, height = 3, tileSets = { Rock: {} } } = options;
  const isOld = style === "2.2", files: Files = new Map();
  const refer = (folder: string, name: string) =>
    isOld ? `guid-${folder}-${name}` : { name, path: `${folder}/${name}/${name}.yy` };
  const typed = (type: string) => ({ [isOld ? "modelName" : "resourceType"]: type });
  const save = (folder: string, name: string, type: string, fields: object) => {
    const id = isOld ? { id: refer(folder, name) } : {};
    let text = JSON.stringify({ ...id, ...typed(type), name, ...fields }, null, 2)
      .replace(/"<([^"]*)>"/g, (_, rows) => `[\n      ${rows.replaceAll(";", ",\n      ")}\n    ]`);
    if (!isOld) text = text.replace(/([^,[{\s])(\n\s*[\]}])/g, "$1,$2");
    files.set(`${folder}/${name}/${name}.yy`, encodeText(text));
  };
  const rows = (list: number[], length: number) =>
    `<${list.map((n, i) => i === 0 ? n : `${i % length ? "," : ";"}${n}`).join("")}>`;
  let depth = 0;
  const layerOf = ({ words, tileSet, layers, ...fields }: Record<string, unknown>): object => {
    const common = { depth: depth += 100, visible: true };
    if (!words && tileSet === undefined) {
      return { ...common, ...fields, layers: (layers as typeof options.layers ?? []).map(layerOf) };
    }
    const all = Uint32Array.from(words as number[] ?? Array(width * height).fill(0));
    const data = style === "2024"
      ? { TileCompressedData: rows(compress(all), 20), TileDataFormat: 1 }
      : { TileSerialiseData: rows([...all], width) };
    return {
      ...{ ...typed("GMRTileLayer"), ...common, x: 0, y: 0, ...fields },
      tiles: { SerialiseHeight: height, SerialiseWidth: width, ...data },
      tilesetId: tileSet === null ? null : refer("tilesets", tileSet as string ?? "Rock"),
    };
  };
  save("rooms", "Cave", "GMRoom", {
    layers: options.layers.map(layerOf),
    parentRoom: options.parent ? refer("rooms", options.parent) : null,
    roomSettings: { Width: width * SIDE - 1, Height: height * SIDE },
  });
  for (const [name, { png: given, ...fields }] of Object.entries(tileSets)) {
    const png = given ?? await numberedSheet(12, 4, { blankFirst: true });
    const size = isOld
      ? { tilewidth: SIDE, tileheight: SIDE }
      : { tileWidth: SIDE, tileHeight: SIDE };
    save("tilesets", name, "GMTileSet", {
      ...size,
      spriteId: refer("sprites", `s${name}`),
      ...fields,
    });
    const origin = isOld ? { xorig: 10, yorig: 6 } : { sequence: { xorigin: 10, yorigin: 6 } };
    const frames = [{ [isOld ? "id" : "name"]: "frame" }];
    save("sprites", `s${name}`, "GMSprite", { ...pngSize(png), ...origin, frames });
    files.set(`sprites/s${name}/frame.png`, png);
  }
  save("objects", "oPlayer", "GMObject", { properties: [{ id: "guid-lives", varName: "lives" }] });
  return files;
}
