// Settings from Tiled that Grout does not edit, but that change how a layer looks.
import type { Layer } from "../map/records/schemas.ts";
import { type Colour, parseColour, WHITE } from "./bitmap.ts";

export interface Looks {
  tint: Colour;
  /** An image layer's picture is repeated along these axes. */
  repeatX: boolean;
  repeatY: boolean;
}

export function looksOf({ extra }: Layer): Looks {
  const { tintcolor, repeatx, repeaty } = Object(extra.tiled);
  const tint = /^#([0-9a-f]{2})?([0-9a-f]{6})$/i.exec(
    typeof tintcolor === "string" ? tintcolor : "",
  );
  return {
    tint: tint ? parseColour(`#${tint[2]}${tint[1] ?? ""}`) : WHITE,
    repeatX: repeatx === true,
    repeatY: repeaty === true,
  };
}
