import * as v from "valibot";
import * as is from "../map/records/fields.ts";

function maybe<Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, v.InferOutput<Schema> | null> {
  return v.fallback(v.nullable(schema), null);
}

const box = v.object({ x: is.pixels, y: is.pixels, width: is.pixels, height: is.pixels });

const presence = v.object({
  name: v.fallback(is.name, ""),
  colour: maybe(is.colour),
  /** In the map's cells; it may be fractional. */
  cursor: maybe(is.point),
  tool: maybe(is.name),
  layer: maybe(is.id),
  /** The box round the selected cells. */
  selection: maybe(box),
  /** The picture pixel at the centre of their screen, and their zoom. */
  view: maybe(v.object({ x: is.pixels, y: is.pixels, zoom: is.between(1e-6, 1e3) })),
  /** A spot that they call attention to, in cells. Each new ping has another `count`. */
  ping: maybe(v.object({ x: is.pixels, y: is.pixels, count: v.number() })),
});

/** A client's awareness state. */
export type Presence = v.InferOutput<typeof presence>;

/** Anyone can send anything, so a field that makes no sense reads as absent. */
export function readPresence(state: unknown): Presence {
  return v.parse(presence, { ...(state as object) });
}
