import { GroutError } from "../../shared/error.ts";
import { fetchMaps } from "../../shared/formats/download.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { Destination, printNotes } from "./map-files.ts";
import { Watcher } from "./watcher.ts";

export async function exportLink(
  address: string,
  output: string,
  { watch = false }: { watch?: boolean } = {},
): Promise<void> {
  const link = parseLink(address), destination = new Destination(output);
  if (link.kind === "project" && !destination.takesMany) {
    throw new GroutError(
      "A project has several maps. Put {name} in the path: 'levels/{name}.tmj'.",
    );
  }
  if (watch) return await new Watcher(link, destination).run();
  printNotes((await destination.write(await fetchMaps(link))).notes);
}
