import { GroutError } from "../error.ts";
import type { WholeMap } from "../map/snapshot.ts";
import { describe } from "../sync/api.ts";
import type { Link } from "../sync/link.ts";
import { linkTo } from "../sync/listing.ts";
import { LiveMap } from "../sync/live-map.ts";

/** A map's own link, or those of a project's maps. */
export async function mapLinks(link: Link): Promise<Link[]> {
  if (link.kind === "map") return [link];
  const { maps } = await describe(link);
  return maps.filter(({ trashed }) => !trashed).map((map) => linkTo(map, link.server));
}

export async function openMap(link: Link): Promise<LiveMap> {
  const map = new LiveMap(link);
  await map.synced().catch((error) => {
    map.close();
    throw error;
  });
  return map;
}

/** What a map's or a project's link opens, as it is now. */
export async function fetchMaps(
  link: Link,
  report: (fraction: number) => void = () => {},
): Promise<WholeMap[]> {
  const links = await mapLinks(link), maps: WholeMap[] = [];
  if (links.length === 0) throw new GroutError("This project has no maps.");
  for (const each of links) {
    const map = await openMap(each);
    maps.push(await map.whole().finally(() => map.close()));
    report(maps.length / links.length);
  }
  return maps;
}
