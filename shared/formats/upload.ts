import type { WholeMap } from "../map/snapshot.ts";
import { addMap, addProject, deleteForGood, describe, moveToTrash } from "../sync/api.ts";
import type { Access, Link } from "../sync/link.ts";
import { type Details, linkTo } from "../sync/listing.ts";
import { mapLinks, openMap } from "./download.ts";
import { fitToJoin } from "./share-records.ts";

/**
 * Makes live maps, with the server's key or in a project. Several, with the key, become a project
 * named `projectName`. Returns the one map, or the project.
 */
export async function uploadMaps(
  place: Access | Link,
  maps: readonly WholeMap[],
  projectName: string,
  report: (fraction: number) => void = () => {},
): Promise<Details> {
  if ("id" in place) maps = await fitToProject(maps, place);
  if (maps.length === 1) return await addMap(place, maps[0]);
  const project = "id" in place
    ? place
    : linkTo(await addProject(place, projectName), place.server);
  try {
    for (const [at, map] of maps.entries()) {
      await addMap(project, map);
      report((at + 1) / maps.length);
    }
  } catch (error) {
    // Half a project is of no use. If it cannot be removed, the first failure is the one to tell.
    if (project !== place) await moveToTrash(project).then(() => deleteForGood(project), () => {});
    throw error;
  }
  return await describe(project);
}

async function fitToProject(
  maps: readonly WholeMap[],
  project: Link,
): Promise<readonly WholeMap[]> {
  const [link] = await mapLinks(project);
  if (!link) return maps;
  const member = await openMap(link), { view } = member;
  member.close();
  return maps.map((map) => ({ ...map, snapshot: fitToJoin(map.snapshot, view) }));
}
