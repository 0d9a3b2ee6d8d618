// What every route is given, and how it reads a request.
import type { HttpBindings } from "@hono/node-server";
import type { Context as HonoContext, Hono } from "hono";
import type * as v from "valibot";
import { LIMITS } from "../../shared/limits.ts";
import { checked } from "../../shared/map/records/record.ts";
import type { Role } from "../../shared/sync/link.ts";
import { Refusal, Unreachable } from "../../shared/sync/refusal.ts";
import { type Caller, type Gate, noSuchDocument, type Permit } from "../access.ts";
import type { Jobs } from "../jobs/jobs.ts";
import type { Library } from "../library.ts";
import { concatenate, inPieces, PIECE_BYTES } from "../pieces.ts";
import type { Rooms } from "../rooms/rooms.ts";
import type { Store } from "../store/store.ts";

export interface Services {
  store: Store;
  rooms: Rooms;
  jobs: Jobs;
  library: Library;
  gate: Gate;
  publicUrl: string | null;
}

export type Env = { Bindings: HttpBindings; Variables: Services };
export type App = Hono<Env>;
export type Context = HonoContext<Env>;

const JSON_BYTES = 4 << 20;
let uploadingBytes = 0;

export function callerOf(c: Context): Caller {
  const secret = c.req.header("authorization")?.replace(/^Bearer\s*/i, "") ?? "";
  return { secret, address: c.env.incoming.socket.remoteAddress ?? "" };
}

/** Checks the caller's secret against the map or project that the path names. */
export async function permitFor(c: Context, needed: Role, inTrash = false): Promise<Permit> {
  const permit = await c.var.gate.check(callerOf(c), c.req.param("id")!, needed, inTrash);
  if (!c.req.path.startsWith(`/api/${permit.document.kind}s/`)) throw noSuchDocument();
  return permit;
}

/** Never holds more than `limit` bytes of a body. */
export async function readBody(c: Context, limit: number): Promise<Uint8Array> {
  const tooLarge = new Refusal(413, `That is larger than the server takes (${limit >> 20} MB).`);
  if (Number(c.req.header("content-length")) > limit) throw tooLarge;
  const pieces = [];
  let isOver = c.env.incoming.socket.destroyed;
  let size = 0;
  c.env.outgoing.once("close", () => {
    uploadingBytes -= size;
    isOver = true;
  });
  for await (const piece of c.req.raw.body ?? []) {
    if (size + piece.length > limit) throw tooLarge;
    if (isOver || uploadingBytes + piece.length > LIMITS.uploadingBytes) {
      throw new Unreachable("The server is busy with other uploads. Try again shortly.");
    }
    size += piece.length;
    uploadingBytes += piece.length;
    pieces.push(piece);
  }
  return await concatenate(pieces);
}

export async function readJson<Schema extends v.GenericSchema>(
  c: Context,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const value = await new Response(await readBody(c, JSON_BYTES) as BodyInit).json().catch(() => {
    throw new Refusal(400, "The request's body is not JSON.");
  });
  return checked(schema, value, "the request");
}

/** Answers with bytes, or with 304 if the caller holds what has this tag. */
export async function sendTagged(
  c: Context,
  tag: string,
  content: () => Promise<Uint8Array> | Uint8Array,
): Promise<Response> {
  const etag = `"${tag}"`;
  // A proxy that compresses makes the tag weak.
  const held = c.req.header("if-none-match")?.split(",").map((each) =>
    each.trim().replace("W/", "")
  );
  if (held?.includes(etag)) return c.body(null, 304, { etag });
  const bytes = await content() as Uint8Array<ArrayBuffer>;
  // A response copies its bytes in one go.
  const body = bytes.length > PIECE_BYTES ? ReadableStream.from(inPieces(bytes)) : bytes;
  return c.body(body, 200, { etag, "content-length": String(bytes.length) });
}
