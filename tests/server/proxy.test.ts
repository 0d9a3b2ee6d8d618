import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect, createMap } from "../../shared/mod.ts";
import { MAP_SIZE, Painter } from "../soak/painter.ts";
import { freePort } from "../support/free-port.ts";
import { meaning } from "../support/peers.ts";
import { startPostgres } from "../support/postgres.ts";
import { findProgram, lacks } from "../support/programs.ts";
import { seededRandom } from "../support/random.ts";
import { startServer } from "../support/server.ts";

/** With the manual's own configuration, less TLS. */
async function startNginx(port, servers) {
  const folder = await Deno.makeTempDir(), hosts = servers.map(({ url }) => new URL(url).host);
  const site = (await Deno.readTextFile(new URL("../../docs/hosting/nginx.conf", import.meta.url)))
    .replace(/127\.0\.0\.1:800\d/g, () => hosts.shift())
    .replace("443 ssl", `127.0.0.1:${port}`).replace(/ssl_certificate.*/g, "");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) =>
    `${use}_temp_path ${use};`
  );
  await Deno.writeTextFile(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid pid; error_log errors; events {}
    http { access_log requests; ${scratch.join(" ")} ${site} }`,
  );
  const nginx = spawn(findProgram("nginx"), ["-p", folder, "-c", "nginx.conf", "-e", "errors"]);
  onTestFinished(async () => {
    nginx.kill("SIGKILL");
    await once(nginx, "exit");
    await Deno.remove(folder, { recursive: true });
  });
  return { requests: () => Deno.readTextFile(join(folder, "requests")) };
}

test.skipIf(lacks("nginx", "initdb"))(
  "behind nginx, two servers on one PostgreSQL are restarted in turn, and nobody loses a stroke",
  async () => {
    const postgres = await startPostgres(),
      port = freePort(),
      url = `http://127.0.0.1:${port}/grout`;
    onTestFinished(postgres.remove);
    const args = ["--database", await postgres.newDatabase(), "--public-url", url];
    const servers = await Promise.all([startServer({ args }), startServer({ args })]);
    for (const server of servers) onTestFinished(server.close);
    const nginx = await startNginx(port, servers);
    await expect.poll(async () => (await fetch(`${url}/health`)).status).toBe(200);

    const links = await createMap(url, { key: servers[0].key, ...MAP_SIZE }), painters = [];
    expect(links.edit).toContain(`${url}/?map=`);
    for (let row = 0; row < 6; row++) {
      painters.push(new Painter(await connect(links.edit), row, seededRandom(row)));
    }
    const maps = painters.map(({ map }) => map);
    const painting = setInterval(() => painters.forEach((painter) => painter.paint()), 40);
    onTestFinished(() => clearInterval(painting) ?? maps.forEach((map) => map.close()));
    const allSaveMore = () =>
      Promise.all(painters.map((painter) => painter.paint() ?? painter.map.saved()));

    for (const end of ["stop", "kill"]) {
      for (const server of servers) {
        await allSaveMore();
        await server[end]();
        await allSaveMore();
        await server.restart();
      }
    }
    await expect.poll(() =>
      maps.map(({ teammates }) => teammates.filter(({ cursor }) => cursor).length)
    )
      .toEqual(maps.map(() => 5));
    clearInterval(painting);
    await allSaveMore();

    const witness = await connect(links.view);
    onTestFinished(() => witness.close());
    for (const painter of painters) painter.expectAllWritten(witness);
    for (const map of maps) await expect.poll(() => meaning(map)).toEqual(meaning(witness));
    const requests = await nginx.requests();
    expect(requests).toContain("/grout/api/sync/");
    for (const secret of [servers[0].key, new URL(links.edit).hash.slice(1)]) {
      expect(requests).not.toContain(secret);
    }
  },
);
