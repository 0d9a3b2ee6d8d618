// Where a .tmx map's tileset goes. Its file is shared with other maps and with people who edit it
// in Tiled, so it is replaced only when that loses nothing.
import { basename } from "pathe";
import { GroutError } from "../../error.ts";
import type { Tileset } from "../../map/records/schemas.ts";
import { extensionOf, isSafePath, relativePath, resolvePath, safeName, stemOf } from "../paths.ts";
import { type Syntax, type TiledTileset, tileset as schema } from "./document.ts";
import { fingerprint, parseNamed } from "./parse.ts";
import { editsFingerprint, originOfTileset } from "./tileset-origin.ts";
import { type Sheet, tilesetFields } from "./write-tileset.ts";
import { VERSION, type Writing } from "./writing.ts";

const SYNTAXES = new Map<string, Syntax>([["tsx", "xml"], ["tsj", "json"], ["json", "json"]]);

/** Returns the path by which the map names it. */
export async function addTilesetFile(
  writing: Writing,
  tileset: Tileset,
  sheet: Sheet,
): Promise<string> {
  const { output, map } = writing, origin = originOfTileset(tileset);
  const isTiled = SYNTAXES.has(extensionOf(tileset.path)) || origin.file !== undefined;
  const wanted = isTiled && tileset.path || `${safeName(tileset.name, "tileset")}.tsx`;
  const hasSameImages = [...sheet.paths].every(([image, path]) => image.path === path);

  const shared = await fileAt(writing, wanted);
  const isUnedited = origin.edits === editsFingerprint(tileset, map.terrains) && hasSameImages;
  if (isUnedited && shared && shared.groutid !== tileset.id && isSameSheet(shared, tileset)) {
    return wanted;
  }

  const isWritable = isSafePath(wanted) && SYNTAXES.has(extensionOf(wanted));
  let path = isWritable ? wanted : `${safeName(stemOf(wanted), "tileset")}.tsx`;
  const there = path === wanted ? shared : await fileAt(writing, path);
  const isAsImported = there && hasSameImages && fingerprint(there, ["firstgid"]) === origin.file;
  if (there !== undefined && there?.groutid !== tileset.id && !isAsImported) {
    const other = path.replace(
      /\.[^.]*$/,
      (extension) => `-${tileset.id.toString(16)}${extension}`,
    );
    output.note(
      `${path} differs from this map's tileset and is left alone. The map uses ${other}.`,
    );
    path = other;
  } else if (shared && path !== wanted) {
    output.note(`${wanted} is outside the map's folder, so the changed tileset goes in ${path}.`);
  }
  const fields = tilesetFields(writing, tileset, sheet, (named) => relativePath(path, named));
  const groutid = isUnedited && origin.writer || tileset.id;
  const file = { type: "tileset", ...VERSION, ...fields, groutid };
  return output.add(path, writing.print(file, SYNTAXES.get(extensionOf(path))));
}

/** Undefined where there is no file, and null where it is no tileset. */
async function fileAt({ output }: Writing, path: string): Promise<TiledTileset | null | undefined> {
  const bytes = await output.existing.read(resolvePath(output.path, path));
  try {
    return bytes && await parseNamed(bytes, path, "tileset", schema);
  } catch (error) {
    if (error instanceof GroutError) return null;
    throw error;
  }
}

/** Whether a file, which someone may have worked on since, still shows the same tiles. */
function isSameSheet(file: TiledTileset, tileset: Tileset): boolean {
  if (fingerprint(file, ["firstgid"]) === originOfTileset(tileset).file) return true;
  const { name = "", image = "", tilewidth, tileheight, margin = 0, spacing = 0 } = file;
  return tileset.image !== null && basename(image) === basename(tileset.image.path) &&
    name === tileset.name && tilewidth === tileset.tileWidth && tileheight === tileset.tileHeight &&
    margin === tileset.originX && spacing === tileset.spacingX;
}
