// The client of the HTTP API (docs/http.md). Each call throws a `Refusal` or an `Unreachable`.
import * as Y from "yjs";
import { MapDocument } from "../map/map-document.ts";
import type { Snapshot, WholeMap } from "../map/snapshot.ts";
import { TileMap } from "../map/tile-map.ts";
import type { Access, Link, Role } from "./link.ts";
import type { Details, Summary, Version } from "./listing.ts";
import { joinParts } from "./parts.ts";
import { Refusal, Unreachable } from "./refusal.ts";

/** Answers that say nothing about the request itself. */
const TRY_AGAIN = [408, 429, 502, 503, 504];

async function request(
  { server, secret }: Access,
  method: string,
  path: string,
  content?: object,
): Promise<Uint8Array> {
  const isBytes = content instanceof Uint8Array;
  const body = isBytes ? content as Uint8Array<ArrayBuffer> : content && JSON.stringify(content);
  const type = isBytes ? "application/octet-stream" : "application/json";
  if (!/^[ -~]*$/.test(secret)) throw new Refusal(401, "That is not this server's key.");
  const headers = { authorization: `Bearer ${secret}`, ...(body && { "content-type": type }) };
  let response: Response, bytes: Uint8Array;
  try {
    response = await fetch(`${server}/api/${path}`, { method, headers, body });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Unreachable(`The server at ${server} cannot be reached.`, { cause });
  }
  const { ok, status } = response;
  if (ok) return bytes;
  const message = response.headers.get("content-type")?.includes("json")
    ? json<{ error: string }>(bytes).error
    : `The server at ${server} answered with status ${status}.`;
  throw TRY_AGAIN.includes(status) ? new Unreachable(message) : new Refusal(status, message);
}

function json<Value>(bytes: Uint8Array): Value {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function pathOf({ kind, id }: Link): string {
  return `${kind}s/${encodeURIComponent(id)}`;
}

function ask<Value>(link: Link, method: string, path: string, content?: object): Promise<Value> {
  return request(link, method, pathOf(link) + path, content).then(json<Value>);
}

/** Every map and project, those in the trash too, last changed first. Takes the server's key. */
export function listAll(key: Access): Promise<Summary[]> {
  return request(key, "GET", "maps").then(json<Summary[]>);
}

export function describe(link: Link): Promise<Details> {
  return ask(link, "GET", "");
}

/**
 * Makes a map: on its own with the server's key, or in a project with a link that edits that.
 * Its tilesets, terrains, object types and brushes then become the project's, unless the project
 * already has them under the same ids.
 */
export async function addMap(place: Access | Link, whole: WholeMap): Promise<Details> {
  const map = TileMap.from(whole);
  const parts = joinParts([Y.encodeStateAsUpdate(map.doc), ...whole.images.values()]);
  map.close();
  return json(
    await request(place, "POST", "id" in place ? `${pathOf(place)}/maps` : "maps", parts),
  );
}

export function addProject(key: Access, name: string): Promise<Details> {
  return request(key, "POST", "projects", { name }).then(json<Details>);
}

/** Copies a map, or a version of it. The link's secret must be the key, or edit the map's project. */
export function duplicate(
  link: Link,
  options: { name?: string; version?: string } = {},
): Promise<Details> {
  return ask(link, "POST", "/copies", options);
}

export function rename(link: Link, name: string): Promise<Details> {
  return ask(link, "PUT", "/name", { name });
}

/** Whoever is connected through the old link is cut off. The answer holds the new secret. */
export function replaceLink(link: Link, role: Role): Promise<Details> {
  return ask(link, "POST", `/links/${role}`);
}

export function moveToTrash(link: Link): Promise<Details> {
  return ask(link, "PUT", "/trash");
}

export function restoreFromTrash(link: Link): Promise<Details> {
  return ask(link, "DELETE", "/trash");
}

/** Only what is in the trash can be deleted. */
export async function deleteForGood(link: Link): Promise<void> {
  await ask(link, "DELETE", "");
}

/** A small PNG. */
export function thumbnail(link: Link): Promise<Uint8Array> {
  return request(link, "GET", `${pathOf(link)}/thumbnail`);
}

/** Newest first. */
export function listVersions(link: Link): Promise<Version[]> {
  return ask(link, "GET", "/versions");
}

/** Keeps the map as the server has it now: wait for `map.saved()` first. */
export function addVersion(link: Link, name: string): Promise<Version> {
  return ask(link, "POST", "/versions", { name });
}

/** An empty name makes it an automatic version again. */
export async function nameVersion(link: Link, version: string, name: string): Promise<void> {
  await ask(link, "PUT", `/versions/${version}/name`, { name });
}

/** Its chunks are folded as they are read. Its images are among the live map's `images`. */
export async function openVersion(link: Link, version: string): Promise<MapDocument> {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, await request(link, "GET", `${pathOf(link)}/versions/${version}`));
  return new MapDocument(doc);
}

export async function readVersion(link: Link, version: string): Promise<Snapshot> {
  return (await openVersion(link, version)).snapshot();
}

export function getImage(link: Link, hash: string): Promise<Uint8Array> {
  return request(link, "GET", `${pathOf(link)}/images/${hash}`);
}

export async function putImage(link: Link, hash: string, png: Uint8Array): Promise<void> {
  await ask(link, "PUT", `/images/${hash}`, png);
}

/** Those of these images that the server lacks. */
export function missingImages(link: Link, hashes: string[]): Promise<string[]> {
  return ask(link, "POST", "/missing-images", { hashes });
}
