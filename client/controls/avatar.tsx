import type { JSX } from "preact";
import type { Person } from "../../shared/sync/listing.ts";

const MOST_SHOWN = 4;

export function Avatar({ name, colour }: Person): JSX.Element {
  const initials = name.trim().split(/\s+/, 2).map(([first]) => first).join("").toUpperCase();
  return (
    <span
      class="avatar"
      role="img"
      data-initials={initials}
      aria-label={name || "Someone"}
      data-tip={name}
      style={{ background: colour }}
    />
  );
}

/** A few overlapping avatars, and a count of the rest. */
export function Avatars({ people }: { people: readonly Person[] }): JSX.Element {
  const more = people.length - MOST_SHOWN;
  return (
    <span class="avatars">
      {people.slice(0, MOST_SHOWN).map((person, at) => <Avatar key={at} {...person} />)}
      {more > 0 && <span class="badge">+{more}</span>}
    </span>
  );
}
