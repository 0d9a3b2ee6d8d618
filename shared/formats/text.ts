import { GroutError, messageOf } from "../error.ts";

/** UTF-8, without a byte-order mark. Line ends stay as they are. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new GroutError(`It is not valid JSON, or is cut short: ${messageOf(error)}.`);
  }
}

/** `3 cells`, `1 cell`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text from a map, without the control characters that would steer a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** The notes of several files, each given once with the files that it is about. */
export function notesByFile(files: { name: string; notes: string[] }[]): string[] {
  const all = files.flatMap(({ name, notes }) => notes.map((note) => ({ name, note })));
  return [...Map.groupBy(all, ({ note }) => note)].map(([note, about]) => {
    const names = about.slice(0, 3).map(({ name }) => name).join(", ");
    return `${names}${about.length > 3 ? ` and ${about.length - 3} more` : ""}: ${note}`;
  });
}
