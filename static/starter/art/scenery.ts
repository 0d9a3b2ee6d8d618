// Props that are built from shapes: trees, the house and woodwork.
import { CHERRY, GOLD, INK, MAPLE, OAK, PINE, PLASTER, type Ramp, RED } from "./palette.ts";
import { SHADOW, STONE, WATER, WOOD } from "./palette.ts";
import { noise, Sprite } from "./sprite.ts";

function trunk(): Sprite {
  const bark = new Sprite(32).box(14, 18, 4, 10, (x, y) => WOOD[y < 7 ? 1 : [3, 2, 2, 1][x]])
    .box(13, 27, 6, 2, (x) => WOOD[[3, 2, 1, 2, 2, 1][x]]);
  return new Sprite(32).ellipse(17, 28.5, 11, 3.2, SHADOW).stamp(bark.outlined(WOOD[0]));
}

/** Centre and radius of each bunch of leaves, back to front. */
// deno-fmt-ignore
const BUNCHES = [
  [16, 18, 6], [8, 17, 5.5], [24, 17, 5.5], [22, 10, 6], [10, 10, 6], [16, 7, 6], [20, 15, 5], [12, 14, 5],
];

function broadleaf(leaves: Ramp): Sprite {
  const crown = new Sprite(32);
  for (const [centreX, centreY, radius] of BUNCHES) {
    crown.ellipse(centreX, centreY, radius + 0.5, radius, (u, v) => {
      const x = Math.floor(centreX + u * radius), y = Math.floor(centreY + v * radius);
      const dapple = noise((x + (y & 1)) >> 1, y) - 0.5;
      const light = 2.7 - u * 0.45 - v * 1.1 - (x - 16) * 0.03 - (y - 12) * 0.06 + dapple * 0.6;
      return leaves[Math.max(1, Math.min(4, Math.floor(light)))];
    });
  }
  return trunk().stamp(crown.outlined(leaves[0]));
}

function pine(): Sprite {
  const crown = new Sprite(32);
  for (const [top, height, reach] of [[12, 13, 12], [6, 12, 9.5], [1, 10, 6.5]]) {
    crown.box(0, top, 32, height + 1, (x, y) => {
      const across = x - 15.5, hem = height - 1 - Math.abs(across) / 5 + (x % 3 === 0 ? 1 : 0);
      if (Math.abs(across) > 0.6 + reach * y / height || y > hem + 1) return undefined;
      if (y > hem) return PINE[1];
      const light = 2.2 - across / reach * 1.6 + y / height + noise(x, y >> 1) * 0.5 - 0.25;
      return PINE[Math.max(1, Math.min(4, Math.floor(light)))];
    });
  }
  return trunk().stamp(crown.outlined(PINE[0]));
}

function house(): Sprite {
  const body = new Sprite(64)
    .box(7, 34, 50, 26, (x, y) => {
      if (y >= 22) return y === 22 ? STONE[4] : (x + (y >> 1) * 3) % 6 === 0 ? STONE[1] : STONE[3];
      if (x < 2 || x > 47 || x === 24 || x === 25) return WOOD[y < 5 || x % 2 ? 1 : 2];
      return PLASTER[y < 5 ? 0 : y < 7 || noise(x >> 1, y) < 0.06 ? 1 : 2];
    })
    .box(3, 9, 58, 28, (x, y) => {
      const slope = Math.max(0, 5 - (y >> 2));
      if (x < slope || x > 57 - slope) return undefined;
      if (y > 25) return WOOD[28 - y];
      if (y < 2 || x === slope) return RED[4];
      const row = (y - 2) >> 2, down = (y - 2) % 4, along = (x + row * 3) % 6;
      if (down === 3 || (along === 0 && down > 0)) return RED[down === 3 && along === 0 ? 0 : 1];
      const isWorn = noise(Math.floor((x + row * 3) / 6), row) < 0.25 + row * 0.07;
      return RED[isWorn ? 2 : down === 2 && along === 1 ? 4 : 3];
    })
    .box(43, 4, 8, 11, (x, y) => {
      if (y < 3) return y === 1 && x > 1 && x < 6 ? STONE[0] : STONE[5];
      return x === 7 || y % 3 === 0 ? STONE[1] : STONE[(x + y) % 4 ? 3 : 2];
    })
    .box(18, 42, 12, 18, (x, y) => {
      if (y === 0 && (x === 0 || x === 11)) return undefined;
      if (x === 0 || x === 11 || y === 0) return WOOD[0];
      return x === 9 && y === 10 ? GOLD[3] : WOOD[x % 3 === 0 || y === 1 ? 1 : 2];
    })
    .box(38, 42, 13, 10, (x, y) => {
      if (x % 6 === 0 || y % 9 === 0 || y === 4) return WOOD[1];
      return WATER[(x + y) % 6 < 2 ? 5 : y < 4 ? 4 : 3];
    })
    .box(37, 51, 15, 4, (x, y) => y > 1 ? WOOD[4 - y] : (x + y * 2) % 3 ? OAK[2] : CHERRY[3]);
  return new Sprite(64).box(8, 44, 53, 19, SHADOW).stamp(body.outlined(INK));
}

function bridge(): Sprite {
  return new Sprite(16).box(0, 14, 16, 2, SHADOW)
    .box(0, 2, 16, 11, (x, y) => WOOD[x % 4 === 3 ? 1 : noise(x >> 2, y >> 2) < 0.3 ? 4 : 3])
    .box(0, 0, 16, 3, (_, y) => WOOD[[0, 4, 1][y]])
    .box(0, 11, 16, 4, (_, y) => WOOD[[1, 4, 2, 0][y]]);
}

function platform(): Sprite {
  return new Sprite(16).box(0, 0, 16, 6, (x, y) => WOOD[x === 15 ? 0 : [0, 4, 3, 3, 2, 0][y]])
    .dot(2, 3, WOOD[1]).dot(12, 3, WOOD[1]);
}

function ladder(): Sprite {
  return new Sprite(16).box(3, 0, 10, 16, (x, y) => {
    if (x < 2 || x > 7) return WOOD[x % 2 ? 2 : 3];
    return [undefined, WOOD[4], WOOD[2], undefined][y % 4];
  }).outlined(WOOD[0]);
}

/** One face of a crate, 14 pixels each way, as a shade of wood. */
export function crateShade(x: number, y: number): number {
  const fromRim = Math.min(x, y, 13 - x, 13 - y);
  if (fromRim < 2) return x === 0 || y === 0 ? 4 : 3;
  return Math.abs(x + y - 13) < 2 ? 3 : fromRim === 2 || y % 3 === 1 ? 1 : 2;
}

export const SCENERY = {
  oak: (): Sprite => broadleaf(OAK),
  maple: (): Sprite => broadleaf(MAPLE),
  cherry: (): Sprite => broadleaf(CHERRY),
  crate: (): Sprite =>
    new Sprite(16).box(1, 1, 14, 14, (x, y) => WOOD[crateShade(x, y)]).outlined(WOOD[0]),
  pine,
  house,
  bridge,
  platform,
  ladder,
};
