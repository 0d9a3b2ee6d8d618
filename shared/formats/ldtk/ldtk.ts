// LDtk projects, with their levels inside or in `.ldtkl` files. Each level becomes a map.
import { GroutError } from "../../error.ts";
import { checked } from "../../map/records/record.ts";
import type { FileSource, Format, ReadResult } from "../format.ts";
import { Input } from "../input.ts";
import { resolvePath } from "../paths.ts";
import { decodeText, parseJson } from "../text.ts";
import { LevelReader } from "./level.ts";
import * as schemas from "./schemas.ts";
import type { Level } from "./schemas.ts";
import { Sheets } from "./sheets.ts";

async function read(path: string, source: FileSource): Promise<ReadResult> {
  const input = new Input(path, source), json = parseJson(await input.text());
  if (Object(json).layerInstances !== undefined) {
    throw new GroutError("It is one level of an LDtk project. Open the project's .ldtk file.");
  }
  const project = checked(schemas.project, json as never, "the project");
  const worlds = project.worlds.length > 0 ? project.worlds : [{ identifier: "", ...project }];
  const uses = Map.groupBy(worlds.flatMap(({ levels }) => levels), ({ identifier }) => identifier);
  const sheets = await Sheets.load(input, project), readers: LevelReader[] = [];
  for (const { identifier: world, levels } of worlds) {
    for (const listed of levels) {
      const level = await withLayers(input, listed), { identifier } = listed;
      if (!level) continue;
      const name = uses.get(identifier)!.length > 1 && world
        ? `${world}_${identifier}`
        : identifier;
      const reader = new LevelReader(input, project, sheets, level, { name, world });
      await reader.read();
      readers.push(reader);
    }
  }
  if (readers.length === 0) {
    const file = worlds.flatMap(({ levels }) => levels)[0]?.externalRelPath;
    throw new GroutError(
      file ? `Its level files, such as ${file}, are missing.` : "The project has no levels.",
    );
  }
  // Levels share their tilesets, which are whole only once every level has been read.
  return input.result(...readers.map((reader) => reader.snapshot()));
}

async function withLayers(input: Input, level: Level): Promise<Level | undefined> {
  const { externalRelPath: file, identifier } = level;
  if (level.layerInstances || !file) return level;
  const bytes = await input.find(resolvePath(input.path, file));
  if (!bytes) return void input.note(`${file} is missing, so the level ${identifier} is left out.`);
  try {
    return checked(schemas.level, parseJson(decodeText(bytes)) as never, "the level");
  } catch (error) {
    if (error instanceof GroutError) error.message = `${file}: ${error.message}`;
    throw error;
  }
}

const ldtk: Format = { read };

export default ldtk;
