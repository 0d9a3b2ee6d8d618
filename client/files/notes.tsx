import type { JSX } from "preact";

/** A file can give a note for each of thousands of tiles. */
const MOST_NOTES = 100;

export function Notes({ title, notes }: { title: string; notes: string[] }): JSX.Element | null {
  if (notes.length === 0) return null;
  return (
    <div class="notice warning file-notes" role="status" tabIndex={0}>
      <strong>{title}</strong>
      <ul>
        {notes.slice(0, MOST_NOTES).map((note, at) => <li key={at}>{note}</li>)}
        {notes.length > MOST_NOTES && <li>And {notes.length - MOST_NOTES} more.</li>}
      </ul>
    </div>
  );
}

export function Failure({ message }: { message: string }): JSX.Element {
  return <p class="notice file-failure" role="alert">{message}</p>;
}
