import type { Place } from "./access.ts";
import { handOver } from "./calls.ts";
import type { Jobs } from "./jobs/jobs.ts";
import type { NewMap, StoredMap } from "./jobs/worker.ts";
import { logFailure } from "./log.ts";
import type { Rooms } from "./rooms/rooms.ts";
import { shareAll } from "./rooms/sharing.ts";
import { type DocumentInfo, newId } from "./store/documents.ts";
import type { Store, Thumbnail } from "./store/store.ts";

/** Changes whenever what a map exports may have. The times tell it from a restored backup's. */
export function stampOf({ document, project }: Place): string {
  return [document, project].flatMap((each) => each ? [each.edited, each.changed] : []).join("-");
}

/** The work on stored maps that takes more than the store. */
export class Library {
  readonly #store: Store;
  readonly #rooms: Rooms;
  readonly #jobs: Jobs;
  readonly #drawing = new Map<string, Promise<Thumbnail>>();

  constructor(store: Store, rooms: Rooms, jobs: Jobs) {
    this.#store = store;
    this.#rooms = rooms;
    this.#jobs = jobs;
    // So that the home page finds it ready.
    rooms.unloads.on((id) =>
      this.#redraw(id).catch((error) => logFailure("thumbnail failed", error, { id }))
    );
  }

  /** Only on the very first start, so that samples that were deleted stay deleted. */
  async addSamples(): Promise<void> {
    const offer = newId();
    if (await this.#store.settle("samples", offer) !== offer) return;
    const samples = await this.#jobs.run((worker) => worker.call("samples"));
    for (const sample of samples.reverse()) await this.#store.create("map", null, sample);
  }

  /** In a project, the map's art and types become the project's. */
  async addMap(content: NewMap, project: string | null): Promise<DocumentInfo> {
    const map = await this.#store.create("map", project, content);
    if (!project) return map;
    await this.#rooms.use(map.id, async (room) => {
      room.project!.edit(({ doc }) => shareAll(room.replica.map, doc, content.keys));
      await room.project!.journal.committed();
    });
    return map;
  }

  /** A map as it is saved now, or a version of it, to give to one job. */
  async read({ id, project }: DocumentInfo, version?: string): Promise<StoredMap> {
    const { log, versions } = this.#store;
    if (version) return { updates: [handOver(await versions.read(id, version))] };
    const updatesOf = async (id: string) => (await log.read(id)).updates.map(handOver);
    return {
      updates: await updatesOf(id),
      project: project ? await updatesOf(project) : undefined,
    };
  }

  async thumbnail(place: Place): Promise<Thumbnail> {
    const { id } = place.document, kept = await this.#store.thumbnail(id);
    if (kept?.stamp === stampOf(place)) return kept;
    if (!this.#drawing.has(id)) {
      this.#drawing.set(id, this.#draw(place).finally(() => this.#drawing.delete(id)));
    }
    return await this.#drawing.get(id)!;
  }

  async #draw(place: Place): Promise<Thumbnail> {
    const { document } = place;
    const data = await this.#jobs.run(
      async (worker) => worker.call("thumbnail", await this.read(document)),
      document,
    );
    const thumbnail = { stamp: stampOf(place), data };
    await this.#store.setThumbnail(document.id, thumbnail);
    return thumbnail;
  }

  async #redraw(id: string): Promise<void> {
    const [document, project] = await this.#store.documents.withProject(id);
    if (document?.kind === "map") await this.thumbnail({ document, project });
  }
}
