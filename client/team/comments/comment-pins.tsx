import { Check } from "lucide-preact";
import type { JSX } from "preact";
import { findById } from "../../../shared/map/records/record.ts";
import { contains, grow, type Point } from "../../../shared/map/rect.ts";
import { projectionOf } from "../../../shared/picture/projection.ts";
import type { Editor } from "../../editor.ts";
import { fromLater } from "../../from-later.tsx";
import { teamOf } from "../team-state.ts";

const ThreadCard = fromLater("ThreadCard");

/** More than this would only cover the map, and slow panning. The list has them all. */
const MOST_PINS = 100;
const PIN_SIZE = 24;

/** The picture pixel in the middle of one of the map's cells. */
export function middleOfCell({ view }: Editor, cell: Point): Point {
  const { x, y, width, height } = projectionOf(view.value).cellBox(cell.x, cell.y);
  return { x: x + width / 2, y: y + height / 2 };
}

/** A pin for each thread in sight, and the open thread beside its own. */
export function CommentPins({ editor }: { editor: Editor }): JSX.Element | null {
  const { threads, openThread, showsPins, showsResolved } = teamOf(editor), { camera } = editor;
  const open = openThread.value, draft = typeof open === "object" ? open : null;
  const thread = typeof open === "number" ? findById(threads.value, open) : undefined;
  const pinned = threads.value.filter(({ id, resolved }) =>
    id === open || showsPins.value && (showsResolved.value || !resolved)
  );
  // Before the camera is read, so that panning a map without comments draws nothing here.
  if (pinned.length === 0 && !draft) return null;

  const sight = grow(camera.box, PIN_SIZE / camera.view.value.zoom), cell = draft ?? thread;
  const onScreen = (cell: Point) => camera.toScreen(middleOfCell(editor, cell));
  const placed = (cell: Point) => {
    const { x, y } = onScreen(cell);
    return { translate: `${Math.round(x)}px ${Math.round(y) - PIN_SIZE}px` };
  };
  const inSight = pinned.filter((cell) => {
    const { x, y } = middleOfCell(editor, cell);
    return contains(sight, x, y);
  });
  return (
    <>
      {inSight.slice(0, MOST_PINS).map(({ id, x, y, author, text, replies, resolved }) => (
        <button
          key={id}
          type="button"
          class={`comment-pin ${resolved ? "resolved" : ""}`}
          style={placed({ x, y })}
          // The list reaches every thread, without a hundred stops on the way past the map.
          tabIndex={-1}
          aria-label={`Comment at ${x}, ${y}`}
          aria-expanded={id === open}
          data-tip={id === open ? undefined : `${author}: ${text.slice(0, 80)}`}
          onClick={() => openThread.value = id === open ? null : id}
        >
          {resolved ? <Check /> : replies.length + 1}
        </button>
      ))}
      {draft && <span class="comment-pin" style={placed(draft)}>+</span>}
      {cell && (
        <ThreadCard
          key={thread?.id ?? `${cell.x},${cell.y}`}
          {...{ editor, cell, thread }}
          pin={onScreen(cell)}
        />
      )}
    </>
  );
}
