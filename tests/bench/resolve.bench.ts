// Autotiling a whole 1024x1024 layer.
import { resolveArea } from "../../shared/autotile/resolve.ts";
import { buildPlane } from "../../shared/map/cells/plane.ts";
import { seededRandom } from "../support/random.ts";
import { plainMap } from "../support/text-map.ts";
import { medianTime, under } from "./measure.ts";

const area = { x: 0, y: 0, width: 1024, height: 1024 };
const variants = [1, 2, 3].map((data) => ({ data }));
const cave = (x, y) => Math.sin(x / 7) + Math.cos(y / 5) + Math.sin((x + y) / 11) > -0.4;

export default async function () {
  const next = seededRandom(1);
  const cases = {
    "caves of two terrains": [{}, cave],
    "caves, with variants": [{ cases: [{ mask: 255, variants }] }, cave],
    "caves, a corner terrain": [{ layout: "dual-grid16" }, cave],
    "two terrains at random": [{}, () => next(2)],
  };
  const figures = [];
  for (const [name, [options, isRock]] of Object.entries(cases)) {
    const { map, ground, rock, water } = plainMap(area.width, area.height);
    map.updateTerrain(rock, options);
    ground.write(
      "tiles",
      buildPlane(area, (x, y, set) => set(x, y, (isRock(x, y) ? rock : water).id, 0, 0)),
    );
    const value = await medianTime(15, () => resolveArea(map.view, ground.record, area));
    figures.push(under(30, { what: `resolve 1024x1024: ${name}`, value, unit: "ms" }));
  }
  return figures;
}
