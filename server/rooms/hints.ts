import { Buffer } from "node:buffer";
import type { Channel } from "../store/database.ts";
import type { Sighting } from "./crowd.ts";

/** A document's log or links have changed, or someone in it has. */
export type Hint = { changed: string[] } | { id: string; sightings: Sighting[] };

const MESSAGE_BYTES = 6900;
const IDS_PER_MESSAGE = 200;

/** What this server tells the others on its database. They also poll, so a lost hint only delays. */
export class Hints {
  readonly #channel: Channel | undefined;

  constructor(channel: Channel | undefined, hear: (hint: Hint) => void) {
    this.#channel = channel;
    channel?.listen((text) => {
      // A state is JSON already, and quoting it again could double its size.
      const [head, ...states] = text.split("\n"), hint = JSON.parse(head) as Hint;
      if ("id" in hint) hint.sightings.forEach((sighting, i) => sighting[2] = states[i]);
      hear(hint);
    });
  }

  changed(ids: string[]): void {
    for (let at = 0; this.#channel && at < ids.length; at += IDS_PER_MESSAGE) {
      this.#channel.publish(JSON.stringify({ changed: ids.slice(at, at + IDS_PER_MESSAGE) }));
    }
  }

  sighted(id: string, sightings: Sighting[]): void {
    if (!this.#channel || sightings.length === 0) return;
    const text = [
      JSON.stringify({ id, sightings: sightings.map(([client, clock]) => [client, clock]) }),
      // In JSON, a raw line break can only be white space.
      ...sightings.map(([, , json]) => json.replaceAll("\n", " ")),
    ].join("\n");
    if (Buffer.byteLength(text) <= MESSAGE_BYTES) return this.#channel.publish(text);
    this.sighted(id, sightings.slice(0, sightings.length >> 1));
    this.sighted(id, sightings.slice(sightings.length >> 1));
  }
}
