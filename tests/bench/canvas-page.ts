// Runs in Chromium, for the panning and pointer benchmarks.
import * as Y from "yjs";
import { singleCellBrush } from "../../client/tools/brush.ts";
import { joiner } from "../support/peers.ts";
import "../support/canvas/page.ts";
import { PEERS, plainTiles } from "./canvas-peers.ts";

const { nextFrame, drawn } = grout;
const PAINTERS = 20, EDITS_A_SECOND = 30, FRAME_MS = 1000 / 60;

/** Opens a filled map as someone who has just joined it, with no chunk read yet. */
function join(options) {
  const source = grout.TileMap.from(grout.filledWorld(options));
  const map = new grout.TileMap(undefined, source.images);
  Y.applyUpdate(map.doc, Y.encodeStateAsUpdate(source.doc));
  source.close();
  grout.open(map);
}

/** Others paint within `reach` cells of the middle. Returns the way to play that up to a second. */
function paintAround(others, reach, seconds) {
  const next = grout.seededRandom(reach), middle = map.settings.bounds.width / 2;
  const places = Array.from(
    { length: PAINTERS },
    () => ({ x: next(2 * reach), y: next(2 * reach) }),
  );
  const walk = (at) => Math.max(0, Math.min(2 * reach, at + next(3) - 1));
  // Made beforehand, as they cost the others' machines and not this one.
  const edits = [];
  let cursor;
  const record = (update) => edits.push({ update, cursor });
  others.doc.on("update", record);
  for (let nth = 0; edits.length < PAINTERS * EDITS_A_SECOND * seconds; nth++) {
    const who = nth % PAINTERS,
      at = places[who] = { x: walk(places[who].x), y: walk(places[who].y) };
    cursor = { who, x: middle - reach + at.x, y: middle - reach + at.y };
    others.layers[who % 4].paint([cursor], map.terrains[next(map.terrains.length)]);
  }
  others.doc.off("update", record);

  const cursors = [];
  let done = 0;
  const applyUpTo = (count) =>
    map.doc.transact(
      () => {
        for (; done < Math.min(count, edits.length); done++) {
          Y.applyUpdate(map.doc, edits[done].update);
          cursors[edits[done].cursor.who] = edits[done].cursor;
        }
      },
      null,
      false,
    );
  const show = (cursor) =>
    grout.teammate(cursor.who, { name: `Painter ${cursor.who}`, colour: "#e0457b", cursor });
  return (second) => {
    applyUpTo(second * PAINTERS * EDITS_A_SECOND);
    editor.teammates.value = cursors.map(show).filter(Boolean);
  };
}

/**
 * The time between frames, while `move` is told how far through the run each one is. A quick frame
 * counts as one of a 60 Hz screen, so that it is given no less to do than it would be there.
 */
async function frameTimes(seconds, move) {
  const times = [];
  let last = await nextFrame().then(() => performance.now());
  for (let clock = 0; clock < seconds * 1000 || times.length < 3;) {
    move(Math.min(1, clock / 1000 / seconds));
    await nextFrame();
    times.push(performance.now() - last);
    last += times.at(-1);
    clock += Math.max(FRAME_MS, times.at(-1));
  }
  return times;
}

/** Once round a circle a second, 1,250 screen pixels long, that drifts over new ground. */
function tour(centre, zoom, seconds) {
  const angle = seconds * 2 * Math.PI;
  return {
    x: centre.x + (200 * Math.cos(angle) + 400 * (seconds - 1)) / zoom,
    y: centre.y + 200 * Math.sin(angle) / zoom,
    zoom,
  };
}

let others;

/** Pans at one zoom, or with two zooms goes from one to the other and back. */
async function pan({ zoom, to = zoom, seconds }) {
  const { camera } = editor, box = grout.pictureBox(map.view);
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  camera.moveTo(tour(centre, zoom, 0));
  const start = performance.now();
  await drawn();
  const fill = performance.now() - start;
  const play = paintAround(others ??= joiner(map), Math.min(400, Math.ceil(24 / zoom)), seconds);
  let unfinished = 0;
  const times = await frameTimes(seconds, (part) => {
    if (document.querySelector("main [data-drawing]")) unfinished++;
    play(part * seconds);
    const now = zoom * (to / zoom) ** (1 - Math.abs(2 * part - 1));
    camera.moveTo(tour(centre, now, part * seconds));
  });
  play(seconds);
  return { times, fill, unfinished: unfinished / times.length };
}

/** Gathers the milliseconds from each move of a stroke until the cell under it has changed. */
async function timeStrokes() {
  const { camera, toolbox } = editor, middle = map.settings.bounds.width * 8, times = [];
  const context = document.querySelector("main canvas").getContext("2d");
  editor.chosenLayer.value = 4;
  toolbox.brush.value = singleCellBrush(grout.terrainCell(map.terrains[1].id));
  camera.moveTo({ x: middle, y: middle, zoom: 2 });
  await drawn();
  addEventListener("pointermove", async ({ buttons, clientX, clientY }) => {
    const pixels = () => context.getImageData(clientX - 2, clientY - 2, 4, 4).data.join();
    const before = pixels(), start = performance.now();
    if (!buttons) return;
    // Last in the event's path, so that this frame callback comes after the canvas's own.
    await new Promise((resolve) => addEventListener("pointermove", resolve, { once: true }));
    do await nextFrame(); while (pixels() === before);
    times.push(performance.now() - start);
  }, { capture: true });
  bench.strokeTimes = times;
}

/** The same tour of the tile layers alone, drawn by a peer: with no objects and nobody painting. */
async function peerPan({ peer, zoom, seconds }) {
  const box = grout.pictureBox(map.view);
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const look = await (peers[peer] ??= PEERS[peer](await plainTiles(map)));
  look(tour(centre, zoom, 0));
  await nextFrame();
  return await frameTimes(seconds, (part) => look(tour(centre, zoom, part * seconds)));
}

const peers = {};

globalThis.bench = { join, pan, timeStrokes, peerPan };
