import { useComputed } from "@preact/signals";
import { dequal } from "dequal/lite";
import { Eye, EyeOff, LocateFixed } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Person } from "../../../shared/sync/listing.ts";
import { CommandButton } from "../../commands/command-button.tsx";
import { Avatar } from "../../controls/avatar.tsx";
import { openMenu } from "../../controls/menu.tsx";
import type { Editor } from "../../editor.ts";
import { teamOf } from "../team-state.ts";
import { activityOf, jumpTo } from "./pointing.ts";

const MOST_SHOWN = 5;

interface Listed extends Person {
  client: number;
  activity: string;
}

/** An avatar for each teammate, which says what they do and leads to them. */
export function Teammates({ editor }: { editor: Editor }): JSX.Element {
  const { following } = teamOf(editor), last = useRef<Listed[]>([]);
  // The list keeps its identity while only cursors move.
  const people = useComputed(() => {
    const now = editor.teammates.value.filter(({ name }) => name).map((teammate) => {
      const { client, name, colour } = teammate;
      return { client, name, colour, activity: activityOf(editor, teammate) };
    });
    return dequal(now, last.current) ? last.current : last.current = now;
  }).value;
  const rest = people.slice(MOST_SHOWN);

  function offer(button: HTMLElement, { client, name, activity }: Listed): void {
    openMenu(button, [
      { label: activity, disabled: true, run: () => {} },
      "separator",
      { label: `Jump to ${name}`, icon: LocateFixed, run: () => jumpTo(editor, client) },
      following.value === client
        ? { label: "Stop following", icon: EyeOff, run: () => following.value = null }
        : { label: `Follow ${name}`, icon: Eye, run: () => following.value = client },
    ]);
  }

  function offerRest(button: HTMLElement): void {
    openMenu(
      button,
      rest.map((person) => ({ label: person.name, run: () => offer(button, person) })),
    );
  }

  return (
    <div class="teammates" role="group" aria-label="Teammates">
      {people.length > 0 && <CommandButton editor={editor} id="ping" />}
      {people.slice(0, MOST_SHOWN).map((person) => (
        <button
          key={person.client}
          type="button"
          class={`teammate ${following.value === person.client ? "followed" : ""}`}
          aria-label={`${person.name}: ${person.activity}`}
          aria-haspopup="menu"
          data-tip={`${person.name}: ${person.activity}`}
          onClick={(event) => offer(event.currentTarget, person)}
        >
          <Avatar name={person.name} colour={person.colour} />
        </button>
      ))}
      {rest.length > 0 && (
        <button
          type="button"
          class="badge"
          aria-label={`${rest.length} more`}
          aria-haspopup="menu"
          onClick={(event) => offerRest(event.currentTarget)}
        >
          +{rest.length}
        </button>
      )}
    </div>
  );
}
