// The 16x16 surfaces that terrains are cut from. Variants differ only away from the tile's border.
import { GOLD, GRASS, SAND, SOIL, STONE, WATER, WHITE } from "./palette.ts";
import { noise, Sprite } from "./sprite.ts";

function marks(colours: Record<string, number>, ...drawings: string[]): Sprite[] {
  return drawings.map((drawing) => Sprite.fromText(drawing, colours));
}

/** Puts each mark somewhere in a quarter of its own, so that none overlap. */
function scatter(surface: Sprite, chosen: Sprite[], seed: number): Sprite {
  chosen.forEach((mark, nth) => {
    const quarter = ([0, 3, 1, 2][nth] + seed) % 4;
    const place = (half: number, size: number, axis: number) =>
      Math.min(15 - size, half * 8 + 1 + Math.floor(noise(seed, nth, axis) * (8 - size)));
    surface.stamp(mark, place(quarter & 1, mark.width, 0), place(quarter >> 1, mark.height, 1));
  });
  return surface;
}

function surface(base: number, variants: Sprite[][]): (variant: number) => Sprite {
  return (variant) =>
    scatter(new Sprite(16).fill(base), variants[variant % variants.length], variant);
}

const [blade, glint, tuft, clump, daisy, buttercup, pebble] = marks(
  { d: GRASS[2], D: GRASS[1], l: GRASS[4], w: WHITE, y: GOLD[2], s: STONE[3], S: STONE[5] },
  "d.d .d.",
  "l. .l",
  "..l.. l.d.l d.d.d .ddd.",
  ".l..l. .dl.d. ldd.dl .dDdD.",
  ".w. wyw .w. .d.",
  "y.. d.y ..d",
  ".SS. Ssss dDDd",
);

export const grass = surface(GRASS[3], [
  [blade],
  [],
  [glint, blade],
  [tuft, glint],
  [blade, tuft, blade],
  [clump, blade],
  [daisy, blade],
  [buttercup, glint],
  [pebble, blade],
]);

const [ripple, wave, swell, sparkle] = marks(
  { d: WATER[1], l: WATER[3], L: WATER[4], w: WATER[5] },
  "lll",
  ".ll... l..lll",
  "ddd.. ..ddd",
  ".L. LwL .L.",
);

export const water = surface(WATER[2], [
  [],
  [ripple],
  [swell],
  [wave],
  [ripple, swell],
  [wave, ripple],
  [swell, wave],
  [sparkle, ripple],
  [sparkle, wave],
]);

const [grit, rut, gravel, cobble] = marks(
  { d: SAND[2], D: SAND[1], k: SAND[0], l: SAND[4] },
  "d.. ..d",
  "ddd. ..dd",
  "ll DD",
  ".ll. llld DkkD",
);

export const sand = surface(SAND[3], [
  [grit, gravel],
  [rut, grit],
  [grit],
  [gravel, rut, grit],
  [cobble, grit],
  [rut, gravel],
  [cobble, gravel, grit],
]);

const [crumb, clod, boulder, nugget, bone] = marks(
  { d: SOIL[0], l: SOIL[2], L: SOIL[3], s: STONE[2], S: STONE[3], y: GOLD[2], w: SAND[4] },
  "ll",
  ".ll. llll .dd.",
  ".SSs. Sssss sssss .ddd.",
  ".y. yyL .d.",
  "w...w .www. w...w",
);

export const soil = surface(SOIL[1], [
  [crumb, clod],
  [crumb],
  [clod, crumb, crumb],
  [crumb, crumb],
  [clod, clod],
  [boulder, crumb],
  [boulder, clod],
  [nugget, crumb],
  [bone, crumb],
]);

const [chip, crack, moss] = marks(
  { d: STONE[3], g: GRASS[2], G: GRASS[4] },
  "dd",
  "d.. .d. .dd",
  ".Gg. gggg .g..",
);

/** The top of a wall: slabs in a running bond. */
export function paving(variant: number): Sprite {
  const slabs = new Sprite(16).fill((x, y) =>
    y % 8 === 4 || (x + ((y + 4) & 8)) % 16 === 4 ? STONE[3] : STONE[4]
  );
  return scatter(slabs, [[], [chip], [crack], [chip, chip], [], [moss]][variant % 6], variant);
}
