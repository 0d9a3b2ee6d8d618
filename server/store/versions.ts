import type { Version } from "../../shared/sync/listing.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { handOver } from "../calls.ts";
import type { Database, Statement } from "./database.ts";
import { newId, storable } from "./documents.ts";
import { gunzip, gzip } from "./gzip.ts";

export interface NewVersion {
  /** The document, encoded whole. */
  state: Uint8Array;
  /** Every image that it names. */
  hashes: string[];
  /** It holds every row of the log up to this one. */
  seq: number;
  time: number;
  name: string;
  reason: string;
}

/** The version of those who have edited since the last one. */
const NEXT = "";

function moveContributors(
  document: string,
  from: string,
  to: string,
  until = Number.MAX_SAFE_INTEGER,
): Statement[] {
  const theirs = "FROM contributors WHERE document = $1 AND version = $2 AND time <= $3";
  const copy =
    `INSERT INTO contributors SELECT document, $4, name, 0 ${theirs} ON CONFLICT DO NOTHING`;
  return [[copy, document, from, until, to], [`DELETE ${theirs}`, document, from, until]];
}

export async function insertVersion(
  document: string,
  { state, hashes, seq, time, name, reason }: NewVersion,
  id: string = newId(),
): Promise<Statement[]> {
  const data = handOver(await gzip(state)), words = [storable(name), storable(reason)];
  return [
    ["UPDATE documents SET versioned = $2 WHERE id = $1 AND versioned < $2", document, seq],
    ["INSERT INTO versions VALUES ($1, $2, $3, $4, $5, $6)", document, id, time, ...words, data],
    ...hashes.map((hash): Statement => [
      "INSERT INTO version_images VALUES ($1, $2, $3)",
      document,
      id,
      hash,
    ]),
    ...moveContributors(document, NEXT, id, time),
  ];
}

export class Versions {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async add(document: string, version: NewVersion): Promise<string> {
    const id = newId();
    await this.#database.run(await insertVersion(document, version, id));
    return id;
  }

  /** Newest first. */
  async list(document: string): Promise<Version[]> {
    const [versions, people] = await this.#database.run([
      [
        "SELECT id, time, name, reason FROM versions WHERE document = $1 ORDER BY time DESC, id",
        document,
      ],
      ["SELECT version, name FROM contributors WHERE document = $1 ORDER BY name", document],
    ]);
    const byVersion = Map.groupBy(people, ({ version }) => version);
    return versions.map((row) => {
      const contributors = byVersion.get(row.id)?.map(({ name }) => name) ?? [];
      return { ...row, contributors } as Version;
    });
  }

  async read(document: string, id: string): Promise<Uint8Array> {
    const sql = "SELECT data FROM versions WHERE document = $1 AND id = $2";
    const [[row]] = await this.#database.run([[sql, document, storable(id)]]);
    if (!row) throw noSuchVersion();
    return await gunzip(row.data as Uint8Array).catch(() => {
      throw new Refusal(422, "This version's stored data is damaged.");
    });
  }

  async label(document: string, id: string, field: "name" | "reason", text: string): Promise<void> {
    const sql = `UPDATE versions SET ${field} = $3 WHERE document = $1 AND id = $2 RETURNING id`;
    const [[row]] = await this.#database.run([[sql, document, storable(id), storable(text)]]);
    if (!row) throw noSuchVersion();
  }

  /** Removes automatic versions. Each one's contributors pass to its heir, a later version. */
  async remove(document: string, removals: { id: string; heir: string }[]): Promise<void> {
    if (removals.length === 0) return;
    await this.#database.run(removals.flatMap(({ id, heir }): Statement[] => [
      ["DELETE FROM versions WHERE document = $1 AND id = $2 AND name = ''", document, id],
      ...moveContributors(document, id, heir),
    ]));
  }
}

function noSuchVersion(): Refusal {
  return new Refusal(404, "This map has no such version.");
}
