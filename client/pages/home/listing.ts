import { describe, listAll } from "../../../shared/sync/api.ts";
import { type Access, ROLES } from "../../../shared/sync/link.ts";
import type { Summary } from "../../../shared/sync/listing.ts";
import { Refusal } from "../../../shared/sync/refusal.ts";
import { toast } from "../../controls/toast.tsx";
import { thisServer } from "../address.tsx";
import { forgetOpened, type Opened, openedLinks, setKey } from "../places.ts";

/** With the key, everything. Without it, what this browser has opened. Last changed first. */
export async function listMine(key: Access | null): Promise<Summary[]> {
  if (key) {
    try {
      return await listAll(key);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setKey(null);
      toast(error.message, { kind: "error" });
    }
  }
  const found = (await Promise.all(openedLinks().map(lookUp))).flat()
    .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  const strongest = new Map(found.map((summary) => [summary.id, summary]));
  return [...strongest.values()].sort((a, b) => b.changed - a.changed);
}

async function lookUp(opened: Opened): Promise<Summary[]> {
  try {
    const details = await describe({ ...opened, server: thisServer() });
    return [details, ...details.maps];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // What is in the trash may come back, but a replaced link never does.
    if (error.status !== 410) forgetOpened(({ secret }) => secret === opened.secret);
    return [];
  }
}
