import { GroutError } from "../../shared/error.ts";
import type { WholeMap } from "../../shared/map/snapshot.ts";
import { parseLink } from "../../shared/sync/link.ts";
import { Destination, printNotes } from "./map-files.ts";
import { mapLinks, open, Watcher } from "./watcher.ts";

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
  const maps: WholeMap[] = [];
  for (const each of await mapLinks(link)) {
    const map = await open(each);
    maps.push(await map.whole().finally(() => map.close()));
  }
  if (maps.length === 0) throw new GroutError("This project has no maps.");
  printNotes((await destination.write(maps)).notes);
}
