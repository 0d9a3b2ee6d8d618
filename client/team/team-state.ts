import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Id } from "../../shared/map/id.ts";
import type { Point } from "../../shared/map/rect.ts";
import type { Version } from "../../shared/sync/listing.ts";
import type { Editor } from "../editor.ts";
import { type Thread, threadsOf } from "./comments/threads.ts";

/** A version that is shown in place of the map. */
export interface ShownVersion {
  version: Signal<Version>;
  /** Lies above the map, and holds what can be done with the version. */
  bar: JSX.Element;
  close(): void;
}

/** The next press on the map goes to this, and not to the tool. Places are picture pixels. */
export interface Picking {
  prompt: string;
  drag?(from: Point, to: Point): void;
  pick?(at: Point): void;
}

/** How I take part in the team's work on one map. None of it is shared. */
export class TeamState {
  readonly threads: ReadonlySignal<readonly Thread[]>;
  /** The thread that is open on the map, or the cell at which I am starting one. */
  readonly openThread: Signal<Id | Point | null> = signal(null);
  readonly showsPins: Signal<boolean> = signal(true);
  readonly showsResolved: Signal<boolean> = signal(false);
  /** What I have typed and not sent, by thread; 0 is for a new one. */
  readonly drafts: Map<Id, string> = new Map();
  /** The Yjs client id of the teammate whose view I follow. */
  readonly following: Signal<number | null> = signal(null);
  readonly picking: Signal<Picking | null> = signal(null);
  readonly version: Signal<ShownVersion | null> = signal(null);
  /** Counts what I did to the history, so that its list follows at once. */
  readonly historyChanges: Signal<number> = signal(0);

  constructor({ map }: Editor) {
    const comments = signal(map.comments.all);
    map.recordChanges.on(() => comments.value = map.comments.all);
    this.threads = computed(() => threadsOf(comments.value));
  }
}

const states = new WeakMap<Editor, TeamState>();

export function teamOf(editor: Editor): TeamState {
  if (!states.has(editor)) states.set(editor, new TeamState(editor));
  return states.get(editor)!;
}
