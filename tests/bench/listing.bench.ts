// The server's part in listing 1,000 maps, and a map's 500 versions.
import * as Y from "yjs";
import { openSqlite } from "../../server/store/sqlite.ts";
import { Store } from "../../server/store/store.ts";
import { TileMap } from "../../shared/map/tile-map.ts";
import { sampleMaps } from "../../shared/starter/starter.ts";
import { listAll, listVersions } from "../../shared/sync/api.ts";
import { startServer } from "../support/server.ts";
import { type Figure, medianTime, under } from "./measure.ts";

const MAPS = 1000, VERSIONS = 500, RUNS = 7;

/** Returns the id of the map that has the versions. */
async function fill(folder: string) {
  const store = await Store.open(await openSqlite(folder)), [whole] = sampleMaps();
  const state = Y.encodeStateAsUpdate(TileMap.from(whole).doc), hashes = [...whole.images.keys()];
  let id = "";
  await store.settle("samples", "none");
  for (let i = 0; i < MAPS; i++) {
    const document = await store.create("map", null, {
      name: `Level ${i}`,
      state,
      hashes,
      images: whole.images,
    });
    id = document.id;
  }
  for (let i = 1; i < VERSIONS; i++) {
    const time = Date.now() - (VERSIONS - i) * 3_600_000;
    const edit = { name: null, contributors: ["Ann", "Bo", "Cy"].map((name) => ({ name, time })) };
    await store.log.append([{ id, after: 1, updates: [Uint8Array.of(0, 0)], edit }]);
    await store.versions.add(id, {
      state,
      hashes,
      seq: i + 1,
      time,
      name: `Draft ${i}`,
      reason: "",
    });
  }
  await store.close();
  return id;
}

export default async function measure(): Promise<Figure[]> {
  const data = await Deno.makeTempDir(),
    id = await fill(data),
    server = await startServer({ data });
  const link = { ...server.access, kind: "map", id } as const;
  const milliseconds = (what: string, value: number) => under(300, { what, value, unit: "ms" });
  try {
    const figures = [
      milliseconds(
        "fetching the list of 1,000 maps",
        await medianTime(RUNS, () => listAll(server.access)),
      ),
      milliseconds(
        "fetching a history of 500 versions",
        await medianTime(RUNS, () => listVersions(link)),
      ),
    ];
    const loaded = await server.metric("rooms");
    return [...figures, under(1, { what: "documents loaded for those", value: loaded, unit: "" })];
  } finally {
    await server.close();
    await Deno.remove(data, { recursive: true });
  }
}
