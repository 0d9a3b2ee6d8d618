// Clients paint while servers are killed, cables break and the database crashes.
import { deepStrictEqual } from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { connect } from "../../shared/mod.ts";
import { meaning } from "../support/peers.ts";
import { startPostgres } from "../support/postgres.ts";
import { seededRandom } from "../support/random.ts";
import { startServer } from "../support/server.ts";
import { layCable } from "./cable.ts";
import { MAP_SIZE, Painter } from "./painter.ts";

export interface SoakOptions {
  store: "sqlite" | "postgres";
  seed: number;
  clients: number;
  faults: number;
  /** How long to go on afterwards with no kills, watching the server's memory. */
  steadySeconds?: number;
}

const PATIENCE_MS = 60_000;

/** Tries until it works, as a server may be waiting for its database. */
async function eventually(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS;; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

function residentMegabytes(pid: number) {
  return Number(/VmRSS:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${pid}/status`))[1]) / 1024;
}

export async function soak({ store, seed, clients, faults, steadySeconds = 0 }: SoakOptions) {
  await using cleanUp = new AsyncDisposableStack();
  const next = seededRandom(seed), pick = (list) => list[next(list.length)];
  const postgres = store === "postgres" &&
    cleanUp.adopt(await startPostgres(), (each) => each.remove());
  const args = postgres ? ["--database", await postgres.newDatabase()] : [], servers = [];
  for (let i = 0; i < (postgres ? 2 : 1); i++) {
    servers.push(cleanUp.adopt(await startServer({ args }), (server) => server.close()));
  }
  const { edit } = await servers[0].createMap(MAP_SIZE);
  const open = (url) => eventually(() => connect(edit.replace(servers[0].url, url)));

  const everyone = [], present = [];
  async function arrive() {
    const cable = await layCable(() => Number(new URL(pick(servers).url).port));
    const map = await open(cable.url), row = everyone.length;
    const painter = new Painter(map, row, seededRandom(seed + row + 1));
    everyone.push(painter);
    present.push({ painter, cable });
  }
  function leave({ painter, cable }) {
    cable.remove();
    painter.map.close();
  }
  cleanUp.defer(() => present.forEach(leave));
  while (present.length < clients) await arrive();
  const painting = setInterval(() => present.forEach(({ painter }) => painter.paint()), 100);
  cleanUp.defer(() => clearInterval(painting));

  /** Returning clients would put back whatever was lost, so none may return before the check. */
  async function audit(fault) {
    const checks = everyone.map((painter) => painter.expectSaved());
    const silence = () => present.forEach(({ cable }) => cable.silence());
    const witness = await open(await fault(silence));
    for (const check of checks) check(witness);
    witness.close();
    for (const { cable } of present) cable.mend();
  }
  const kill = (victims) =>
    audit(async (silence) => {
      const killed = Promise.all(victims.map((server) => server.kill()));
      silence();
      await killed;
      await Promise.all(victims.map((server) => server.restart()));
      return victims[0].url;
    });
  const FAULTS = {
    kills: () => kill(next(3) ? [pick(servers)] : servers),
    async partitions() {
      const broken = present.filter(() => next(2)).map(({ cable }) => cable);
      for (const cable of broken) cable[next(2) ? "cut" : "silence"]();
      await sleep(next(800));
      // Someone gives up, and takes whatever was not saved with them.
      leave(present.splice(next(present.length), 1)[0]);
      await arrive();
      for (const cable of broken) cable.mend();
    },
    async databaseCrashes() {
      await postgres.crash();
      await sleep(next(800));
      await postgres.start();
      if (next(2)) await kill(servers);
    },
  };
  const kinds = [
    "kills",
    "partitions",
    "kills",
    "partitions",
    ...postgres ? ["databaseCrashes"] : [],
  ];
  const counts = { kills: 0, partitions: 0, databaseCrashes: 0 };
  for (let fault = 0; fault < faults; fault++) {
    // Clients take up to a second to come back, and a fault finds nothing while all are away.
    await sleep(500 + next(1500));
    const kind = fault < kinds.length ? kinds.at(-1 - fault) : pick(kinds);
    counts[kind]++;
    await FAULTS[kind]();
  }

  const megabytes = [];
  for (let second = 0; second < steadySeconds; second++) {
    const { cable } = pick(present);
    cable.cut();
    await sleep(1000);
    cable.mend();
    megabytes.push(residentMegabytes(servers[0].pid));
  }

  clearInterval(painting);
  const maps = present.map(({ painter }) => painter.map);
  await eventually(() =>
    deepStrictEqual(maps.map(({ status }) => status.state), maps.map(() => "saved"))
  );
  await eventually(() => {
    const first = meaning(maps[0]);
    deepStrictEqual(
      maps.filter((map) => !isDeepStrictEqual(meaning(map), first)).length,
      0,
      "Clients differ.",
    );
  });
  for (const { cable } of present) cable.cut();
  await Promise.all(servers.map((server) => server.restart()));
  const witness = cleanUp.adopt(await open(servers[0].url), (map) => map.close());
  for (const painter of everyone) painter.expectSaved()(witness);
  for (const { painter } of present) painter.expectAllWritten(witness);
  deepStrictEqual(meaning(witness), meaning(maps[0]));

  const acknowledged = everyone.reduce((sum, { acknowledgements }) => sum + acknowledgements, 0);
  return { ...counts, acknowledged, megabytes };
}
