import { Check, RotateCcw, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Comment } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";
import { Button, IconButton } from "../../controls/button.tsx";
import { askFirst } from "../../controls/dialog.tsx";
import { attempt } from "../../controls/toast.tsx";
import { useSize } from "../../controls/use-size.ts";
import type { Editor } from "../../editor.ts";
import { me } from "../../me.ts";
import { teamOf } from "../team-state.ts";
import { dayAndTime } from "../times.ts";
import { removeComment, reply, startThread, type Thread } from "./threads.ts";

/** Between the card and the stage's edge, and the card and its pin's point. */
const MARGIN = 8, BESIDE_PIN = 32;

interface Props {
  editor: Editor;
  cell: Point;
  /** Without one, the card starts a thread. */
  thread?: Thread;
  /** Where its pin is on screen. */
  pin: Point;
}

export function ThreadCard({ editor, cell, thread, pin }: Props): JSX.Element {
  const { map, camera } = editor, { openThread } = teamOf(editor);
  const card = useRef<HTMLElement>(null), list = useRef<HTMLOListElement>(null);
  const size = useSize(card), room = camera.size.value;
  const fitsRight = pin.x + BESIDE_PIN + size.width + MARGIN <= room.width;
  const within = (at: number, most: number) => Math.max(MARGIN, Math.min(at, most - MARGIN));
  const x = fitsRight ? pin.x + BESIDE_PIN : pin.x - MARGIN - size.width;
  const place = {
    left: `${Math.round(within(x, room.width - size.width))}px`,
    top: `${Math.round(within(pin.y - BESIDE_PIN, room.height - size.height))}px`,
  };

  useLayoutEffect(() => {
    const element = card.current!, before = document.activeElement as HTMLElement | null;
    (element.querySelector("textarea") ?? element).focus({ preventScroll: true });
    return () => void (element.contains(document.activeElement) && before?.focus());
  }, []);
  useLayoutEffect(() => void list.current?.scrollTo(0, 1e9), [thread?.replies.length]);

  function setResolved(resolved: boolean): void {
    map.comments.update(thread!.id, { resolved });
    if (resolved) openThread.value = null;
  }

  async function remove({ id }: Comment): Promise<void> {
    const what = id === thread!.id ? "thread" : "reply";
    const warning = "It will be gone for everyone. This cannot be undone.";
    if (await askFirst(`Delete this ${what}?`, warning, "Delete")) removeComment(map, id);
  }

  return (
    <section class="thread-card" ref={card} style={place} tabIndex={-1} aria-label="Comment thread">
      <div class="row thread-head">
        <span class="grow muted">Cell {cell.x}, {cell.y}{thread?.resolved && " · Resolved"}</span>
        {thread && !map.readOnly && (
          <IconButton
            icon={thread.resolved ? RotateCcw : Check}
            label={thread.resolved ? "Reopen" : "Resolve"}
            onClick={() => setResolved(!thread.resolved)}
          />
        )}
        <IconButton
          icon={X}
          label="Close"
          keys="Escape"
          onClick={() =>
            openThread.value = null}
        />
      </div>
      {thread && (
        <ol ref={list} tabIndex={0} aria-label="Comments">
          {[thread, ...thread.replies].map((comment) => (
            <li key={comment.id}>
              <div class="row">
                <Byline comment={comment} />
                {!map.readOnly && (
                  <IconButton
                    icon={Trash2}
                    label={comment === thread ? "Delete the thread" : "Delete the reply"}
                    onClick={() => remove(comment)}
                  />
                )}
              </div>
              <p>{comment.text}</p>
            </li>
          ))}
        </ol>
      )}
      {!map.readOnly && <Composer editor={editor} cell={cell} thread={thread} />}
    </section>
  );
}

export function Byline({ comment: { author, time } }: { comment: Comment }): JSX.Element {
  return (
    <span class="byline">
      <strong class="clipped">{author || "Someone"}</strong>
      <span class="muted">{dayAndTime(time)}</span>
    </span>
  );
}

function Composer({ editor, cell, thread }: Omit<Props, "pin">): JSX.Element {
  const { drafts, openThread } = teamOf(editor), id = thread?.id ?? 0;
  const [text, setText] = useState(drafts.get(id) ?? ""), label = thread ? "Reply" : "Comment";
  const type = (text: string) => (drafts.set(id, text), setText(text));

  function send(): void {
    const said = drafts.get(id)?.trim();
    if (!said) return;
    if (thread) reply(editor.map, id, me.value.name, said);
    else openThread.value = startThread(editor.map, cell, me.value.name, said);
    type("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    attempt(send);
  }

  return (
    <div class="composer">
      <textarea
        aria-label={label}
        placeholder={thread ? "Reply…" : "Add a comment…"}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Button kind="primary" keys="Enter" disabled={!text.trim()} onClick={send}>{label}</Button>
    </div>
  );
}
