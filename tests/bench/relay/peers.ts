// The public Yjs servers, installed from npm and run on Node. Neither stores anything here.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEncoder, toUint8Array, writeVarString } from "lib0/encoding";
import { freePort } from "../../support/free-port.ts";
import type { Relay, Room } from "./load.ts";

/** 0.1.1 is the last `@y/websocket-server` for Yjs 13. */
const PACKAGES = ["@y/websocket-server@0.1.1", "@hocuspocus/server@4.8.0", "yjs@13"];
const folder = join(tmpdir(), "grout-bench-peers");
const node = Deno.env.get("GROUT_NODE") ?? "node";

export function installPeers() {
  const version = execFileSync(node, ["--version"]).toString().trim();
  if (parseInt(version.slice(1)) < 22) {
    throw new Error(`The peers need a current Node, not ${version}. Set GROUT_NODE to one.`);
  }
  if (existsSync(join(folder, "package-lock.json"))) return;
  mkdirSync(folder, { recursive: true });
  execFileSync("npm", ["install", "--silent", "--prefix", folder, ...PACKAGES]);
}

async function start(args, port, roomFor: (name: string) => Partial<Room>): Promise<Relay> {
  const env = { ...Deno.env.toObject(), HOST: "127.0.0.1", PORT: String(port) };
  const server = spawn(node, args, { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  await once(server.stdout, "data");
  let rooms = 0;
  return {
    pid: server.pid,
    newRoom() {
      const name = `map${++rooms}`, address = `ws://127.0.0.1:${port}/${name}`;
      const plain = { address, protocols: [], prefix: new Uint8Array(), greeting: [] };
      return Promise.resolve({ ...plain, ...roomFor(name) });
    },
    stop: () => server.kill("SIGKILL") && once(server, "exit"),
  };
}

export function startYWebsocket() {
  return start(["node_modules/@y/websocket-server/src/server.js"], freePort(), () => ({}));
}

/** Its "here is my token" message, with an empty token. */
const AUTHENTICATE = Uint8Array.of(2, 0, 0);

export function startHocuspocus(flushDelay: number) {
  const port = freePort();
  const options = JSON.stringify({ port, address: "127.0.0.1", quiet: true, flushDelay });
  const script = `import { Server } from "@hocuspocus/server";
    await new Server(${options}).listen();
    console.log("ready");`;
  return start(["--input-type=module", "--eval", script], port, (name) => {
    const encoder = createEncoder();
    writeVarString(encoder, name);
    return { prefix: toUint8Array(encoder), greeting: [AUTHENTICATE] };
  });
}
