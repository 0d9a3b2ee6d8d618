// The test command: gets the programs that the tests need, runs Vitest, and names what was skipped.
import { existsSync } from "node:fs";
import { lacks, PROGRAMS } from "./support/programs.ts";

function missing() {
  return Object.entries(PROGRAMS).filter(([name]) => lacks(name as keyof typeof PROGRAMS));
}

async function run(command: string, ...args: string[]) {
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  return (await new Deno.Command(command, { args, env }).spawn().status).code;
}

if (missing().length > 0 && existsSync("/etc/debian_version") && Deno.uid() === 0) {
  const packages = missing().map(([, { debian }]) => debian);
  await run("apt-get", "update", "-qq");
  await run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", ...packages);
}

const vitest = ["run", "-A", "npm:vitest", "run", "--config", "tests/vitest.config.ts"];
const code = await run(Deno.execPath(), ...vitest, ...Deno.args);

for (const [name, { suites, debian }] of missing()) {
  console.error(
    `Skipped ${suites}: install ${name} (Debian: ${debian}), or set GROUT_${name.toUpperCase()}.`,
  );
}
Deno.exit(code || (missing().length > 0 && Deno.env.get("CI") === "true" ? 1 : 0));
