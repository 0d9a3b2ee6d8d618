// Grows a cave in a new live map, a step at a time. Open the link that it prints, and watch.
//
//   deno run -A static/examples/cave.ts 'http://127.0.0.1:8000/#key=…'
import { connect, createMap } from "../../shared/mod.ts";

const WIDTH = 48, HEIGHT = 32;
/** The user bit that play.html collides on. */
const SOLID_BIT = 19;

const address = URL.parse(Deno.args[0] ?? "");
const key = new URLSearchParams(address?.hash.slice(1)).get("key") ?? Deno.env.get("GROUT_KEY");
if (!address || !key) {
  console.error("Give the whole URL that the server printed, with its key.");
  Deno.exit(1);
}

const links = await createMap(address.href, { key, name: "Cave", width: WIDTH, height: HEIGHT });
console.log(`Edit it: ${links.edit}`);
console.log(`Play it: ${new URL(`examples/play.html#${links.view}`, links.view)}`);

const map = await connect(links.edit);
const terrain = (name: string) => map.terrains.find((other) => other.name === name)!;
const [floor] = map.layers, walls = map.addLayer({ name: "Walls" });
const wall = map.updateTerrain(terrain("Wall"), { outside: "filled", bits: 2 ** SOLID_BIT });
map.updateSettings({ bitNames: [{ bit: SOLID_BIT, name: "solid", colour: "#e5484d" }] });

const cells = Array.from({ length: WIDTH * HEIGHT }, (_, i) => ({
  x: i % WIDTH,
  y: Math.floor(i / WIDTH),
}));
floor.paint(cells, terrain("Grass"));

const start = { x: WIDTH / 2, y: HEIGHT / 2 };
let rock = cells.map(() => Math.random() < 0.45);
const isRock = (x: number, y: number) =>
  x < 1 || y < 1 || x >= WIDTH - 1 || y >= HEIGHT - 1 || rock[y * WIDTH + x];

for (let step = 0; step < 5; step++) {
  // A cell turns to rock where most of the nine round it are. The start stays clear.
  rock = cells.map(({ x, y }) => {
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].filter((dx) => isRock(x + dx, y + dy)));
    return around.length >= 5 && Math.hypot(x - start.x, y - start.y) > 3;
  });
  walls.paint(cells.filter(({ x, y }) => isRock(x, y)), wall);
  walls.paint(cells.filter(({ x, y }) => !isRock(x, y)), null);
  await new Promise((resolve) => setTimeout(resolve, 200));
}

const { tileWidth, tileHeight } = map.settings;
map.addLayer({ name: "Objects", kind: "object" })
  .addObject({ type: "Player", x: start.x * tileWidth, y: start.y * tileHeight });
await map.saved();
map.close();
