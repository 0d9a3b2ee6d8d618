import { createDecoder, type Decoder, readVarString, readVarUint } from "lib0/decoding";
import * as Y from "yjs";
import { LIMITS } from "../../shared/limits.ts";
import { type Grant, MESSAGE, SYNC } from "../../shared/sync/protocol.ts";
import { syncParts, textMessage } from "../../shared/sync/protocol.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { logFailure } from "../log.ts";
import { counts } from "../metrics.ts";
import { awarenessMessage } from "./crowd.ts";
import type { Peer } from "./peer.ts";
import { readBytes } from "./read-bytes.ts";
import { addsContent, type Room } from "./room.ts";

/** What a message that encodes the whole document counts for against the rate limit. */
const WHOLE_DOCUMENT_COST = LIMITS.messageRate / 5;
/** How long editors get to bring back what a viewer has and a restarted server has not. */
const CATCH_UP_MS = 3000;
const MERGE_VERSION_GAP_MS = 60_000;

export function greet(room: Room, peer: Peer): void {
  room.relay.peers.add(peer);
  peer.send(syncParts(SYNC.step1, Y.encodeStateVector(room.replica.doc)));
}

/** A message that cannot be read closes its socket, and changes nothing. */
export function receive(room: Room, peer: Peer, message: Uint8Array, trouble: string): void {
  counts.messages++;
  if (!peer.isOpen || !peer.spend()) return;
  try {
    dispatch(room, peer, createDecoder(message), trouble);
  } catch (error) {
    if (error instanceof Refusal) peer.close(error);
    else peer.closeForMalformed("a message");
  }
}

function dispatch(room: Room, peer: Peer, decoder: Decoder, trouble: string): void {
  switch (readVarUint(decoder)) {
    case MESSAGE.sync:
      return sync(room, peer, readVarUint(decoder), readBytes(decoder));
    case MESSAGE.awareness:
      room.crowd.receive(peer, readBytes(decoder));
      return room.relay.cursorWaits();
    case MESSAGE.queryAwareness:
      return peer.send(awarenessMessage(room.crowd.sightings("all")));
    case MESSAGE.hello: {
      const { role, through, project } = peer.permit;
      const grant: Grant = { role, project: through !== "own" && project ? project.id : null };
      peer.saidHello = true;
      return peer.send(
        textMessage(MESSAGE.hello, JSON.stringify(grant)),
        textMessage(MESSAGE.trouble, trouble),
      );
    }
    case MESSAGE.saved:
      peer.asked = readVarUint(decoder);
      return room.acknowledge(peer);
    case MESSAGE.version:
      assertEditor(peer);
      return keepVersion(room, peer, readVarString(decoder).slice(0, LIMITS.nameLength));
    default:
      throw new Error("Unknown message");
  }
}

function assertEditor({ permit }: Peer): void {
  if (permit.role === "view") {
    throw new Refusal(403, "This link can view the map, but not edit it.");
  }
}

function keepVersion(room: Room, peer: Peer, reason: string): void {
  if (!peer.spend(WHOLE_DOCUMENT_COST)) return;
  room.keepVersion({ reason }).catch((error) =>
    logFailure("version failed", error, { id: room.id })
  );
}

function sync(room: Room, peer: Peer, step: number, bytes: Uint8Array): void {
  if (step === SYNC.step1) return sendDocument(room, peer, bytes);
  if (step === SYNC.update) {
    assertEditor(peer);
    // Its step 2 will hold this update, along with what the update builds on.
    if (peer.isHeard) room.take(peer, bytes);
    return;
  }
  if (step !== SYNC.step2) throw new Error("Unknown step");
  // A viewer's answer to step 1 is not an attempt to write.
  if (peer.permit.role !== "view") {
    const isDue = Date.now() - room.archivist.lastVersion > MERGE_VERSION_GAP_MS;
    // A large answer comes as several.
    if (!peer.isHeard && addsContent(bytes) && isDue) {
      keepVersion(room, peer, "Before merging offline edits");
    }
    room.take(peer, bytes);
  }
  peer.isHeard = true;
  room.acknowledge(peer);
}

function sendDocument(room: Room, peer: Peer, stateVector: Uint8Array): void {
  if (!peer.spend(WHOLE_DOCUMENT_COST)) return;
  const theirs = Y.decodeStateVector(stateVector);
  peer.send(awarenessMessage(room.crowd.sightings("all")));
  const updates = room.replica.missingFrom(stateVector), last = updates.pop()!;
  peer.send(
    ...updates.map((update) => syncParts(SYNC.update, update)),
    syncParts(SYNC.step2, last),
  );
  peer.hasDocument = true;
  const isAhead = () =>
    [...theirs].some(([client, clock]) =>
      client !== peer.client && clock > Y.getState(room.replica.doc.store, client)
    );
  if (peer.permit.role !== "view" || !peer.saidHello || !isAhead()) return;
  setTimeout(() => isAhead() && peer.send(Uint8Array.of(MESSAGE.outdated)), CATCH_UP_MS);
}
