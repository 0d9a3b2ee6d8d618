// What each format is called and can do. The page shows this without loading any of them.

export interface FormatInfo {
  title: string;
  /** In lower case, without the dot. The first is the usual one, and names the format. */
  extensions: readonly string[];
  mediaType: string;
  reads: boolean;
  writes: boolean;
}

const BINARY = "application/octet-stream", JSON_TYPE = "application/json";

export const FORMATS: readonly FormatInfo[] = [
  {
    title: "Grout",
    extensions: ["grout"],
    mediaType: BINARY,
    reads: true,
    writes: true,
  },
  {
    title: "Tiled XML",
    extensions: ["tmx"],
    mediaType: "application/xml",
    reads: true,
    writes: true,
  },
  {
    title: "Tiled JSON, for Phaser",
    extensions: ["tmj", "json"],
    mediaType: JSON_TYPE,
    reads: true,
    writes: true,
  },
  {
    title: "Tiled tileset",
    extensions: ["tsx"],
    mediaType: "application/xml",
    reads: true,
    writes: false,
  },
  {
    title: "Tiled JSON tileset",
    extensions: ["tsj"],
    mediaType: JSON_TYPE,
    reads: true,
    writes: false,
  },
  {
    title: "Godot 4 scene",
    extensions: ["tscn"],
    mediaType: "text/plain; charset=utf-8",
    reads: false,
    writes: true,
  },
  {
    title: "GameMaker room",
    extensions: ["yy"],
    mediaType: JSON_TYPE,
    reads: true,
    writes: true,
  },
  {
    title: "LDtk project",
    extensions: ["ldtk"],
    mediaType: JSON_TYPE,
    reads: true,
    writes: false,
  },
  {
    title: "Blitz map",
    extensions: ["map"],
    mediaType: BINARY,
    reads: true,
    writes: true,
  },
  {
    title: "CSV",
    extensions: ["csv"],
    mediaType: "text/csv; charset=utf-8",
    reads: true,
    writes: true,
  },
  {
    title: "PNG picture",
    extensions: ["png"],
    mediaType: "image/png",
    reads: false,
    writes: true,
  },
];
