// What this browser may open and where it may make maps: the server's key, and links it has used.
import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";
import { GroutError } from "../../shared/error.ts";
import { describe } from "../../shared/sync/api.ts";
import { type Access, allows, formatLink, type Link, ROLES } from "../../shared/sync/link.ts";
import { type Details, linkTo, type Summary } from "../../shared/sync/listing.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import type { Editor } from "../editor.ts";
import { recall, remember } from "../preferences.ts";
import { navigate, thisServer } from "./address.tsx";

export const serverKey: Signal<Access | null> = signal(null);

/** Several servers can share an origin, and so a storage, under different sub-paths. */
function stored(what: string): string {
  return `${what}:${thisServer()}`;
}

export function recallKey(): void {
  setKey(recall(stored("key"), v.string()) ?? null);
}

export function setKey(secret: string | null): void {
  remember(stored("key"), secret);
  serverKey.value = secret ? { server: thisServer(), secret } : null;
}

const opened = v.object({
  kind: v.picklist(["map", "project"]),
  id: v.string(),
  secret: v.string(),
  role: v.picklist(ROLES),
  name: v.string(),
});
export type Opened = v.InferOutput<typeof opened>;

export function openedLinks(): Opened[] {
  return recall(stored("opened"), v.array(opened)) ?? [];
}

export function forgetOpened(isMeant: (link: Opened) => boolean): void {
  remember(stored("opened"), openedLinks().filter((link) => !isMeant(link)));
}

/** A link of each role is kept, so that trying a view link does not lose the owner's. */
export function noteOpened({ kind, id, secret, role, name }: Opened): void {
  const others = openedLinks().filter((link) => link.id !== id || link.role !== role);
  remember(stored("opened"), [{ kind, id, secret, role, name }, ...others]);
}

/** The same link with the server's key for its secret, if this browser has that. */
export function withKey(link: Link): Link {
  return { ...link, secret: serverKey.value?.secret ?? link.secret };
}

/** Asks about a link as its owner, if it edits and this browser has a key that still works. */
export async function describeFully(link: Link): Promise<{ link: Link; details: Details }> {
  const details = await describe(link);
  if (details.role !== "edit" || !serverKey.value) return { link, details };
  try {
    return { link: withKey(link), details: await describe(withKey(link)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { link, details };
  }
}

/**
 * The link by which to open something listed. People pass on what their address bar shows, so
 * whoever has the key, and so loses nothing by it, gets the edit link and not the owner's.
 */
export function openingLink(summary: Summary, project?: Summary): Link {
  const { secret, secrets } = project ?? summary;
  const isOwnedByKey = serverKey.value !== null && allows(summary.role, "owner");
  return { ...linkTo(summary, thisServer()), secret: isOwnedByKey && secrets.edit || secret };
}

/** The link to an open map's project, if it was opened with one. */
export function projectLinkOf({ live }: Editor): Link | null {
  const id = live?.grant.project;
  return id ? { server: live.link.server, secret: live.link.secret, kind: "project", id } : null;
}

/** The open map's project, or else the server itself. */
export function placeForNewMaps(editor?: Editor): Access | Link {
  const project = editor && !editor.map.readOnly ? projectLinkOf(editor) : null;
  const place = project ?? serverKey.value;
  if (place) return place;
  throw new GroutError("Making a map takes the server's key, or a link that edits a project.");
}

/** Goes to a map or project that has just been made in `place`. */
export function openMade(made: Summary, place: Access | Link): void {
  const link = openingLink(made),
    isProjectLink = "id" in place && place.secret !== serverKey.value?.secret;
  navigate(formatLink(isProjectLink ? { ...link, secret: place.secret } : link));
}
