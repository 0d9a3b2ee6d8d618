// What a permit may be told of a map or project.
import { allows, ROLES } from "../../shared/sync/link.ts";
import type { Details, Summary } from "../../shared/sync/listing.ts";
import type { Permit } from "../access.ts";
import type { DocumentInfo } from "../store/documents.ts";
import type { Services } from "./context.ts";

export function summaryOf({ rooms }: Services, permit: Permit): Summary {
  const { document, project, role, through } = permit;
  const { kind, id, name, created, changed, trashed } = document;
  // A map's own links would outlive the replacing of the project link that they were learnt by.
  const known = through === "project" && role !== "owner"
    ? []
    : ROLES.filter((r) => allows(role, r));
  return {
    kind,
    id,
    name,
    created,
    changed,
    trashed,
    role,
    secret: through === "key" ? (project ?? document).secrets.owner : permit.secret,
    secrets: Object.fromEntries(known.map((each) => [each, document.secrets[each]])),
    project: through === "own" ? null : document.project,
    present: rooms.present(id),
  };
}

/** A permit to a project, as it applies to one of its maps. */
export function inherited(permit: Permit, map: DocumentInfo): Permit {
  const through = permit.through === "key" ? "key" : "project";
  return { ...permit, document: map, project: permit.project ?? permit.document, through };
}

export function keyPermit(document: DocumentInfo, project?: DocumentInfo): Permit {
  return { document, project, role: "owner", through: "key", secret: "" };
}

export async function detailsOf(services: Services, permit: Permit): Promise<Details> {
  const { kind, id } = permit.document;
  const maps = (kind === "project" ? await services.store.documents.mapsOf(id) : [])
    .filter(({ trashed }) => !trashed || permit.role === "owner")
    .map((map) => summaryOf(services, inherited(permit, map)));
  return { ...summaryOf(services, permit), publicUrl: services.publicUrl, maps };
}
