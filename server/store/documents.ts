import { randomBytes } from "node:crypto";
import type { Kind, Role } from "../../shared/sync/link.ts";
import type { Database, Row, Statement, Value } from "./database.ts";

/** What is known of a map or project without loading it. */
export interface DocumentInfo {
  id: string;
  kind: Kind;
  project: string | null;
  name: string;
  created: number;
  changed: number;
  trashed: number | null;
  secrets: Record<Role, string>;
  /** The number of its log's last row, of the last that held an edit, and of the last in a version. */
  seq: number;
  edited: number;
  versioned: number;
}

export function newId(): string {
  return randomBytes(8).toString("hex");
}

export function newSecret(): string {
  return randomBytes(16).toString("hex");
}

/** PostgreSQL cannot hold a NUL in text. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}

function infoOf({ owner_secret, edit_secret, view_secret, ...rest }: Row): DocumentInfo {
  const secrets = { owner: owner_secret, edit: edit_secret, view: view_secret };
  return { ...rest, secrets } as DocumentInfo;
}

export function insertDocument(
  { id, kind, project, name }: Pick<DocumentInfo, "id" | "kind" | "project" | "name">,
): Statement {
  const sql = "INSERT INTO documents VALUES ($1, $2, $3, $4, $5, $5, NULL, $6, $7, $8, 1, 1, 0)";
  return [
    sql,
    id,
    kind,
    project,
    storable(name),
    Date.now(),
    newSecret(),
    newSecret(),
    newSecret(),
  ];
}

export class Documents {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async get(id: string): Promise<DocumentInfo | undefined> {
    return (await this.getMany([id]))[0];
  }

  async getMany(ids: string[]): Promise<(DocumentInfo | undefined)[]> {
    const sql = "SELECT * FROM documents WHERE id = $1";
    const results = await this.#database.run(ids.map((id) => [sql, storable(id)]));
    return results.map(([row]) => row && infoOf(row));
  }

  /** A document and its project as of one moment, so that no change of links falls between. */
  async withProject(id: string): Promise<[DocumentInfo?, DocumentInfo?]> {
    const both = await this.#select(
      "WHERE id IN ($1, (SELECT project FROM documents WHERE id = $1))",
      storable(id),
    );
    return [both.find((each) => each.id === id), both.find((each) => each.id !== id)];
  }

  /** Last changed first. */
  all(): Promise<DocumentInfo[]> {
    return this.#select("ORDER BY changed DESC, id");
  }

  /** Oldest first. */
  mapsOf(project: string): Promise<DocumentInfo[]> {
    return this.#select("WHERE project = $1 ORDER BY created, name, id", project);
  }

  async rename(id: string, name: string): Promise<void> {
    await this.#set(id, "name", storable(name));
  }

  async replaceSecret(id: string, role: Role): Promise<string> {
    const secret = newSecret();
    await this.#set(id, `${role}_secret`, secret);
    return secret;
  }

  async setTrashed(id: string, trashed: boolean): Promise<void> {
    await this.#set(id, "trashed", trashed ? Date.now() : null);
  }

  /** With its log, its versions and, for a project, its maps. */
  async delete(id: string): Promise<void> {
    await this.#database.run([["DELETE FROM documents WHERE id = $1", id]]);
  }

  async #select(clauses: string, ...values: Value[]): Promise<DocumentInfo[]> {
    const [rows] = await this.#database.run([[`SELECT * FROM documents ${clauses}`, ...values]]);
    return rows.map(infoOf);
  }

  #set(id: string, column: string, value: Value): Promise<unknown> {
    return this.#database.run([[`UPDATE documents SET ${column} = $2 WHERE id = $1`, id, value]]);
  }
}
