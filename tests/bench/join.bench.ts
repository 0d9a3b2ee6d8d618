// Joining a filled 1024x1024 map, beside a Y.Map with a key per cell that had the same edits; and
// the same map after a million edits by 2,000 writers. A join is timed from the update's bytes
// until every cell can be read.
import * as Y from "yjs";
import { buildPlane } from "../../shared/map/cells/plane.ts";
import { Grid } from "../../shared/map/grid/grid.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { seededRandom } from "../support/random.ts";
import { plainMap } from "../support/text-map.ts";
import { atLeast, medianTime, percentile, time, under } from "./measure.ts";

const SIDE = 1024, area = { x: 0, y: 0, width: SIDE, height: SIDE };
const WRITERS = 2000, EDITS_EACH = 500, STROKE = 25;
const isRock = (x, y) => Math.sin(x / 7) + Math.cos(y / 5) + Math.sin((x + y) / 11) > 0;

/** Single-cell edits along wandering strokes, each writer in a part of the map. */
function* strokes(writer) {
  const next = seededRandom(writer), home = { x: next(SIDE), y: next(SIDE) };
  for (let stroke = 0; stroke < EDITS_EACH / STROKE; stroke++) {
    let x = home.x + next(64), y = home.y + next(64);
    const rock = next(2) === 0;
    for (let i = 0; i < STROKE; i++) {
      if (next(2)) x++;
      else y += next(4) ? 1 : -1;
      yield { x: x & SIDE - 1, y: y & SIDE - 1, rock };
    }
  }
}

function join(update) {
  const map = new TileMap();
  Y.applyUpdate(map.doc, update);
  map.snapshot();
  return map;
}

/** The median over several rounds, taking turns so that neither side has the warmer machine. */
async function compare(rounds, measure, ...updates) {
  const times = updates.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, update] of updates.entries()) times[i].push(await measure(update));
  }
  return times.map((each) => percentile(each, 50));
}

/** Microseconds an edit, for someone who has joined and sends each edit on. */
async function paintCost(update) {
  const map = join(update), [ground] = map.layers, [rock, water] = map.terrains;
  const cells = [...strokes(-1), ...strokes(-2)];
  map.doc.on("update", () => {});
  const paint = (cell) =>
    ground.paint([cell], ground.terrainAt(cell.x, cell.y) === rock ? water : rock);
  return await time(() => cells.forEach(paint)) * 1000 / cells.length;
}

function agedGrout() {
  const { map, ground, rock, water } = plainMap(SIDE, SIDE);
  ground.write(
    "tiles",
    buildPlane(area, (x, y, set) => set(x, y, (isRock(x, y) ? rock : water).id, 0, 0)),
  );
  const fresh = Y.encodeStateAsUpdate(map.doc);
  const server = new Y.Doc(), grid = new Grid(server);
  Y.applyUpdate(server, fresh);
  map.doc.on("update", (update, origin) => origin !== server && Y.applyUpdate(server, update));
  server.on(
    "update",
    (update, _origin, _doc, { local }) => local && Y.applyUpdate(map.doc, update, server),
  );
  for (let writer = 1; writer <= WRITERS; writer++) {
    // A new client id starts a new lane, as a new visitor does.
    map.doc.clientID = seededRandom(-writer)(2 ** 32);
    map.history.without(() =>
      map.edit(() => {
        for (const cell of strokes(writer)) ground.paint([cell], cell.rock ? rock : water);
      })
    );
    grid.compact("all");
  }
  return { fresh, aged: Y.encodeStateAsUpdate(server) };
}

function agedKeyPerCell() {
  const doc = new Y.Doc(), cells = doc.getMap("cells");
  const set = (x, y, rock) => {
    const key = `${x},${y}`, value = rock ? 1 : 2;
    if (cells.get(key) !== value) cells.set(key, value);
  };
  doc.transact(() => {
    for (let y = 0; y < SIDE; y++) for (let x = 0; x < SIDE; x++) set(x, y, isRock(x, y));
  });
  for (let writer = 1; writer <= WRITERS; writer++) {
    doc.clientID = seededRandom(-writer)(2 ** 32);
    doc.transact(() => {
      for (const { x, y, rock } of strokes(writer)) set(x, y, rock);
    });
  }
  return Y.encodeStateAsUpdate(doc);
}

export default async function () {
  const { fresh, aged } = agedGrout();
  const [freshJoin, agedJoin] = await compare(
    21,
    (update) => time(() => join(update)),
    fresh,
    aged,
  );
  const [freshPaint, agedPaint] = await compare(7, paintCost, fresh, aged);
  const peer = agedKeyPerCell();
  const peerJoin = await medianTime(3, () => Y.applyUpdate(new Y.Doc(), peer));
  return [
    { what: "join, newly filled", value: freshJoin, unit: "ms" },
    { what: "join, after a million edits", value: agedJoin, unit: "ms" },
    { what: "join, after a million edits: a key per cell", value: peerJoin, unit: "ms" },
    atLeast(60, {
      what: "join: times faster than a key per cell",
      value: peerJoin / agedJoin,
      unit: "x",
    }),
    under(2, { what: "join: times slower than when new", value: agedJoin / freshJoin, unit: "x" }),
    { what: "size, newly filled", value: fresh.length / 1000, unit: "kB" },
    { what: "size, after a million edits", value: aged.length / 1000, unit: "kB" },
    { what: "size, after a million edits: a key per cell", value: peer.length / 1000, unit: "kB" },
    atLeast(20, {
      what: "size: times smaller than a key per cell",
      value: peer.length / aged.length,
      unit: "x",
    }),
    under(8, {
      what: "size a cell, after a million edits",
      value: aged.length / SIDE ** 2,
      unit: "bytes",
    }),
    { what: "paint a cell, newly filled", value: freshPaint, unit: "µs" },
    { what: "paint a cell, after a million edits", value: agedPaint, unit: "µs" },
    under(2, {
      what: "paint: times slower than when new",
      value: agedPaint / freshPaint,
      unit: "x",
    }),
  ];
}
