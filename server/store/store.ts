import { GroutError, messageOf } from "../../shared/error.ts";
import type { Images as ImageFiles } from "../../shared/map/snapshot.ts";
import type { Kind } from "../../shared/sync/link.ts";
import { joinParts } from "../../shared/sync/parts.ts";
import { Unreachable } from "../../shared/sync/refusal.ts";
import type { Channel, Database } from "./database.ts";
import { type DocumentInfo, Documents, insertDocument, newId } from "./documents.ts";
import { Images, insertImages } from "./images.ts";
import { migrate } from "./migrations.ts";
import { insertFirstRow, UpdateLog } from "./update-log.ts";
import { insertVersion, Versions } from "./versions.ts";

/** What a document starts with. */
export interface Content {
  name: string;
  /** The Y.Doc, encoded whole. */
  state: Uint8Array;
  /** The same as several updates, joined as parts, which load without holding anyone up. */
  slices?: Uint8Array;
  /** Every image that it names, whether or not `images` has it. */
  hashes: string[];
  images: ImageFiles;
}

export interface Thumbnail {
  /** Says which state of the map it shows. */
  stamp: string;
  data: Uint8Array;
}

/** Everything that a server keeps, on any `Database`. When that fails, a call throws `Unreachable`. */
export class Store {
  readonly documents: Documents;
  readonly log: UpdateLog;
  readonly versions: Versions;
  readonly images: Images;
  readonly channel: Channel | undefined;
  readonly #database: Database;

  /** The store takes the database over, and closes it. */
  static async open(database: Database): Promise<Store> {
    try {
      await migrate(database);
      return new Store(database);
    } catch (error) {
      await database.close();
      if (error instanceof GroutError) throw error;
      throw new GroutError(`The database cannot be opened: ${messageOf(error)}`);
    }
  }

  private constructor(database: Database) {
    this.#database = {
      close: () => database.close(),
      run: (statements) =>
        database.run(statements).catch((error) => {
          throw new Unreachable(`The server's storage is failing: ${messageOf(error)}`);
        }),
    };
    this.channel = database.channel;
    this.documents = new Documents(this.#database);
    this.log = new UpdateLog(this.#database);
    this.versions = new Versions(this.#database);
    this.images = new Images(this.#database);
  }

  /** Makes a document with its links, its images and its first version, all or nothing. */
  async create(kind: Kind, project: string | null, content: Content): Promise<DocumentInfo> {
    const id = newId(), { name, state, slices = joinParts([state]), hashes, images } = content;
    const version = { state, hashes, seq: 1, time: Date.now(), name: "", reason: "" };
    await this.#database.run([
      insertDocument({ id, kind, project, name }),
      insertFirstRow(id, slices),
      ...insertImages({ id, project }, images),
      ...await insertVersion(id, version),
    ]);
    return (await this.documents.get(id))!;
  }

  /** The value kept under a name. The first one offered, by any server, is the one kept. */
  async settle(name: string, offer: string): Promise<string> {
    const select = "SELECT value FROM settings WHERE name = $1";
    const insert = "INSERT INTO settings VALUES ($1, $2) ON CONFLICT DO NOTHING";
    const [, [{ value }]] = await this.#database.run([[insert, name, offer], [select, name]]);
    return value as string;
  }

  async thumbnail(id: string): Promise<Thumbnail | undefined> {
    const sql = "SELECT stamp, data FROM thumbnails WHERE document = $1";
    const [[row]] = await this.#database.run([[sql, id]]);
    return row as unknown as Thumbnail | undefined;
  }

  async setThumbnail(id: string, { stamp, data }: Thumbnail): Promise<void> {
    const sql = "INSERT INTO thumbnails SELECT id, $2, $3 FROM documents WHERE id = $1 " +
      "ON CONFLICT (document) DO UPDATE SET stamp = $2, data = $3";
    await this.#database.run([[sql, id, stamp, data]]);
  }

  /** Throws if the database does not answer. */
  async ping(): Promise<void> {
    await this.#database.run([["SELECT 1 FROM migrations"]]);
  }

  close(): Promise<void> {
    return this.#database.close();
  }
}
