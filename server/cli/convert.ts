import { pickLevel } from "../../shared/formats/formats.ts";
import { extensionOf } from "../../shared/formats/paths.ts";
import { setSliceMs } from "../../shared/picture/pacing.ts";
import { Destination, printNotes, type ReadFlags, readLevels } from "./map-files.ts";

export async function convert(input: string, output: string, flags: ReadFlags = {}): Promise<void> {
  // Nothing else in this process waits for a turn.
  setSliceMs(Infinity);
  const destination = new Destination(output), onlyToDraw = extensionOf(output) === "png";
  const levels = await readLevels(input, flags, { onlyToDraw });
  const takesAll = destination.takesMany && flags.level === undefined;
  const { notes } = await destination.write(
    takesAll ? levels : [pickLevel(levels, input, flags.level)],
  );
  printNotes(notes);
}
