// A real PostgreSQL server in a folder of its own.
import { execFile, execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { freePort } from "./free-port.ts";
import { findProgram } from "./programs.ts";

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (Deno.uid() !== 0) return undefined;
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

export async function startPostgres() {
  const programs = dirname(realpathSync(findProgram("initdb")));
  const folder = await Deno.makeTempDir({ prefix: "grout-postgres-" });
  const user = unprivileged(), port = freePort(), data = join(folder, "data");
  if (user) await Deno.chown(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    promisify(execFile)(join(programs, program), args, { ...user, cwd: folder });
  const options = `-p ${port} -h 127.0.0.1 -k ''`;
  const start = () => run("pg_ctl", "start", "-w", "-D", data, "-l", "log", "-o", options);
  const crash = () => run("pg_ctl", "stop", "-w", "-D", data, "-m", "immediate");

  await run(
    "initdb",
    "-D",
    data,
    "-U",
    "grout",
    "-A",
    "trust",
    "-E",
    "UTF8",
    "--locale=C",
    "--no-sync",
  );
  await start();
  let databases = 0;
  return {
    start,
    /** Stops it as a power cut would. */
    crash,
    /** Makes an empty database, and returns its URL. */
    async newDatabase() {
      const name = `grout${++databases}`;
      await run("createdb", "-h", "127.0.0.1", "-p", String(port), "-U", "grout", name);
      return `postgres://grout@127.0.0.1:${port}/${name}`;
    },
    async remove() {
      await crash().catch(() => {});
      await Deno.remove(folder, { recursive: true });
    },
  };
}
