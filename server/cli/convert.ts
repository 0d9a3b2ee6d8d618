import { pickLevel } from "../../shared/formats/formats.ts";
import { Destination, printNotes, type ReadFlags, readLevels } from "./map-files.ts";

export async function convert(input: string, output: string, flags: ReadFlags = {}): Promise<void> {
  const destination = new Destination(output), levels = await readLevels(input, flags);
  const takesAll = destination.takesMany && flags.level === undefined;
  const { notes } = await destination.write(
    takesAll ? levels : [pickLevel(levels, input, flags.level)],
  );
  printNotes(notes);
}
