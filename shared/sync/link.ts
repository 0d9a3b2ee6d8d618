// A link is `SERVER/?map=ID#SECRET` or `SERVER/?project=ID#SECRET`, and the home page is
// `SERVER/#key=KEY`. Every page lies at the server's root, so relative URLs work under any sub-path.
import { GroutError } from "../error.ts";

/** Each may do all that those before it may. */
export const ROLES = ["view", "edit", "owner"] as const;
export type Role = typeof ROLES[number];
export type Kind = "map" | "project";

/** A server, with its key or a link's secret. */
export interface Access {
  /** Without a trailing slash. */
  server: string;
  secret: string;
}

/** A project's secret also opens each of its maps. */
export interface Link extends Access {
  kind: Kind;
  id: string;
  /** The cell that it points at. */
  at?: { x: number; y: number };
}

export function allows(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** The server that a page or link belongs to. */
export function serverOf(address: string): string {
  const url = URL.parse(address);
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new GroutError("A server's address starts with http:// or https://.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

/** Null where the address names no map or project. The secret may be missing. */
export function findLink(address: string): Link | null {
  const url = URL.parse(address);
  const kind = (["map", "project"] as const).find((kind) => url?.searchParams.get(kind));
  if (!url || !kind) return null;
  const [, x, y] = /^(-?\d+),(-?\d+)$/.exec(url.searchParams.get("at") ?? "") ?? [];
  const id = url.searchParams.get(kind)!, secret = url.hash.slice(1);
  return { server: serverOf(address), kind, id, secret, ...(x && { at: { x: +x, y: +y } }) };
}

export function parseLink(address: string): Link {
  const link = findLink(address);
  if (!link) throw new GroutError("That is not a link to a Grout map or project.");
  if (!/^[\w-]+$/.test(link.secret)) {
    throw new GroutError("This link is incomplete: the secret after its # is missing or damaged.");
  }
  return link;
}

export function formatLink({ server, kind, id, secret, at }: Link): string {
  const place = at ? `&at=${Math.floor(at.x)},${Math.floor(at.y)}` : "";
  return `${server}/?${kind}=${encodeURIComponent(id)}${place}#${secret}`;
}

export function homeLink({ server, secret }: Access): string {
  return `${server}/#key=${encodeURIComponent(secret)}`;
}

/** The server's key, if this is the address that the start command printed. */
export function findKey(address: string): string | null {
  return new URLSearchParams(URL.parse(address)?.hash.slice(1)).get("key");
}

/** Whether an address only works on the machine that it is opened on. */
export function isLocalOnly(address: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname);
}
