// A map in the starter art with every cell of four layers filled, for tests and benchmarks.
import { buildPlane } from "../../../shared/map/cells/plane.ts";
import { makeSnapshot } from "../../../shared/map/snapshot.ts";
import { starterMap } from "../../../shared/starter/starter.ts";
import { seededRandom } from "../random.ts";

export function filledWorld({ side = 64, orientation = "orthogonal", objects = 0 }) {
  const { snapshot, images } = starterMap({ width: side, height: side, orientation });
  const { settings, terrains, tilesets } = snapshot, props = tilesets.at(-1).id;
  const next = seededRandom(side), bounds = settings.bounds;
  const patches = (kinds, size) => (x, y, set) => {
    const wave = Math.sin(x / size + Math.sin(y / size / 1.7) * 2) +
      Math.sin(y / size / 1.3 + x / 97);
    set(x, y, kinds[Math.floor((wave + 2) / 4.01 * kinds.length)].id, 0, 0);
  };
  const scatter = (first) => (x, y, set) => set(x, y, props, first + next(3), 0);
  const painters = terrains.length === 0
    ? [0, 1, 0, 1].map(scatter)
    : [patches(terrains.slice(0, 3), 9), patches(terrains.slice(-2), 14), scatter(1), scatter(4)];
  const cells = new Map(
    painters.map((paint, nth) => [nth + 1, { tiles: buildPlane(bounds, paint) }]),
  );
  const span = side * settings.tileHeight;
  return {
    images,
    snapshot: makeSnapshot({
      ...snapshot,
      cells,
      layers: [1, 2, 3, 4, 5].map((id) => ({
        id,
        name: `${id}`,
        kind: id < 5 ? "tile" : "object",
      })),
      objectTypes: [{ id: 9, name: "Chest", tileset: props, data: 4 }],
      objects: Array.from({ length: objects }, (_, nth) => ({
        id: 100 + nth,
        number: nth + 1,
        layer: 5,
        name: `Object ${nth}`,
        type: nth % 7 === 0 ? "Chest" : "",
        shape: ["rectangle", "point", "ellipse", "polygon", "tile"][nth % 5],
        x: next(span),
        y: next(span),
        width: 16 + next(3) * 16,
        height: 16 + next(3) * 16,
        points: nth % 5 === 3 ? [{ x: 0, y: 0 }, { x: 40, y: 10 }, { x: 12, y: 44 }] : [],
        tileset: nth % 5 === 4 ? props : 0,
        data: 5,
      })),
    }),
  };
}
