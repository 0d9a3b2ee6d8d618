// Runs in Chromium: the canvas and the minimap on a map with no server, and ways to read them.
import { h, render } from "preact";
import { BrushIcon, TerrainIcon, TileIcon } from "../../../client/canvas/icons.tsx";
import { MapCanvas } from "../../../client/canvas/map-canvas.tsx";
import { Minimap } from "../../../client/canvas/minimap.tsx";
import { Editor } from "../../../client/editor.ts";
import { Emitter } from "../../../shared/emitter.ts";
import { terrainCell } from "../../../shared/map/cells/cell.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { encodePng } from "../../../shared/picture/png.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import { pictureBox, rasterize } from "../../../shared/picture/rasterize.ts";
import { sampleMaps, starterMap } from "../../../shared/starter/starter.ts";
import { readPresence } from "../../../shared/sync/presence.ts";
import { seededRandom } from "../random.ts";
import { filledWorld } from "./world.ts";

const nextFrame = () => new Promise(requestAnimationFrame);

/** Shows an editor afresh, with nothing cached. */
function show(editor) {
  const [main, side] = document.querySelectorAll("main, aside");
  for (const parent of [main, side]) render(null, parent);
  render(h(MapCanvas, { editor }), main);
  render(h(Minimap, { editor }), side);
}

function open(whole) {
  const editor = new Editor(whole instanceof TileMap ? whole : TileMap.from(whole));
  show(editor);
  return Object.assign(globalThis, { editor, map: editor.map }).editor;
}

async function drawn() {
  do await nextFrame().then(nextFrame); while (document.querySelector("[data-drawing]"));
}

/** The canvas's pixels, once it has finished. */
async function shot(selector = "main canvas") {
  await drawn();
  const canvas = document.querySelector(selector), { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height);
}

/** How many pixels differ by more than `slack` in a channel. */
function differences(a, b, slack = 0) {
  let count = Math.abs(a.data.length - b.data.length);
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((n) => Math.abs(a.data[at + n] - b.data[at + n]) > slack)) count++;
  }
  return count;
}

/** A PNG in one colour. */
function plainPng(width, height, rgb) {
  const data = new Uint8Array(width * height * 4).map((_, at) => rgb[at % 4] ?? 255);
  return encodePng({ width, height, data });
}

const teammate = (client, state) => ({ client, ...readPresence(state) });

// deno-fmt-ignore
globalThis.grout = {
  open, show, drawn, shot, nextFrame, differences, plainPng, teammate, filledWorld, seededRandom,
  h, render, BrushIcon, TerrainIcon, TileIcon, Emitter, Region, TileMap, terrainCell,
  pictureBox, projectionOf, rasterize, sampleMaps, starterMap,
};
