// The orthogonal terrains, a 16x16 tile at a time.
import { depthIn } from "../../../shared/autotile/shape.ts";
import { CLEAR, GRASS, SAND, SHADOW, SOIL, STONE, WATER, WOOD } from "./palette.ts";
import { noise, Sprite } from "./sprite.ts";
import * as texture from "./textures.ts";

export type DrawTile = (mask: number, variant: number) => Sprite;

// How far a border strays along a tile. Each starts and ends at 0, so any two tiles meet.
// deno-fmt-ignore
const WAVES = [
  [0, 0, 0, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, 0, 0, 0],
  [0, 0, -1, -1, -1, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0, 0],
];
// deno-fmt-ignore
const TUFTS = [
  [0, 0, 1, 1, 0, 0, -1, 0, 0, 1, 0, 0, 1, 1, 0, 0],
  [0, 1, 0, 0, -1, -1, 0, 1, 1, 0, 0, -1, 0, 1, 0, 0],
];

function pick<Item>(items: Item[], variant: number): Item {
  return items[variant === 0 ? 0 : 1];
}

function grass(mask: number, variant: number): Sprite {
  const shape = { size: 16, side: 1, top: 1, radius: 5, wobble: pick(TUFTS, variant) };
  const turf = depthIn(mask, { ...shape, bottom: 5 });
  const cliff = depthIn(mask, { ...shape, bottom: 0, wobble: undefined, side: 2, top: 4 });
  const surface = texture.grass(variant);
  return new Sprite(16).fill((x, y) => {
    const depth = turf(x, y);
    if (depth >= 2) return surface.at(x, y);
    if (depth >= 1) return turf(x, y + 1) < depth - 0.5 ? GRASS[2] : GRASS[4];
    if (depth >= 0) return GRASS[1];
    if (cliff(x, y) < 0 || y < 8) return CLEAR;
    if (cliff(x, y) < 1) return SOIL[0];
    return turf(x, y - 1) >= 0 ? SOIL[1] : SOIL[(x + (y >> 1) * 3) % 5 < 2 ? 2 : 3];
  });
}

function water(mask: number, variant: number): Sprite {
  const shape = { size: 16, side: 2, bottom: 2, radius: 8, wobble: pick(WAVES, variant) };
  const hollow = depthIn(mask, { ...shape, top: 1.5 });
  const pool = depthIn(mask, { ...shape, top: 4.5 });
  const surface = texture.water(variant);
  return new Sprite(16).fill((x, y) => {
    const rim = hollow(x, y), depth = pool(x, y);
    if (rim < -1) return GRASS[3];
    if (rim < 0) return hollow(x, y - 1) > rim + 0.5 ? GRASS[4] : GRASS[1];
    if (depth < 0) return rim < 1 ? SOIL[1] : SOIL[x % 4 === 1 ? 2 : 3];
    if (depth < 1) return WATER[5];
    if (depth < 2) return WATER[4];
    return depth < 3 || (depth < 4 && (x + y) % 2 === 0) ? WATER[3] : surface.at(x, y);
  });
}

function path(mask: number, variant: number): Sprite {
  const wobble = pick(TUFTS, variant);
  const worn = depthIn(mask, { size: 16, side: 2, top: 2, bottom: 2, radius: 5, wobble });
  const surface = texture.sand(variant);
  return new Sprite(16).fill((x, y) => {
    const depth = worn(x, y);
    if (depth < -1) return GRASS[3];
    if (depth < 0) return GRASS[2];
    if (depth < 1) return worn(x, y - 1) < 0 ? SAND[1] : SAND[2];
    return surface.at(x, y);
  });
}

function bricks(x: number, y: number, variant: number): number {
  const course = Math.floor((y - 9) / 3), along = (x + course * 4 + 2) % 16;
  if (y === 15) return STONE[0];
  if ((y - 9) % 3 === 2 || along % 8 === 0) return STONE[1];
  const isMossy = variant > 0 && y >= 13 && x > 2 && x < 9 && noise(x, y) < 0.7;
  if (isMossy) return GRASS[1];
  return (y - 9) % 3 === 0 && y > 9 && along % 8 < 6 ? STONE[3] : STONE[2];
}

function wall(mask: number, variant: number): Sprite {
  const shape = { size: 16, side: 0, top: 0, radius: 0 };
  const cap = depthIn(mask, { ...shape, bottom: 7 }), body = depthIn(mask, { ...shape, bottom: 0 });
  const surface = texture.paving(variant);
  return new Sprite(16).fill((x, y) => {
    if (body(x, y) < 1) return STONE[0];
    const depth = cap(x, y);
    if (depth < 0) return bricks(x, y, variant);
    if (depth < 1) return STONE[1];
    return depth < 2 ? STONE[5] : surface.at(x, y);
  });
}

/** Seen from the side: soil with turf on whatever faces up. */
function earth(mask: number, variant: number): Sprite {
  const shape = { size: 16, side: 0, bottom: 0, radius: 4 };
  const ground = depthIn(mask, { ...shape, top: 0 });
  const underTurf = depthIn(mask, { ...shape, top: 5, radius: 1, wobble: pick(TUFTS, variant) });
  const surface = texture.soil(variant);
  return new Sprite(16).fill((x, y) => {
    const depth = ground(x, y), below = underTurf(x, y);
    if (depth < 0) return CLEAR;
    const hasTurf = y < 8 && (mask & 1 ? below < 1 && depth < 5 && depth > y : true);
    if (hasTurf && y < 5 + pick(TUFTS, variant)[x]) {
      if (depth < 1) return GRASS[0];
      return GRASS[y < 2 ? 5 : y < 4 + pick(TUFTS, variant)[x] ? 3 : 1];
    }
    if (depth < 1) return SOIL[0];
    if (hasTurf && y < 6 + pick(TUFTS, variant)[x]) return SOIL[1];
    const lump = noise(x >> 1, y >> 1) * 2;
    if (below < 2 + lump) return SOIL[lump > 1.5 ? 4 : 3];
    return below < 4 + lump ? SOIL[2] : surface.at(x, y);
  });
}

function fence(mask: number): Sprite {
  const wood = new Sprite(16);
  for (const [bit, left] of [[8, 0], [2, 8]]) {
    if (!(mask & bit)) continue;
    for (const top of [5, 9]) wood.box(left, top, 8, 2, (_, y) => WOOD[3 - y]);
  }
  if (mask & 1) wood.box(7, 0, 2, 4, (x) => WOOD[3 - x]);
  const post = new Sprite(16).box(6, 3, 4, 10, (x, y) => WOOD[y < 2 ? 4 : x === 3 ? 2 : 3]);
  const tile = new Sprite(16).ellipse(8.5, 14, 4.5, 1.6, SHADOW)
    .stamp(wood.outlined(WOOD[0])).stamp(post.outlined(WOOD[0]));
  return mask & 4 ? tile.box(6, 8, 4, 8, (x) => WOOD[[0, 3, 2, 0][x]]) : tile;
}

export const SQUARE_ART: Record<string, DrawTile> = {
  Grass: grass,
  Water: water,
  Path: path,
  Wall: wall,
  Earth: earth,
  Fence: fence,
};
