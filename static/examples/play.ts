/// <reference lib="dom" />
// A small game on the TypeScript loader. It plays an orthogonal .grout file that you pick, or the
// live map whose link follows the # in its address.
import {
  FLIP,
  type Grid,
  type GroutMap,
  INDEX,
  MIRROR,
  readGrout,
  ROTATE,
  wordAtPixel,
} from "../loaders/grout.ts";

const canvas = document.querySelector("canvas")!, context = canvas.getContext("2d")!;
const status = document.querySelector("output")!, picker = document.querySelector("input")!;

/** Pixels a second, and half the player's side. */
const SPEED = 90, RADIUS = 5;
const player = { x: 0, y: 0 }, held = new Set<string>();
let level: { map: GroutMap; images: ImageBitmap[] } | undefined;

async function load(file: Blob): Promise<void> {
  const map = readGrout(await file.arrayBuffer());
  const images = await Promise.all(map.images.map((png) => createImageBitmap(new Blob([png]))));
  const start = map.objects.find(({ type }) => type === "Player");
  player.x = Math.round(start?.screenX ?? map.width * map.tileWidth / 2);
  player.y = Math.round(start?.screenY ?? map.height * map.tileHeight / 2);
  level = { map, images };
}

async function loadLive(link: URL): Promise<void> {
  const address = new URL(`api/maps/${link.searchParams.get("map")}/export/grout`, link);
  const headers = { authorization: `Bearer ${link.hash.slice(1)}` };
  const response = await fetch(address, { headers });
  if (!response.ok) throw new Error((await response.json()).error);
  await load(await response.blob());
}

function isBlocked(map: GroutMap, x: number, y: number): boolean {
  const solid = map.bits.solid ?? 1 << 19;
  return [x - RADIUS, x + RADIUS - 1].some((px) =>
    [y - RADIUS, y + RADIUS - 1].some((py) =>
      px < 0 || py < 0 || px >= map.width * map.tileWidth || py >= map.height * map.tileHeight ||
      map.tilemaps.some((tilemap) => wordAtPixel(tilemap, px, py) & solid)
    )
  );
}

/** A pixel at a time, one axis after the other, so that the player slides along walls. */
function walk(map: GroutMap, pixels: number): void {
  const dx = +held.has("ArrowRight") - +held.has("ArrowLeft");
  const dy = +held.has("ArrowDown") - +held.has("ArrowUp");
  for (let step = 0; step < pixels; step++) {
    if (!isBlocked(map, player.x + dx, player.y)) player.x += dx;
    if (!isBlocked(map, player.x, player.y + dy)) player.y += dy;
  }
}

function drawTilemap(tilemap: Grid, sheet: ImageBitmap, left: number, top: number): void {
  const { tileWidth: w, tileHeight: h, columns, offsetX, offsetY } = tilemap.tileset!;
  const { cellWidth, cellHeight } = tilemap;
  const firstX = Math.max(0, Math.floor((left - tilemap.x - w) / cellWidth));
  const firstY = Math.max(0, Math.floor((top - tilemap.y) / cellHeight));
  const endX = Math.min(tilemap.width, firstX + (canvas.width + w) / cellWidth + 1);
  const endY = Math.min(tilemap.height, firstY + (canvas.height + h) / cellHeight + 1);
  context.globalAlpha = tilemap.layer.opacity;
  for (let y = firstY; y < endY; y++) {
    for (let x = firstX; x < endX; x++) {
      const word = tilemap.words[y * tilemap.width + x] & tilemap.mask, tile = word & INDEX;
      if (tile === 0) continue;
      context.resetTransform();
      context.translate(
        tilemap.x + offsetX + x * cellWidth + w / 2 - left,
        tilemap.y + offsetY + (y + 1) * cellHeight - h / 2 - top,
      );
      if (word & ROTATE) context.rotate(Math.PI / 2);
      context.scale(word & MIRROR ? -1 : 1, word & FLIP ? -1 : 1);
      const sheetX = tile % columns * w, sheetY = Math.floor(tile / columns) * h;
      context.drawImage(sheet, sheetX, sheetY, w, h, -w / 2, -h / 2, w, h);
    }
  }
}

let walked = 0;
function frame(time: number): void {
  requestAnimationFrame(frame);
  const due = Math.floor(time * SPEED / 1000), pixels = Math.min(due - walked, SPEED / 10);
  walked = due;
  if (!level) return;
  walk(level.map, pixels);
  context.reset();
  for (const tilemap of level.map.tilemaps) {
    const sheet = level.images[tilemap.tileset?.image ?? -1];
    if (!sheet || !tilemap.layer.visible) continue;
    drawTilemap(tilemap, sheet, player.x - canvas.width / 2, player.y - canvas.height / 2);
  }
  context.resetTransform();
  context.globalAlpha = 1;
  context.fillStyle = "#ffd84d";
  context.fillRect(canvas.width / 2 - RADIUS, canvas.height / 2 - RADIUS, RADIUS * 2, RADIUS * 2);
  status.value = `${level.map.name}: ${player.x}, ${player.y}`;
}

function showFailure(error: Error): void {
  level = undefined;
  status.value = error.message;
}

addEventListener("keydown", (event) => {
  if (event.key.startsWith("Arrow")) event.preventDefault();
  held.add(event.key);
});
addEventListener("keyup", ({ key }) => held.delete(key));
addEventListener("blur", () => held.clear());
picker.onchange = () => picker.files![0] && load(picker.files![0]).catch(showFailure);
const link = URL.parse(location.hash.slice(1));
if (link) loadLive(link).catch(showFailure);
requestAnimationFrame(frame);
