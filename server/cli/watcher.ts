import { GroutError } from "../../shared/error.ts";
import { mapLinks, openMap } from "../../shared/formats/download.ts";
import { printable } from "../../shared/formats/text.ts";
import type { WholeMap } from "../../shared/map/snapshot.ts";
import type { Link } from "../../shared/sync/link.ts";
import type { LiveMap } from "../../shared/sync/live-map.ts";
import { Refusal, Unreachable } from "../../shared/sync/refusal.ts";
import { type Destination, printNotes } from "./map-files.ts";

/** Edits this close together are written as one. */
const TICK_MS = 100;
/** How often a project is asked for its list of maps, and a failed export is tried again. */
const RECHECK_MS = 700;

interface Watched {
  map: LiveMap;
  /** Undefined once the map has changed. */
  whole?: Promise<WholeMap>;
  /** It shows edits that the server has since lost, and must be opened afresh. */
  isOutdated?: boolean;
}

/** Keeps files equal to a live map or project. */
export class Watcher {
  #watched = new Map<string, Watched>();
  #isDirty = true;
  #told = new Set<string>();

  constructor(readonly link: Link, readonly destination: Destination) {}

  /** Ends only by failing: at the start for any cause, and later if the link is refused. */
  async run(): Promise<never> {
    try {
      await this.#followMaps();
      await this.#write();
      console.error("Watching for edits. Press Ctrl+C to stop.");
      for (let checked = Date.now(), hasFailed = false;;) {
        await new Promise((resolve) => setTimeout(resolve, TICK_MS));
        const rechecks = Date.now() - checked > RECHECK_MS;
        if (rechecks) {
          checked = Date.now();
          await this.#survive(() => this.#followMaps());
        }
        if (this.#isDirty || (hasFailed && rechecks)) {
          hasFailed = !await this.#survive(() => this.#write());
        }
      }
    } finally {
      for (const { map } of this.#watched.values()) map.close();
    }
  }

  /** Tells of a failure that may pass, such as a server that is restarting. True if there was none. */
  async #survive(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof GroutError) || (error instanceof Refusal && error.status < 500)) {
        throw error;
      }
      const message = `${error.message}${error instanceof Unreachable ? " Still trying." : ""}`;
      if (!this.#told.has(message)) console.error(printable(message));
      this.#told.add(message);
      return false;
    }
  }

  async #followMaps(): Promise<void> {
    const links = await mapLinks(this.link), before = this.#watched;
    for (const link of links) {
      const old = before.get(link.id);
      if (old && !old.isOutdated && !old.map.refusal) continue;
      before.set(link.id, this.#watch(await openMap(link)));
      old?.map.close();
    }
    this.#watched = new Map(links.map(({ id }) => [id, before.get(id)!]));
    for (const [id, { map }] of before) if (!this.#watched.has(id)) map.close();
  }

  #watch(map: LiveMap): Watched {
    const watched: Watched = { map };
    const changed = () => {
      watched.whole = undefined;
      this.#isDirty = true;
    };
    map.cellChanges.on(changed);
    map.recordChanges.on(changed);
    map.images.arrivals.on(changed);
    map.outdated.on(() => watched.isOutdated = true);
    changed();
    return watched;
  }

  async #write(): Promise<void> {
    this.#isDirty = false;
    const maps = [...this.#watched.values()].map((each) => each.whole ??= each.map.whole());
    const { notes, changed } = await this.destination.write(await Promise.all(maps));
    printNotes(notes.filter((note) => !this.#told.has(note)));
    this.#told = new Set(notes);
    if (changed.length > 0) console.error(printable(`Wrote ${changed.join(", ")}`));
  }
}
