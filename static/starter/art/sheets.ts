// Lays the art out in sheets, as the catalogue plans them.
import { findLayout } from "../../../shared/autotile/layouts.ts";
import * as plan from "../../../shared/starter/catalogue.ts";
import { ICONS } from "./icons.ts";
import { ISOMETRIC_ART, ISOMETRIC_PROP_ART } from "./isometric.ts";
import { GRASS, SAND, STONE, WATER } from "./palette.ts";
import { SCENERY } from "./scenery.ts";
import { Sprite } from "./sprite.ts";
import { SQUARE_ART } from "./terrains.ts";
import * as texture from "./textures.ts";

const PROP_ART: Record<string, Record<string, (frame: number) => Sprite>> = {
  "props": { ...ICONS, ...SCENERY },
  "isometric-props": ISOMETRIC_PROP_ART,
};

/** With a point at the top, and sides half as long as it is high. */
function hexagon(surface: (variant: number) => Sprite, rim: number): Sprite {
  const patches = [2, 3, 4, 5].map(surface);
  return new Sprite(32).fill((x, y) => {
    const across = Math.abs(x - 15.5), slope = 16 - Math.abs(y - 15.5) - across / 2;
    if (slope < 0) return undefined;
    return slope < 1 || across > 15 ? rim : patches[(x >> 4) + (y >> 4) * 2].at(x % 16, y % 16);
  });
}

export function drawSheet(name: plan.SheetName): Sprite {
  const { columns, rows, tileWidth, tileHeight } = plan.SHEETS[name];
  const sheet = new Sprite(columns * tileWidth, rows * tileHeight);
  const put = (sprite: Sprite, id: number) =>
    sheet.stamp(sprite, id % columns * tileWidth, Math.floor(id / columns) * tileHeight);

  const [terrains, art] = name === "terrains"
    ? [plan.SQUARE_TERRAINS, SQUARE_ART]
    : [plan.ISOMETRIC_TERRAINS, ISOMETRIC_ART];
  for (const terrain of terrains.filter(({ sheet }) => sheet === name)) {
    const draw = art[terrain.name], first = terrain.row * columns;
    const { frames } = findLayout(terrain.layout)!;
    frames.forEach((mask, frame) => mask !== null && put(draw(mask, 0), first + frame));
    terrain.variants.forEach(({ mask }, nth) =>
      put(draw(mask, nth + 1), first + frames.length + nth)
    );
  }
  for (const [prop, { x, y, frames }] of Object.entries(plan.PROP_SHEETS[name] ?? {})) {
    for (let frame = 0; frame < frames; frame++) {
      put(PROP_ART[name][prop](frame), y * columns + x + frame);
    }
  }
  if (name === "hexagons") {
    [
      hexagon(texture.grass, GRASS[2]),
      hexagon(texture.water, WATER[1]),
      hexagon(texture.sand, SAND[1]),
      hexagon(texture.paving, STONE[2]),
    ].forEach(put);
  }
  return sheet;
}
