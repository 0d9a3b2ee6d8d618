// Isometric floors, walls and props, for cells of 32x16. North is a diamond's upper-right side.
import { flame, ICONS } from "./icons.ts";
import { type Colour, FLAGSTONE, GOLD, GRASS, INK, RED, SHADOW } from "./palette.ts";
import { STONE, WATER, WOOD } from "./palette.ts";
import { crateShade } from "./scenery.ts";
import { noise, type Shader, Sprite } from "./sprite.ts";
import type { DrawTile } from "./terrains.ts";
import * as texture from "./textures.ts";

/** A shader for a cell's surface: u runs east and v south, each from 0 to 16. */
type Surface = (u: number, v: number, x: number, y: number) => Colour | undefined;

function diamond(surface: Surface): Sprite {
  return new Sprite(32, 16).fill((x, y) => {
    const u = y + 0.5 + (x - 15.5) / 2, v = y + 0.5 - (x - 15.5) / 2;
    const isInside = Math.min(u, v) >= 0 && Math.max(u, v) < 16;
    return isInside ? surface(Math.floor(u), Math.floor(v), x, y) : undefined;
  });
}

/** The distance to the nearest of the sides in a mask. */
function fromSides(sides: number, u: number, v: number): number {
  return Math.min(16, ...[v, 15 - u, 15 - v, u].filter((_, bit) => sides >> bit & 1));
}

function flagstone(u: number, v: number, variant: number): Colour {
  const size = variant === 2 ? 16 : 8, across = u % size, down = v % size;
  if (across === 0 || down === 0) {
    return variant > 5 && noise(u >> 1, v >> 1, variant) < 0.4 ? GRASS[1] : FLAGSTONE[1];
  }
  if (variant === 5 && u > 8 && v === (u >> 1) + 6) return FLAGSTONE[1];
  if (across === 1 || down === 1) return FLAGSTONE[4];
  const isDark = noise(Math.floor(u / size), Math.floor(v / size), variant) < 0.35;
  return FLAGSTONE[isDark !== noise(u, v, variant) < 0.05 ? 2 : 3];
}

function floor(mask: number, variant: number): Sprite {
  return diamond((u, v) => {
    const edge = fromSides(~mask, u, v);
    if (edge < 3) return edge === 0 ? FLAGSTONE[0] : FLAGSTONE[edge === 2 ? 1 : 2];
    return flagstone(u, v, variant);
  });
}

function carpet(mask: number, variant: number): Sprite {
  return diamond((u, v) => {
    const edge = fromSides(~mask, u, v), ring = Math.max(Math.abs(u - 7.5), Math.abs(v - 7.5));
    if (edge < 4) return [RED[0], RED[1], GOLD[2], RED[1]][edge];
    return ring < 1 ? (variant % 2 ? GOLD[1] : RED[3]) : ring > 2 && ring < 3 ? RED[1] : RED[2];
  });
}

function pool(mask: number, variant: number): Sprite {
  const ripples = texture.water(variant);
  return diamond((u, v, x, y) => {
    const edge = fromSides(~mask, u, v), far = fromSides(~mask & 9, u, v);
    if (edge < 3) return STONE[[2, 5, 4][edge]];
    if (far < 6) return STONE[far === 3 ? 1 : 2];
    if (far < 8) return WATER[far === 6 ? 4 : 1];
    return ripples.at(x - 8, y) || WATER[2];
  });
}

function lawn(mask: number, variant: number): Sprite {
  const blades = texture.grass(variant);
  return diamond((u, v, x, y) => {
    const edge = fromSides(~mask, u, v) - noise(u >> 1, v >> 1) * 2.5;
    if (edge < 0) return flagstone(u, v, 0);
    return edge < 1 ? GRASS[1] : blades.at(x - 8, y) || GRASS[3];
  });
}

/** A block standing on a cell. A face's shader is given a place on that face, from its top left. */
function block(half: number, height: number, top: Surface, south: Shader, east: Shader): Sprite {
  const inset = 8 - half / 2, sprite = new Sprite(32);
  for (let x = 0; x < half; x++) {
    const start = 24 - height + ((x + 1) >> 1);
    sprite.box(16 - half + x, start, 1, height, (_, y) => south(x, y));
    sprite.box(15 + half - x, start, 1, height, (_, y) => east(half - 1 - x, y));
  }
  const lid = diamond((u, v, x, y) => fromSides(15, u, v) >= inset ? top(u, v, x, y) : undefined);
  return sprite.stamp(lid, 0, 16 - height);
}

