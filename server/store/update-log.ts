// Each document's Yjs updates, in rows numbered without gaps. A `whole` row holds all that came
// before it, and is always the first.
import { crc32 } from "node:zlib";
import { joinParts, splitParts } from "../../shared/sync/parts.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { handOver } from "../calls.ts";
import type { Database, Statement } from "./database.ts";
import { storable } from "./documents.ts";

/** Belongs to the first version made at or after `time`. */
export interface Contributor {
  name: string;
  time: number;
}

export interface Addition {
  id: string;
  /** The updates build on the rows up to this one. */
  after: number;
  updates: Uint8Array[];
  /** Absent if the updates only compact. `name` is a map's name after them. */
  edit?: { name: string | null; contributors: Contributor[] };
}

export interface LogTail {
  /** The last row's number. */
  seq: number;
  rows: number;
  updates: Uint8Array[];
  /** The size of the `whole` row, if it is among them. */
  wholeBytes: number;
}

/** Names are in an index, and a row too long for PostgreSQL's would fail every map's commit. */
const CONTRIBUTOR_LENGTH = 200;

/** `data` is updates joined as parts. It is handed over. */
function packed(data: Uint8Array): [checksum: number, data: Uint8Array] {
  return [crc32(data), handOver(data)];
}

export function insertFirstRow(id: string, data: Uint8Array): Statement {
  return ["INSERT INTO log VALUES ($1, 1, 1, $2, $3)", id, ...packed(data)];
}

function appending({ id, after, updates, edit }: Addition): Statement[] {
  // A database put back from a backup lacks what the updates build on, and must not take them.
  const reaches = "WHERE id = $1 AND seq >= $2", from = "FROM documents WHERE id = $1 AND seq > $2";
  const edited = "edited = seq + 1, changed = $3, name = COALESCE($4, name)";
  return [
    // This locks the document's row, which puts the additions of several servers in order.
    edit
      ? [
        `UPDATE documents SET seq = seq + 1, ${edited} ${reaches} RETURNING seq`,
        id,
        after,
        Date.now(),
        edit.name && storable(edit.name),
      ]
      : [`UPDATE documents SET seq = seq + 1 ${reaches} RETURNING seq`, id, after],
    [`INSERT INTO log SELECT id, seq, 0, $3, $4 ${from}`, id, after, ...packed(joinParts(updates))],
    ...(edit?.contributors ?? []).map(({ name, time }): Statement => [
      `INSERT INTO contributors SELECT id, '', $3, $4 ${from} ON CONFLICT DO NOTHING`,
      id,
      after,
      storable(name.slice(0, CONTRIBUTOR_LENGTH)),
      time,
    ]),
  ];
}

export class UpdateLog {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Adds a row to each log, in one commit. Returns their numbers; none where the log has gone. */
  async append(additions: Addition[]): Promise<Map<string, number>> {
    // Every server takes its locks in the same order.
    const sorted = additions.toSorted((a, b) => a.id < b.id ? -1 : 1);
    const groups = sorted.map(appending), results = await this.#database.run(groups.flat());
    const numbers = new Map<string, number>();
    for (let i = 0, at = 0; i < sorted.length; at += groups[i++].length) {
      for (const { seq } of results[at]) numbers.set(sorted[i].id, seq as number);
    }
    return numbers;
  }

  /** The rows after a number. It throws rather than pass over a damaged or missing one. */
  async read(id: string, after = 0): Promise<LogTail> {
    const [[document], rows] = await this.#database.run([
      ["SELECT seq FROM documents WHERE id = $1", id],
      ["SELECT * FROM log WHERE document = $1 AND seq > $2 ORDER BY seq", id, after],
    ]);
    if (!document) throw new Refusal(404, "This map has been deleted.");
    let last = after;
    const updates = rows.flatMap(({ seq, whole, checksum, data }) => {
      const isSound = data instanceof Uint8Array && crc32(data) === checksum;
      if (!isSound || !whole && seq !== last + 1) throw damaged(last + 1);
      last = seq as number;
      return splitParts(data);
    });
    if (last < (document.seq as number)) throw damaged(last + 1);
    const wholeBytes = rows[0]?.whole ? (rows[0].data as Uint8Array).length : 0;
    return { seq: last, rows: rows.length, updates, wholeBytes };
  }

  /** Replaces the rows up to a number with one that holds all of them. */
  async checkpoint(id: string, seq: number, data: Uint8Array): Promise<void> {
    const row = "document = $1 AND seq = $2";
    await this.#database.run([
      ["UPDATE documents SET seq = seq WHERE id = $1", id],
      [
        `UPDATE log SET whole = 1, checksum = $3, data = $4 WHERE ${row}`,
        id,
        seq,
        ...packed(data),
      ],
      ["DELETE FROM log WHERE document = $1 AND seq < $2", id, seq],
    ]);
  }
}

function damaged(row: number): Refusal {
  return new Refusal(
    422,
    `This map's stored data is damaged (row ${row}). Copy a version from its history, or restore a backup.`,
  );
}
