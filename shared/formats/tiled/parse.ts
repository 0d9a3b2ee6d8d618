import type * as v from "valibot";
import { GroutError } from "../../error.ts";
import { stableId } from "../../map/id.ts";
import { checked } from "../../map/records/record.ts";
import { decodeText } from "../text.ts";
import { type Fields, isFields } from "./document.ts";
import { fromJson } from "./from-json.ts";

/** Any Tiled file, in whichever syntax it turns out to have. */
export async function parseFile(bytes: Uint8Array): Promise<Fields> {
  const text = decodeText(bytes);
  return /^\s*</.test(text) ? (await import("./from-xml.ts")).fromXml(text) : fromJson(text);
}

/** A file that a map names. A failure names it. */
export async function parseNamed<Schema extends v.GenericSchema>(
  bytes: Uint8Array,
  name: string,
  kind: "tileset" | "template",
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  try {
    const fields = await parseFile(bytes);
    if (fields.type !== kind) throw new GroutError(`It is not a Tiled ${kind}.`);
    return checked(schema, fields, `the ${kind}`);
  } catch (error) {
    throw error instanceof GroutError ? new GroutError(`${name}: ${error.message}`) : error;
  }
}

const MAX_DEPTH = 100;

/** Tells later whether a value has changed. The order of keys plays no part. */
export function fingerprint(value: unknown, ignored: readonly string[] = []): number {
  const text = (value: unknown, depth: number): string => {
    if (depth > MAX_DEPTH) throw new GroutError(`It is nested over ${MAX_DEPTH} deep.`);
    if (Array.isArray(value)) return `[${value.map((item) => text(item, depth + 1))}]`;
    if (!isFields(value)) return JSON.stringify(value);
    const keys = Object.keys(value).filter((key) =>
      value[key] !== undefined && !ignored.includes(key)
    );
    return `{${keys.sort().map((key) => `${key}:${text(value[key], depth + 1)}`)}}`;
  };
  return stableId(text(value, 0));
}
