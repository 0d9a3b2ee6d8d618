// The longest that a large map's work keeps the server from answering anyone else, and how
// much of its memory comes back afterwards.
import { spawn } from "node:child_process";
import { randomFillSync } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { imageHash } from "../../shared/map/image-hash.ts";
import { connect } from "../../shared/mod.ts";
import { blankPixels } from "../../shared/picture/pixels.ts";
import { encodePng } from "../../shared/picture/png.ts";
import { starterMap } from "../../shared/starter/starter.ts";
import { formatLink } from "../../shared/sync/link.ts";
import { linkTo } from "../../shared/sync/listing.ts";
import {
  addMap,
  addProject,
  addVersion,
  duplicate,
  getImage,
  thumbnail,
} from "../../shared/sync/api.ts";
import { startServer } from "../support/server.ts";
import { fillLayers, LAYERS } from "./large-map.ts";
import { type Figure, under } from "./measure.ts";

/** An idle server may hold this much more than a new one, after this long. */
const SLACK_MB = 50, REST_SECONDS = 90;

/** Asks for a small file over and over from another process, as this one is busy with the map. */
async function watch(url: string) {
  const script = `let longest = 0, isOver = false;
    const ask = async () => (await fetch("${url}/icon.svg")).bytes();
    await ask();
    Deno.stdin.read(new Uint8Array(1)).then(() => isOver = true);
    console.log("ready");
    while (!isOver) {
      const start = performance.now();
      await ask();
      longest = Math.max(longest, performance.now() - start);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
    console.log(String(longest));`;
  const child = spawn(Deno.execPath(), ["eval", script], { stdio: ["pipe", "pipe", "inherit"] });
  await once(child.stdout, "data");
  return async () => {
    child.stdin.end();
    return Number(String(await once(child.stdout, "data")));
  };
}

/** As many pixels a side as the map has cells, and as large as that gets. */
function noisySheet(side: number) {
  const pixels = blankPixels(side, side);
  randomFillSync(pixels.data);
  return encodePng(pixels);
}

async function measureSide(side: number) {
  const server = await startServer({ args: ["--idle", "0"] }), figures: Figure[] = [];
  const size = `${side}x${side}x${LAYERS}`;
  const note = async (what: string, work: () => Promise<unknown>) => {
    const stop = await watch(server.url);
    await work();
    figures.push(under(100, { what: `${size}: ${what}`, value: await stop(), unit: "ms" }));
  };
  const http = async (method: string, path: string, body?: Uint8Array) => {
    const headers = { authorization: `Bearer ${server.key}` };
    const response = await fetch(`${server.url}/api/maps${path}`, { method, headers, body });
    if (!response.ok) throw new Error(await response.text());
    return await response.bytes();
  };
  const megabytes = async () => await server.metric("resident_bytes") / 2 ** 20;
  const atStart = await megabytes();
  await note("serving the editor for the first time", async () => {
    for (const path of ["main.js", "main.css", "worker/main.js"]) {
      await (await fetch(`${server.url}/${path}`)).bytes();
    }
  });
  const project = linkTo(await addProject(server.access, "Large"), server.url);
  const { id } = await addMap(project, starterMap({ width: side, height: side }));
  const edit = formatLink({ ...project, kind: "map", id });
  let map = await connect(edit);
  const link = { ...map.link, secret: server.key };
  await note("filling each layer", () => fillLayers(map));
  let version;
  await note("a named version", async () => version = await addVersion(link, "Full"));
  await note("a thumbnail and a copy", () => Promise.all([thumbnail(link), duplicate(link)]));
  let exported;
  await note("an export", async () => exported = await http("GET", `/${link.id}/export/tmx?zip`));
  await note("an import", () => http("POST", "?file=map.zip", exported));
  const sheet = await noisySheet(side);
  await note(`a sheet of ${sheet.length >> 20} MB`, async () => {
    await map.addTileset(sheet, { tileWidth: 64, tileHeight: 64 });
    await map.saved();
    await getImage(link, imageHash(sheet));
  });
  await note("reading a version", async () => {
    await http("GET", `/${link.id}/versions/${version.id}`);
  });
  await note("unloading", async () => {
    map.close();
    while (await server.metric("rooms") > 0) await sleep(100);
  });
  await note("loading and joining", async () => map = await connect(edit));
  const sibling = await connect(
    formatLink(linkTo(await addMap(project, starterMap({})), server.url)),
  );
  await note("deleting, in another map, a tileset that they share", async () => {
    const { id } = map.tilesets.at(-1);
    sibling.records.tilesets.remove(id);
    while (map.records.tilesets.get(id)) await sleep(10);
  });
  sibling.close();
  const whileOpen = await megabytes(), enough = atStart + SLACK_MB;
  map.close();
  for (let second = 0; second < REST_SECONDS && await megabytes() >= enough; second++) {
    await sleep(1000);
  }
  const memory = (when: string, value: number) => ({
    what: `${size}: memory ${when}`,
    value,
    unit: "MB",
  });
  figures.push(
    memory("at the start", atStart),
    memory("with the map open", whileOpen),
    under(Math.round(enough), memory("once idle", await megabytes())),
  );
  await server.close();
  return figures;
}

export default async function measure(): Promise<Figure[]> {
  return [...await measureSide(1024), ...await measureSide(4096)];
}
