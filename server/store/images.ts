// An image is stored once, under its hash. It can be read only through a map or project that has been
// given its bytes; the maps of a project pool theirs.
import { createHash } from "node:crypto";
import type { Images as ImageFiles } from "../../shared/map/snapshot.ts";
import { pngSize } from "../../shared/picture/png.ts";
import { handOver } from "../calls.ts";
import { inPieces } from "../pieces.ts";
import type { Database, Statement } from "./database.ts";
import type { DocumentInfo } from "./documents.ts";

export type ImageOwner = Pick<DocumentInfo, "id" | "project">;

const poolOf = ({ id, project }: ImageOwner) => project ?? id;

/** An image's hash. Refuses what is no PNG, or has too many pixels. */
export async function identify(png: Uint8Array): Promise<string> {
  pngSize(png);
  const hash = createHash("sha256");
  for await (const piece of inPieces(png)) hash.update(piece);
  return hash.digest("hex");
}

/** The images are handed over. */
export function insertImages(owner: ImageOwner, images: ImageFiles): Statement[] {
  return [...images].flatMap(([hash, png]): Statement[] => [
    ["INSERT INTO images VALUES ($1, $2) ON CONFLICT DO NOTHING", hash, handOver(png)],
    [
      "INSERT INTO image_uses VALUES ($1, $2, $3) ON CONFLICT (document, hash) DO UPDATE SET time = $3",
      poolOf(owner),
      hash,
      Date.now(),
    ],
  ]);
}

export class Images {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  async add(owner: ImageOwner, images: ImageFiles): Promise<void> {
    await this.#database.run(insertImages(owner, images));
  }

  async get(owner: ImageOwner, hash: string): Promise<Uint8Array | undefined> {
    const sql = "SELECT data FROM images JOIN image_uses USING (hash) " +
      "WHERE document = $1 AND hash = $2";
    const [[row]] = await this.#database.run([[sql, poolOf(owner), hash]]);
    return row?.data as Uint8Array | undefined;
  }

  async hashes(owner: ImageOwner): Promise<Set<string>> {
    const sql = "SELECT hash FROM image_uses WHERE document = $1";
    const [rows] = await this.#database.run([[sql, poolOf(owner)]]);
    return new Set(rows.map(({ hash }) => hash as string));
  }

  /**
   * Deletes the images given before a time that nothing names. A document whose every edit is in a
   * version names only what its versions do; any other keeps all of its images. Returns how many went.
   */
  async collect(before: number): Promise<number> {
    const inPool = "(d.id = image_uses.document OR d.project = image_uses.document)";
    const [, deleted] = await this.#database.run([
      [
        `DELETE FROM image_uses WHERE time < $1
          AND NOT EXISTS (SELECT 1 FROM documents d WHERE ${inPool} AND d.edited > d.versioned)
          AND NOT EXISTS (SELECT 1 FROM documents d JOIN version_images v ON v.document = d.id
            WHERE ${inPool} AND v.hash = image_uses.hash)`,
        before,
      ],
      [
        `DELETE FROM images
          WHERE NOT EXISTS (SELECT 1 FROM image_uses u WHERE u.hash = images.hash) RETURNING hash`,
      ],
    ]);
    return deleted.length;
  }
}
