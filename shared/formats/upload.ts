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
export function uploadMaps(
  place: Access | Link,
  maps: readonly WholeMap[],
  projectName: string,
): Promise<Details> {
  return withPlaceFor(place, maps.length, projectName, (place) => addMaps(place, maps));
}

/** Makes the project that `count` maps need, if any, and removes it if adding them fails or stops. */
export async function withPlaceFor(
  place: Access | Link,
  count: number,
  projectName: string,
  add: (place: Access | Link) => Promise<Details>,
): Promise<Details> {
  if (count === 1 || "id" in place) return await add(place);
  const project = linkTo(await addProject(place, projectName), place.server);
  try {
    return await add(project);
  } catch (error) {
    // If it cannot be removed, the first failure is the one to tell.
    await moveToTrash(project).then(() => deleteForGood(project)).catch(() => {});
    throw error;
  }
}

/** `place` is a project where there are several. */
export async function addMaps(
  place: Access | Link,
  maps: readonly WholeMap[],
  report: (fraction: number) => void = () => {},
): Promise<Details> {
  if ("id" in place) maps = await fitToProject(maps, place);
  if (maps.length === 1) return await addMap(place, maps[0]);
  for (const [at, map] of maps.entries()) {
    await addMap(place, map);
    report((at + 1) / maps.length);
  }
  return await describe(place as Link);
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
