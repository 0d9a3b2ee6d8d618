/** A seeded stream of whole numbers: `next(n)` is below n. */
export function seededRandom(seed: number) {
  return (below: number) => {
    seed = seed + 0x9e3779b9 | 0;
    let mixed = Math.imul(seed ^ seed >>> 16, 0x21f0aaad);
    mixed = Math.imul(mixed ^ mixed >>> 15, 0x735a2d97);
    return Math.floor(((mixed ^ mixed >>> 15) >>> 0) / 2 ** 32 * below);
  };
}
