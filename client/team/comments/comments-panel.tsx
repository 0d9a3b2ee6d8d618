import type { JSX } from "preact";
import { CommandButton } from "../../commands/command-button.tsx";
import { Segmented } from "../../controls/fields.tsx";
import { Empty } from "../../controls/section.tsx";
import type { Editor } from "../../editor.ts";
import { usePages } from "../use-pages.tsx";
import { teamOf } from "../team-state.ts";
import { uncoverMap } from "../uncover-map.ts";
import { middleOfCell } from "./comment-pins.tsx";
import { Byline } from "./thread-card.tsx";
import type { Thread } from "./threads.ts";

const FILTERS = [{ value: false, label: "Open" }, { value: true, label: "All" }];

export function CommentsPanel({ editor }: { editor: Editor }): JSX.Element {
  const { threads, openThread, showsResolved, version } = teamOf(editor);
  const { readOnly } = editor.map;
  const { shown, more } = usePages(
    threads.value.filter(({ resolved }) => showsResolved.value || !resolved),
  );

  function jumpTo(thread: Thread): void {
    version.value?.close();
    editor.camera.centreOn(middleOfCell(editor, thread));
    openThread.value = thread.id;
    uncoverMap(editor);
  }

  return (
    <>
      <div class="row team-panel-head">
        <Segmented
          label="Comments to show"
          bare
          options={FILTERS}
          value={showsResolved.value}
          onCommit={(all) => showsResolved.value = all}
        />
        <CommandButton editor={editor} id="comment-pins" />
        {!readOnly && <CommandButton editor={editor} id="comment" />}
      </div>
      {shown.length === 0 && (
        <Empty>
          {threads.value.length > 0 ? "Every comment is resolved." : "No comments yet."}
          {!readOnly && " Point at a cell and press M to add one."}
        </Empty>
      )}
      <ul class="team-list" aria-label="Threads">
        {shown.map((thread) => (
          <li key={thread.id}>
            <button
              type="button"
              class="team-row"
              aria-current={thread.id === openThread.value}
              onClick={() => jumpTo(thread)}
            >
              <Byline comment={thread} />
              <span class="excerpt">{thread.text}</span>
              <span class="muted">{factsOf(thread)}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function factsOf({ x, y, replies: { length }, resolved }: Thread): string {
  const replies = length > 0 && `${length} ${length === 1 ? "reply" : "replies"}`;
  return [`Cell ${x}, ${y}`, replies, resolved && "Resolved"].filter(Boolean).join(" · ");
}
