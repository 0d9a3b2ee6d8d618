// What the HTTP API says of maps, projects and versions. Times are milliseconds since 1970.
import { formatLink, type Kind, type Link, type Role } from "./link.ts";

export type ByRole = Partial<Record<Role, string>>;

export interface Person {
  name: string;
  colour: string | null;
}

/** A map or a project, as the one who asked may see it. */
export interface Summary {
  kind: Kind;
  id: string;
  name: string;
  created: number;
  changed: number;
  trashed: number | null;
  role: Role;
  /** Opens it with that role. For a project's map, it is the project's if the asker may have that. */
  secret: string;
  /** Its own secrets up to `role`. Of a project's map, only the project's owner gets them. */
  secrets: ByRole;
  /** A map's project, for those who may open that. */
  project: string | null;
  present: Person[];
}

export interface Details extends Summary {
  /** The address that links for other people should use, where the server was told one. */
  publicUrl: string | null;
  /** A project's maps, oldest first. Its owner also sees those in the trash. */
  maps: Summary[];
}

export interface Version {
  id: string;
  time: number;
  /** Empty for an automatic version. Named ones are never thinned out. */
  name: string;
  /** What was about to happen, such as "Before restoring". May be empty. */
  reason: string;
  /** Who edited since the version before. */
  contributors: string[];
}

/** The links to hand to other people. `server` is used where the server has no public address. */
export function linksOf({ kind, id, secrets, publicUrl }: Details, server: string): ByRole {
  return Object.fromEntries(
    Object.entries(secrets).map((
      [role, secret],
    ) => [role, formatLink({ server: publicUrl ?? server, kind, id, secret })]),
  );
}

/** The asker's own link to something that a server listed. */
export function linkTo({ kind, id, secret }: Summary, server: string): Link {
  return { server, kind, id, secret };
}
