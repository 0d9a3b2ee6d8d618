import { type Signal, signal } from "@preact/signals";
import { messageOf } from "../../../shared/error.ts";
import type { Link } from "../../../shared/sync/link.ts";
import type { LiveMap, Status } from "../../../shared/sync/live-map.ts";
import type { Grant } from "../../../shared/sync/protocol.ts";
import { toast } from "../../controls/toast.tsx";
import { Editor } from "../../editor.ts";
import { KeptMap } from "../../team/offline/kept-map.ts";
import { downloadCopy } from "../../team/offline/rescue.ts";
import { finishGesture } from "../../tools/gestures.ts";
import { noteOpened, openedLinks } from "../places.ts";
import { keepPersonalView } from "./personal-view.ts";
import { sharePresence } from "./presence.ts";

/** A server that has not answered by now is not waited for, if this browser has a copy. */
const PATIENCE_MS = 3000;

function lastGrant({ secret }: Link): Grant | undefined {
  const known = openedLinks().find((link) => link.secret === secret);
  return known && { role: known.role, project: known.kind === "project" ? known.id : null };
}

/** A map from the moment its link is opened until its last edit is saved. */
export class OpenMap {
  readonly kept: KeptMap;
  readonly map: LiveMap;
  readonly status: Signal<Status>;
  /** Null until the map has arrived, from the server or from this browser's copy. */
  readonly editor: Signal<Editor | null> = signal(null);
  /** Why the first try at connecting failed. Unless the link was refused, more tries follow. */
  readonly failure: Signal<unknown> = signal(null);
  readonly #stops: (() => void)[] = [];
  #isClosing = false;

  constructor(link: Link) {
    const { map, status } = this.kept = new KeptMap(link, lastGrant(link));
    this.map = map;
    this.status = status;
    const timer = setTimeout(() => map.provider.wsconnected || this.#startOffline(), PATIENCE_MS);
    this.#stops.push(() => clearTimeout(timer), map.statusChanges.on(() => this.#statusChanged()));
    map.synced().catch(async (error) => {
      await this.#startOffline();
      this.failure.value = error;
    });
    addEventListener("beforeunload", this.#warnOfLoss);
  }

  /** Edits that are not saved yet go on being sent behind the next page. */
  async close(): Promise<void> {
    const { map, kept } = this;
    this.#isClosing = true;
    this.#stops.forEach((stop) => stop());
    map.provider.awareness.setLocalState(null);
    try {
      const isOwed = map.refusal ? kept.wouldLoseEdits : kept.unsentSince.peek() !== undefined;
      if (isOwed) await map.saved();
    } catch (error) {
      const action = { label: "Download my copy", run: () => downloadCopy(kept.key, kept) };
      toast(`Edits to "${map.name}" were not saved. ${messageOf(error)}`, {
        kind: "error",
        action,
      });
    }
    await kept.close();
    removeEventListener("beforeunload", this.#warnOfLoss);
  }

  #statusChanged(): void {
    const { map } = this, editor = this.editor.peek();
    // In a task of its own, as taking in the map may have been a long one.
    if (map.provider.synced && !editor) setTimeout(() => this.#start());
    // A stroke that is cut short stays as far as it got, and is not taken back with the page.
    if (map.refusal && editor?.toolbox.gesture.peek()?.tracesPath) finishGesture(editor);
  }

  async #startOffline(): Promise<void> {
    if (!this.editor.peek() && !this.#isClosing && await this.kept.openOffline()) this.#start();
  }

  #start(): void {
    if (this.editor.peek() || this.#isClosing) return;
    const { map } = this, editor = new Editor(map), { role, project } = map.grant;
    const what = project ? { kind: "project", id: project } as const : {};
    noteOpened({ ...map.link, ...what, role, name: map.name });
    this.#stops.push(keepPersonalView(editor, map.link.id), sharePresence(editor, map));
    this.editor.value = editor;
  }

  readonly #warnOfLoss = (event: Event): void => {
    if (this.kept.wouldLoseEdits) event.preventDefault();
  };
}
