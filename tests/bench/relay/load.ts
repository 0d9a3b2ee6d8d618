// Painters on any Yjs server: each makes 30 edits and 30 cursor moves a second.
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";
import { createDecoder, readVarUint, readVarUint8Array } from "lib0/decoding";
import { Awareness, encodeAwarenessUpdate } from "y-protocols/awareness";
import * as Y from "yjs";
import { terrainCell } from "../../../shared/map/cells/cell.ts";
import { Region } from "../../../shared/map/cells/region.ts";
import { TileMap } from "../../../shared/map/tile-map.ts";
import { starterMap } from "../../../shared/starter/starter.ts";
import { bytesMessage, MESSAGE, SYNC, syncMessage } from "../../../shared/sync/protocol.ts";
import { seededRandom } from "../../support/random.ts";
import { percentile } from "../measure.ts";
import { frame, openRawSocket } from "./raw-socket.ts";

export const SIDE = 256;
const RATE = 30, WARM_SECONDS = 5, SECONDS = 5;
/** Maps in which someone listens for the edits. */
const WATCHED_MAPS = 10;

/** One map on a running server, and how to talk to it. */
export interface Room {
  address: string;
  protocols: string[];
  /** What goes before each of y-websocket's messages. */
  prefix: Uint8Array;
  greeting: Uint8Array[];
  /** What else this server's client sends along with an edit. */
  withEdit?(edit: number): Uint8Array[];
}

export interface Relay {
  pid: number;
  newRoom(): Promise<Room>;
  stop(): Promise<unknown>;
}

const { layers, terrains } = starterMap({}).snapshot;
const scripts = [];

/** All that one painter will send, made ahead of time. Every server gets the same bytes. */
function script(painter: number) {
  if (scripts[painter]) return scripts[painter];
  const map = new TileMap(), next = seededRandom(painter + 1), moves = [];
  const client = map.doc.clientID = next(2 ** 32), awareness = new Awareness(map.doc);
  let x = next(SIDE), y = next(SIDE);
  map.doc.on("update", (update) => {
    const cursor = { x: x + 0.25, y: y + 0.75 };
    awareness.setLocalState({ name: `Painter ${painter}`, colour: "#3e63dd", cursor });
    moves.push({
      clock: Y.getState(map.doc.store, client),
      edit: syncMessage(SYNC.update, update),
      cursor: bytesMessage(MESSAGE.awareness, encodeAwarenessUpdate(awareness, [client])),
    });
  });
  while (moves.length < RATE * (WARM_SECONDS + SECONDS)) {
    x = (x + next(3) - 1 + SIDE) % SIDE;
    y = (y + next(3) - 1 + SIDE) % SIDE;
    const cell = terrainCell(terrains[next(3)].id);
    map.writeCells(layers[0].id, "tiles", Region.ofPoints([{ x, y }]).filledWith(cell));
  }
  map.close();
  return scripts[painter] = { client, moves };
}

function handshake({ greeting }: Room) {
  const empty = new Y.Doc();
  return [
    ...greeting,
    syncMessage(SYNC.step1, Y.encodeStateVector(empty)),
    syncMessage(SYNC.step2, Y.encodeStateAsUpdate(empty)),
  ];
}

/** Notes how long each edit took to reach a teammate. */
async function watch(room: Room, painters) {
  const socket = new WebSocket(room.address, room.protocols);
  const byClient = new Map(painters.map((painter) => [painter.client, painter]));
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    const now = performance.now(),
      decoder = createDecoder(new Uint8Array(data, room.prefix.length));
    if (readVarUint(decoder) !== MESSAGE.sync || readVarUint(decoder) === SYNC.step1) return;
    for (const [client, clock] of Y.parseUpdateMeta(readVarUint8Array(decoder)).to) {
      const { moves = [], sent, delays = [] } = byClient.get(client) ?? {};
      while (moves[delays.length]?.clock <= clock) delays.push(now - sent[delays.length]);
    }
  };
  await new Promise((resolve) => socket.onopen = resolve);
  for (const message of handshake(room)) socket.send(Buffer.concat([room.prefix, message]));
  return socket;
}

/** Of all of a process's threads, in milliseconds. */
function cpuTime(pid: number) {
  const fields = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

async function join(room: Room, index: number, phase: number) {
  const { client, moves } = script(index),
    socket = await openRawSocket(room.address, room.protocols);
  const framed = (messages) =>
    Buffer.concat(messages.map((each) => frame(Buffer.concat([room.prefix, each]))));
  socket.send(framed(handshake(room)));
  const frames = moves.map(({ edit, cursor }, i) =>
    framed([edit, cursor, ...room.withEdit?.(i) ?? []])
  );
  return { client, moves, socket, frames, phase, sent: [], delays: [] };
}

/** CPU per edit in microseconds and delays in milliseconds, after a warm-up. */
export async function paint(
  relay: Relay,
  maps: number,
  paintersEach: number,
  patienceSeconds = 25,
) {
  const painters = [], watched = [], sockets = [];
  for (let map = 0; map < maps; map++) {
    const room = await relay.newRoom(), team = [];
    for (let i = 0; i < paintersEach; i++) {
      team.push(await join(room, i, (i * maps + map) / (maps * paintersEach)));
    }
    painters.push(...team);
    if (map >= WATCHED_MAPS) continue;
    watched.push(...team);
    sockets.push(await watch(room, team));
  }
  await sleep(1000);

  /** A server that has fallen behind still owes the work, so this waits for it. */
  async function paintFor(seconds: number) {
    const start = performance.now(), first = painters[0].sent.length, last = first + RATE * seconds;
    while (painters.some(({ sent }) => sent.length < last)) {
      const due = first + (performance.now() - start) / 1000 * RATE;
      for (const { socket, frames, phase, sent } of painters) {
        while (sent.length < last && sent.length + phase <= due) {
          socket.send(frames[sent.length]);
          sent.push(performance.now());
        }
      }
      await sleep(1);
    }
    const deadline = performance.now() + patienceSeconds * 1000;
    const isDone = () => watched.every(({ delays }) => delays.length === last);
    while (!isDone() && performance.now() < deadline) await sleep(5);
  }

  await paintFor(WARM_SECONDS);
  const cpuBefore = cpuTime(relay.pid);
  await paintFor(SECONDS);
  const cpu = (cpuTime(relay.pid) - cpuBefore) * 1000 / (painters.length * RATE * SECONDS);

  const now = performance.now();
  const delays = watched.flatMap(({ delays, sent }) =>
    sent.map((time, i) => delays[i] ?? now - time).slice(RATE * WARM_SECONDS)
  );
  for (const socket of [...sockets, ...painters.map(({ socket }) => socket)]) socket.close();
  return { cpu, p50: percentile(delays, 50), p99: percentile(delays, 99) };
}
