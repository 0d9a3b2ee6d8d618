// Finding the cells like the one under the pointer. On a large map that takes many slices.
import type { Region } from "../../../shared/map/cells/region.ts";
import type { Search, Searching } from "../../../shared/map/edits/flood.ts";
import { contains, type Point } from "../../../shared/map/rect.ts";
import type { Editor } from "../../editor.ts";
import type { Surface } from "../surface.ts";
import type { Hint } from "../tool.ts";
import { writeInSlices } from "../write.ts";

export type Find = (search: Search) => Searching;

export interface Query {
  find: Find;
  surface: Surface;
  start: Point;
  within: Region | null;
}

/** What was asked, and of which state of the map. */
interface Asked {
  question: unknown[];
  state: unknown[];
}

interface Memory {
  found?: Asked & { region: Region };
  underWay?: Asked & { searching: Searching };
}

const SLICE_MS = 16;
/** A search of this many steps is always done at once. */
const STEPS_AT_ONCE = 200;

const memories = new WeakMap<Editor, Memory>();

function isSame(a: unknown[], b: unknown[]): boolean {
  return a.every((each, index) => each === b[index]);
}

interface Recalled {
  memory: Memory;
  asked: Asked;
  /** What was last found round the start, and whether the map is still as it was then. */
  last: Region | undefined;
  isCurrent: boolean;
  begin(): Searching;
}

function recall(editor: Editor, { find, surface: { layer }, start, within }: Query): Recalled {
  const { view: map } = editor.map, memory = memories.get(editor) ?? {};
  memories.set(editor, memory);
  const asked = { question: [find, layer.id, within], state: [map, editor.toolbox.cellVersion] };
  const { found } = memory;
  const last = found?.region.has(start.x, start.y) && isSame(found.question, asked.question)
    ? found
    : undefined;
  return {
    memory,
    asked,
    last: last?.region,
    isCurrent: !!last && isSame(last.state, asked.state),
    begin: () => find({ map, layer, start, within }),
  };
}

/** Searches a little further. Until that is over, the hint has what was found there before. */
export function foundSoFar(editor: Editor, query: Query): Hint {
  const { surface, start } = query;
  if (!contains(surface.bounds, start.x, start.y)) return {};
  const { memory, asked, last, isCurrent, begin } = recall(editor, query);
  // A search outlives a move or a teammate's edit, or it might never end.
  const resumed = memory.underWay && isSame(memory.underWay.question, asked.question) &&
    memory.underWay;
  memory.underWay = undefined;
  if (isCurrent) return { cells: last };
  const search = resumed || { ...asked, searching: begin() },
    deadline = performance.now() + SLICE_MS;
  for (let steps = 0; steps < STEPS_AT_ONCE || performance.now() < deadline; steps++) {
    const { done, value: region } = search.searching.next();
    if (!done) continue;
    memory.found = { ...search, region };
    return resumed ? foundSoFar(editor, query) : { cells: region };
  }
  memory.underWay = search;
  return { cells: last, cursor: "progress", isUnfinished: true };
}

/** Gives `use` the cells: at once if it can, and otherwise after showing progress, unless cancelled. */
export function whenFound(editor: Editor, query: Query, use: (cells?: Region) => void): void {
  const { surface, start } = query;
  if (!contains(surface.bounds, start.x, start.y)) return use();
  const { last, isCurrent, begin } = recall(editor, query);
  if (isCurrent) use(last);
  else writeInSlices(editor, begin(), use);
}
