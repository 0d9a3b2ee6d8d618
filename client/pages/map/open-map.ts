import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../../../shared/error.ts";
import type { Link } from "../../../shared/sync/link.ts";
import { LiveMap, type Status } from "../../../shared/sync/live-map.ts";
import { toast } from "../../controls/toast.tsx";
import { Editor } from "../../editor.ts";
import { saveCopy } from "../../files/actions.ts";
import { noteOpened } from "../places.ts";
import { keepPersonalView } from "./personal-view.ts";
import { sharePresence } from "./presence.ts";

/** A map from the moment its link is opened until its last edit is saved. */
export class OpenMap {
  readonly map: LiveMap;
  readonly status: Signal<Status>;
  /** Null until the map has arrived. */
  readonly editor: Signal<Editor | null> = signal(null);
  /** Why the first try at connecting failed. Unless the link was refused, more tries follow. */
  readonly failure: Signal<unknown> = signal(null);
  readonly #stops: (() => void)[] = [];

  constructor(link: Link) {
    const map = this.map = new LiveMap(link);
    this.status = signal(map.status);
    this.#stops.push(map.statusChanges.on((status) => {
      if (map.provider.synced && !this.editor.peek()) this.#start();
      this.status.value = status;
    }));
    map.synced().catch((error) => this.failure.value = error);
    addEventListener("beforeunload", this.#warnOfLoss);
  }

  /** Edits that are not saved yet go on being sent behind the next page. */
  async close(): Promise<void> {
    const { map } = this;
    this.#stops.forEach((stop) => stop());
    map.provider.awareness.setLocalState(null);
    try {
      if (map.hasUnsavedEdits && !map.refusal) await map.saved();
    } catch (error) {
      const action = { label: "Download my copy", run: () => saveCopy(map) };
      toast(`Edits to "${map.name}" were not saved. ${messageOf(error)}`, {
        kind: "error",
        action,
      });
    }
    removeEventListener("beforeunload", this.#warnOfLoss);
    map.close();
  }

  #start(): void {
    const { map } = this, editor = new Editor(map), { role, project } = map.grant;
    const what = project ? { kind: "project", id: project } as const : {};
    noteOpened({ ...map.link, ...what, role, name: map.name });
    this.#stops.push(keepPersonalView(editor, map.link.id), sharePresence(editor, map));
    this.editor.value = editor;
  }

  readonly #warnOfLoss = (event: Event): void => {
    if (this.map.hasUnsavedEdits) event.preventDefault();
  };
}
