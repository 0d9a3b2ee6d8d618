// A server, a browser and a script on the same map: what the tests of pages and panels start from.
import { afterAll, afterEach, beforeAll } from "vitest";
import { connect, type LiveMap, type StarterOptions } from "../../shared/mod.ts";
import { useBrowser } from "./browser.ts";
import { startServer, type TestServer, type TestServerOptions } from "./server.ts";

/** Call once in a suite. */
export function useWorkspace(options?: TestServerOptions) {
  let server: TestServer;
  const maps: LiveMap[] = [], browser = useBrowser();
  beforeAll(async () => void (server = await startServer(options)));
  afterEach(() => maps.splice(0).forEach((map) => map.close()));
  afterAll(() => server.close());

  /** A script's connection, which is closed after the test. */
  async function join(link: string) {
    maps.push(await connect(link));
    return maps.at(-1)!;
  }

  /** A new map, open in a browser and in a teammate's script, which `prepare` is given first. */
  async function edit(shape: StarterOptions = {}, prepare = (_map: LiveMap): unknown => {}) {
    const links = await server.createMap({ name: "Test", width: 8, height: 4, ...shape });
    const map = await join(links.edit);
    await prepare(map);
    await map.saved();
    return { links, map, page: await browser.open(links.edit) };
  }

  return { ...browser, join, edit, server: () => server };
}