/** `light` is the shade of its bricks. */
function masonry(light: number, variant: number): Shader {
  return (x, y) => {
    if (variant === 3 && x > 3 && x < 12 && y > 1 && y < 14 - Math.abs(x - 7.5) / 1.5) {
      const isCrest = Math.abs(x - 7.5) + Math.abs(y - 7) < 2.6;
      return y === 2 ? WOOD[1] : isCrest ? GOLD[2] : RED[x === 4 || x === 11 ? 1 : light - 1];
    }
    if (variant === 0 && x > 4 && x < 11 && y > 3 && y < 12) return STONE[x % 2 ? 0 : 1];
    if (variant === 2 && y > 15 - noise(x >> 1) * 7) return GRASS[(x + y) % 3 ? 1 : 2];
    const course = y >> 2, along = x + course * 4;
    if (y % 4 === 3 || along % 8 === 7) return STONE[light - 2];
    return STONE[noise(along >> 3, course, variant) < 0.3 && y % 4 > 0 ? light - 1 : light];
  };
}

function bareRock(shade: number): Shader {
  return (x, y) => y % 4 === 3 || (x + (y >> 2) * 4) % 8 === 7 ? STONE[0] : STONE[shade];
}

/** Each side that faces a floor is dressed stone under a pale coping. */
function wall(mask: number, variant: number): Sprite {
  const dressing = variant === 0 ? 4 : variant % 4;
  return block(
    16,
    16,
    (u, v) => {
      const edge = fromSides(mask, u, v);
      if (edge < 4) return edge === 0 ? STONE[5] : (u + v) % 8 === 7 ? STONE[3] : STONE[4];
      return edge === 4 || noise(u >> 1, v >> 1) < 0.08 ? STONE[1] : STONE[2];
    },
    mask & 4 ? masonry(4, dressing) : bareRock(1),
    mask & 2 ? masonry(3, dressing) : (x, y) => bareRock(1)(x, y) === STONE[1] ? STONE[0] : INK,
  );
}

function stoneBlock(half: number, height: number): Sprite {
  return block(half, height, () => STONE[5], () => STONE[4], () => STONE[2]);
}

function onShadow(sprite: Sprite): Sprite {
  return new Sprite(32).ellipse(17, 25, 11, 5, SHADOW).stamp(sprite.outlined(INK));
}

function pillar(): Sprite {
  const shaft = new Sprite(32).box(12, 6, 8, 18, (x) => STONE[[4, 5, 4, 3, 4, 3, 2, 2][x]]);
  return onShadow(stoneBlock(8, 3).stamp(shaft).stamp(stoneBlock(8, 2), 0, -17));
}

function crate(): Sprite {
  const face = (darker: number): Shader => (x, y) =>
    WOOD[Math.max(0, crateShade(Math.round(x * 13 / 9), Math.round(y * 13 / 9)) - darker)];
  return onShadow(block(10, 10, (u) => WOOD[u % 3 ? 4 : 3], face(0), face(1)));
}

function upright(icon: (frame: number) => Sprite): (frame: number) => Sprite {
  return (frame) => new Sprite(32).stamp(icon(frame), 8, 11);
}

export const ISOMETRIC_ART: Record<string, DrawTile> = {
  Floor: floor,
  Wall: wall,
  Carpet: carpet,
  Water: pool,
  Grass: lawn,
};

export const ISOMETRIC_PROP_ART = {
  pillar,
  crate,
  barrel: upright(ICONS.barrel),
  chest: upright(ICONS.chest),
  spawn: upright(ICONS.spawn),
  slime: upright(ICONS.slime),
  key: upright(ICONS.key),
  coin: upright(ICONS.coin),
  fire: (frame: number): Sprite =>
    onShadow(stoneBlock(4, 7).stamp(stoneBlock(6, 2), 0, -7)).stamp(flame(frame), 12, 8),
};
