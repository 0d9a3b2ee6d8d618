import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import * as api from "../../../shared/mod.ts";
import { lacks } from "../../support/programs.ts";
import { runProgram, scratchFolder } from "../../support/scratch.ts";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

const SCRIPT = `
  import * as api from "grout";
  import process from "node:process";
  const links = await api.createMap(process.argv[2], { key: "k", width: 4, height: 4 });
  const map = await api.connect(links.edit);
  map.layers[0].paint([{ x: 1, y: 1 }], map.terrains[0]);
  map.undo();
  map.redo();
  await map.saved();
  const copies = [];
  for (const format of ["grout", "tmx", "tmj"]) copies.push(await api.readMap(await map.export(format)));
  const painted = copies.map((copy) => copy.layers[0].tileAt(1, 1) !== null);
  console.log(JSON.stringify({ names: Object.keys(api), link: links.view, painted }));
  for (const each of [map, ...copies]) each.close();`;

async function succeed(program, args, options) {
  const { code, out, err } = await runProgram(program, args, options);
  expect(code, `${program} ${args.join(" ")}: ${err}`).toBe(0);
  return out.trim();
}

/** The working tree as it is, committed or not, in a repository of its own. */
async function repository() {
  const cwd = scratchFolder();
  const files = await succeed("git", [
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ], { cwd: ROOT });
  for (const file of files.split("\0").filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(cwd, file));
  }
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const args of [["init"], ["add", "."], [...author, "commit", "-m", "Test"]]) {
    await succeed("git", args, { cwd });
  }
  return cwd;
}

const SOURCES = {
  async "the tarball"(cwd) {
    await succeed(Deno.execPath(), ["task", "pack"], { cwd });
    return join(cwd, readdirSync(cwd).find((name) => name.endsWith(".tgz")));
  },
  "a git URL": (cwd) => `git+${pathToFileURL(cwd)}`,
};

test.skipIf(lacks("npm", "git")).each(Object.keys(SOURCES))(
  "an install from %s serves, converts and can be imported, from any folder",
  { timeout: 600_000 },
  async (source) => {
    const prefix = scratchFolder(), cwd = scratchFolder();
    await succeed("npm", [
      "install",
      "--global",
      "--prefix",
      prefix,
      await SOURCES[source](await repository()),
    ]);
    const grout = join(prefix, "bin", "grout"), packages = join(prefix, "lib", "node_modules");
    const env = { GROUT_KEY: "k", XDG_CACHE_HOME: scratchFolder(), DENO_DIR: scratchFolder() };
    const sources = () => readdirSync(join(packages, "grout")), installed = sources();
    Deno.writeTextFileSync(join(cwd, "deno.json"), "not the business of Grout");

    const server = spawn(grout, ["serve", "--port", "0"], {
      cwd,
      env: { ...Deno.env.toObject(), ...env },
    });
    onTestFinished(() => void server.kill());
    let printed = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => printed += text);
    }
    await expect.poll(() => printed, { timeout: 300_000 }).toMatch(/#key=k/);
    const [url] = /http:[^#]+(?=\/#key)/.exec(printed);
    for (const path of ["", "main.js", "main.css", "worker/main.js", "loaders/grout.h"]) {
      expect([path, (await fetch(`${url}/${path}`)).status]).toEqual([path, 200]);
    }

    const scripts = scratchFolder();
    symlinkSync(packages, join(scripts, "node_modules"));
    Deno.writeTextFileSync(join(scripts, "package.json"), '{ "dependencies": { "grout": "*" } }');
    Deno.writeTextFileSync(join(scripts, "script.mjs"), SCRIPT);
    let link;
    for (const [program, ...args] of [["node"], [Deno.execPath(), "run", "-A"]]) {
      const result = JSON.parse(
        await succeed(program, [...args, "script.mjs", url], { cwd: scripts, env }),
      );
      expect(result).toMatchObject({ names: Object.keys(api).sort(), painted: [true, true, true] });
      link = result.link;
    }

    await succeed(grout, ["export", link, "level.grout"], { cwd, env });
    await succeed(grout, ["convert", "level.grout", "out/level.tmx"], { cwd, env });
    const { layers } = JSON.parse(
      await succeed(grout, ["inspect", "out/level.tmx", "--json"], { cwd, env }),
    );
    expect(layers[0]).toMatchObject({ kind: "tile", filled: 1 });
    expect((await runProgram(grout, ["inspect", "missing.tmx"], { cwd, env })).code).toBe(1);

    Deno.kill(server.pid, "SIGTERM");
    expect(await once(server, "exit")).toEqual([0, null]);
    expect(existsSync(join(cwd, "grout-data", "grout.sqlite"))).toBe(true);
    expect(sources()).toEqual(installed);
  },
);
