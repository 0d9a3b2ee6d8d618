// Running a server, on a map and on one with ten times the cells.
import { join } from "node:path";
import { connect } from "../../shared/mod.ts";
import { addVersion, duplicate, readVersion, thumbnail } from "../../shared/sync/api.ts";
import { MAIN, startServer } from "../support/server.ts";
import { fillLayers, LAYERS } from "./large-map.ts";
import { type Figure, time, under } from "./measure.ts";

const SMALL = 512, LARGE = 1620;
/** Ten times the work, and some noise. */
const MOST_GROWTH = 12;

async function grout(...args: string[]) {
  const command = new Deno.Command(Deno.execPath(), { args: ["run", "-A", MAIN, ...args] });
  const { success, stderr } = await command.output();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
}

async function measureSide(side: number) {
  const server = await startServer(), folder = await Deno.makeTempDir();
  const times = new Map<string, number>(), backup = join(folder, "backup");
  const note = async (what: string, work: () => unknown) => times.set(what, await time(work));
  try {
    const { edit } = await server.createMap({ width: side, height: side });
    let map = await connect(edit), version;
    const link = { ...map.link, secret: server.key };
    await fillLayers(map);
    await note("making a version", async () => version = await addVersion(link, "Full"));
    await note("reading a version", () => readVersion(link, version.id));
    await note("a thumbnail", () => thumbnail(link));
    await note("a copy", () => duplicate(link));
    await note("grout backup", () => grout("backup", backup, "--data", server.data));
    await note("grout restore", () => grout("restore", backup, "--data", join(folder, "data")));
    map.close();
    await server.stop();
    await note("starting the server", () => server.restart());
    await note("loading and joining", async () => map = await connect(edit));
    map.close();
    return times;
  } finally {
    await server.close();
    await Deno.remove(folder, { recursive: true });
  }
}

export default async function measure(): Promise<Figure[]> {
  const small = await measureSide(SMALL), large = await measureSide(LARGE);
  return [...small].flatMap(([what, value]) => [
    { what: `${what}, ${SMALL}x${SMALL}x${LAYERS}`, value, unit: "ms" },
    under(Math.round(MOST_GROWTH * value), {
      what: `${what}, ${LARGE}x${LARGE}x${LAYERS}`,
      value: large.get(what)!,
      unit: "ms",
    }),
  ]);
}
