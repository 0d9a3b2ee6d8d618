import type { WholeMap } from "../../../shared/map/snapshot.ts";
import type { Link } from "../../../shared/sync/link.ts";
import { LiveMap } from "../../../shared/sync/live-map.ts";

/** A map as it is now, for a page that does not have it open. */
export async function readWhole(link: Link): Promise<WholeMap> {
  const map = new LiveMap(link);
  try {
    await map.synced();
    return await map.whole();
  } finally {
    map.close();
  }
}
