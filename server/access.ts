import type { Buffer } from "node:buffer";
import { createHash, timingSafeEqual } from "node:crypto";
import QuickLRU from "quick-lru";
import { LIMITS } from "../shared/limits.ts";
import { allows, type Role, ROLES } from "../shared/sync/link.ts";
import { Refusal } from "../shared/sync/refusal.ts";
import { counts } from "./metrics.ts";
import type { DocumentInfo, Documents } from "./store/documents.ts";

export interface Caller {
  secret: string;
  address: string;
}

/** A document with its project, if it has one. */
export interface Place {
  document: DocumentInfo;
  project: DocumentInfo | undefined;
}

/** What a secret may do in a place, and whose secret it is. */
export interface Permit extends Place {
  role: Role;
  through: "key" | "project" | "own";
  secret: string;
}

const MINUTE = 60_000;

const UNGUESSABLE_LENGTH = 24;

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function isSame(given: string, secret: string): boolean {
  return timingSafeEqual(digest(given), digest(secret));
}

function roleIn(document: DocumentInfo | undefined, secret: string): Role | undefined {
  return document && ROLES.filter((role) => isSame(secret, document.secrets[role]))[0];
}

export function noSuchDocument(): Refusal {
  return new Refusal(404, "This server has no such map or project. It may have been deleted.");
}

export function trashRefusal({ document, project }: Place): Refusal | undefined {
  const trashed = [project, document].find((each) => each?.trashed);
  return trashed &&
    new Refusal(410, `This ${trashed.kind} is in the trash. Its owner can restore it.`);
}

/** Decides who may do what. Each check throws a `Refusal` that says why not. */
export class Gate {
  readonly #key: string;
  readonly #documents: Documents;
  readonly #guesses = new QuickLRU<string, Set<number>>({ maxSize: 10_000, maxAge: MINUTE });

  constructor(key: string, documents: Documents) {
    this.#key = key;
    this.#documents = documents;
  }

  checkKey(caller: Caller): void {
    if (!this.#isKey(caller)) throw this.#failed(caller, "That is not this server's key.");
  }

  /** With `inTrash`, an owner also gets into what is in the trash. */
  async check(caller: Caller, id: string, needed: Role, inTrash = false): Promise<Permit> {
    const [document, project] = await this.#documents.withProject(id);
    if (!document) throw noSuchDocument();
    const permit = this.#permit(caller, { document, project });
    const trashed = trashRefusal(permit);
    if (trashed && !(inTrash && permit.role === "owner")) throw trashed;
    if (allows(permit.role, needed)) return permit;
    throw new Refusal(
      403,
      needed === "edit"
        ? `This link can view the ${document.kind}, but not edit it.`
        : `Only the ${document.kind}'s owner link can do that.`,
    );
  }

  #permit(caller: Caller, place: Place): Permit {
    const { secret } = caller;
    const own = roleIn(place.document, secret), inherited = roleIn(place.project, secret);
    if (own) return { ...place, secret, role: own, through: "own" };
    if (inherited) return { ...place, secret, role: inherited, through: "project" };
    if (this.#isKey(caller)) return { ...place, secret, role: "owner", through: "key" };
    const problem = secret
      ? "it has been replaced, or was copied wrongly"
      : "its secret is missing";
    throw this.#failed(caller, `This link does not open this ${place.document.kind}: ${problem}.`);
  }

  /**
   * An address that keeps guessing cannot try a short key. Links and long keys cannot be guessed, and
   * always work: behind a proxy everyone has one address, so one guesser could lock out all.
   */
  #isKey({ secret, address }: Caller): boolean {
    const isBarred = this.#key.length < UNGUESSABLE_LENGTH && this.#isBlocked(address);
    return !isBarred && isSame(secret, this.#key);
  }

  #isBlocked(address: string): boolean {
    return (this.#guesses.get(address)?.size ?? 0) >= LIMITS.failedSecrets;
  }

  /** Trying one stale link again and again is not guessing. */
  #failed({ secret, address }: Caller, message: string): Refusal {
    counts.failed_secrets++;
    if (this.#isBlocked(address)) {
      return new Refusal(429, "Too many wrong secrets have come from this address. Wait a minute.");
    }
    if (!this.#guesses.has(address)) this.#guesses.set(address, new Set());
    this.#guesses.get(address)!.add(digest(secret).readUIntLE(0, 6));
    return new Refusal(401, message);
  }
}

/** Why a permit given earlier no longer holds, now that its place is as given. */
export function lapse({ through, role, secret }: Permit, now: Place): Refusal | undefined {
  const issuer = through === "project" ? now.project : now.document;
  if (through === "key" || issuer?.secrets[role] === secret) return trashRefusal(now);
  return new Refusal(401, "The owner has replaced this link. Ask for the new one.");
}
