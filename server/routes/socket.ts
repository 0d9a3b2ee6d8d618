import type { Buffer } from "node:buffer";
import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import { type ServerOptions, WebSocketServer } from "ws";
import { GroutError } from "../../shared/error.ts";
import { LIMITS } from "../../shared/limits.ts";
import { SUBPROTOCOL } from "../../shared/sync/protocol.ts";
import { Unreachable } from "../../shared/sync/refusal.ts";
import { noSuchDocument } from "../access.ts";
import { greet, receive } from "../rooms/messages.ts";
import { closeWith, Peer } from "../rooms/peer.ts";
import type { Services } from "./context.ts";

function upgrader(maxPayload: number): WebSocketServer {
  return new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // Frames are written straight to the socket, which compression's own queue would reorder.
    perMessageDeflate: false,
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
    maxPayload,
    closeTimeout: 2000,
  } as ServerOptions);
}

/** Serves `/api/sync/ID`. The secret comes as a subprotocol, since a proxy would log a URL. */
export function serveSockets(server: Server, { gate, rooms }: Services): void {
  const editors = upgrader(LIMITS.messageBytes), viewers = upgrader(LIMITS.viewerMessageBytes);
  const refused = upgrader(1024);
  let connections = 0;

  async function join(request: IncomingMessage, socket: Socket, head: Buffer): Promise<void> {
    const [, id] = /^\/api\/sync\/(\w+)(?:\?|$)/.exec(request.url ?? "") ?? [];
    const offered = request.headers["sec-websocket-protocol"]?.split(/\s*,\s*/) ?? [];
    const secret = offered.find((protocol) => protocol !== SUBPROTOCOL) ?? "";
    const check = () =>
      gate.check({ secret, address: socket.remoteAddress ?? "" }, id ?? "", "view");
    const { kind, seq } = (await check()).document;
    if (kind !== "map") throw noSuchDocument();
    await rooms.use(id, async (room) => {
      await room.journal.catchUp(seq);
      // The link may have been replaced while the room loaded.
      const permit = await check();
      if (room.isClosed) throw new Unreachable("The server is reloading this map.");
      if (connections >= LIMITS.connections || room.relay.peers.size >= LIMITS.connectionsPerMap) {
        throw new Unreachable("The server has too many connections. Try again later.");
      }
      (permit.role === "view" ? viewers : editors).handleUpgrade(
        request,
        socket,
        head,
        (webSocket) => {
          const peer = new Peer(webSocket, socket, permit);
          connections++;
          // `ws` closes the socket itself, with the code that fits.
          webSocket.on("error", () => {});
          webSocket.on("message", (data: Buffer) => {
            receive(room, peer, data, rooms.committer.trouble);
            peer.restAfter(data);
          });
          webSocket.on("close", () => {
            connections--;
            room.leave(peer);
          });
          greet(room, peer);
        },
      );
    });
  }

  server.on("upgrade", (request, socket: Socket, head) => {
    socket.on("error", () => socket.destroy());
    // A browser is told nothing of a failed upgrade, so the reason goes in a close frame.
    join(request, socket, head).catch((error) =>
      refused.handleUpgrade(request, socket, head, (webSocket) => {
        webSocket.on("error", () => {});
        closeWith(webSocket, error instanceof GroutError ? error : "The server had a fault.");
      })
    );
  });
}
