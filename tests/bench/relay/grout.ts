import { parseLink } from "../../../shared/sync/link.ts";
import { MESSAGE, savedMessage, SUBPROTOCOL } from "../../../shared/sync/protocol.ts";
import { startServer } from "../../support/server.ts";
import { type Relay, SIDE } from "./load.ts";

/** `grout serve` as it comes: every update is checked and committed to SQLite. */
export async function startGrout(): Promise<Relay> {
  const server = await startServer();
  return {
    pid: server.pid,
    async newRoom() {
      const { id, secret } = parseLink(
        (await server.createMap({ width: SIDE, height: SIDE })).edit,
      );
      return {
        address: `${server.url.replace("http", "ws")}/api/sync/${id}`,
        protocols: [SUBPROTOCOL, secret],
        prefix: new Uint8Array(),
        greeting: [Uint8Array.of(MESSAGE.hello)],
        // The editor asks ten times a second whether its edits are saved.
        withEdit: (edit) => edit % 3 === 0 ? [savedMessage(edit + 1)] : [],
      };
    },
    stop: server.close,
  };
}
