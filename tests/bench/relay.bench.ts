// Grout's server beside the public Yjs servers, on the same messages. Each run gets a new process.
import { atLeast, type Figure, under } from "./measure.ts";
import { startGrout } from "./relay/grout.ts";
import { paint } from "./relay/load.ts";
import { installPeers, startHocuspocus, startYWebsocket } from "./relay/peers.ts";

const PEERS = {
  "@y/websocket-server": startYWebsocket,
  "Hocuspocus, flushDelay 0": () => startHocuspocus(0),
  "Hocuspocus, flushDelay 16": () => startHocuspocus(16),
  "Hocuspocus, flushDelay 50": () => startHocuspocus(50),
};
const SERVERS = { Grout: startGrout, ...PEERS };
const CROWDS = [50, 75, 125, 150, 200, 300, 400];

async function run(start, maps, paintersEach, patienceSeconds?) {
  const relay = await start();
  return await paint(relay, maps, paintersEach, patienceSeconds).finally(relay.stop);
}

async function runEach(maps, paintersEach) {
  const results = [];
  for (const [name, start] of Object.entries(SERVERS)) {
    results.push({ name, ...await run(start, maps, paintersEach) });
  }
  return results;
}

/** Grout is compared with the peer that used least, whatever that one's delay. */
function cpuFigures(load, results, ratio): Figure[] {
  const [grout, ...peers] = results, best = Math.min(...peers.map(({ cpu }) => cpu));
  return [
    ...results.flatMap(({ name, cpu, p99 }) => [
      { what: `${load}, CPU an edit: ${name}`, value: cpu, unit: "µs" },
      { what: `${load}, p99 delay: ${name}`, value: p99, unit: "ms" },
    ]),
    atLeast(ratio, {
      what: `${load}: times less CPU than the best peer`,
      value: best / grout.cpu,
      unit: "x",
    }),
  ];
}

async function mostPainters(start) {
  let most = 0;
  for (const painters of CROWDS) {
    const keepsUp = async () => (await run(start, 1, painters, 0.5)).p99 < 100;
    // A second try, so that one stall of the machine does not end the climb.
    if (!await keepsUp() && !await keepsUp()) break;
    most = painters;
  }
  return most;
}

export default async function () {
  installPeers();
  const busy = await runEach(1, 50), spread = await runEach(100, 3), quiet = await runEach(1, 1);
  const crowds = [];
  for (const [name, start] of Object.entries(SERVERS)) {
    crowds.push({
      what: `painters at p99 under 100 ms: ${name}`,
      value: await mostPainters(start),
      unit: "",
    });
  }
  const [crowd, ...peerCrowds] = crowds,
    [delay, ...peerDelays] = quiet.map(({ name, p50 }) => (
      { what: `one painter, p50 delay: ${name}`, value: p50, unit: "ms" }
    ));
  return [
    ...cpuFigures("50 painters", busy, 2.5).with(
      1,
      under(30, { what: "50 painters, p99 delay: Grout", value: busy[0].p99, unit: "ms" }),
    ),
    ...cpuFigures("100 maps of 3", spread, 2),
    under(2, delay),
    ...peerDelays,
    atLeast(200, crowd),
    ...peerCrowds,
    atLeast(2, {
      what: "painters: times the best peer's",
      value: crowd.value / Math.max(...peerCrowds.map(({ value }) => value)),
      unit: "x",
    }),
  ];
}
