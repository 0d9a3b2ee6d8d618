// Times as the user's browser writes them. A formatter is slow to make, so each is made once.
const DAY_MS = 24 * 60 * 60_000;

let clock: Intl.DateTimeFormat | undefined, calendar: Intl.DateTimeFormat | undefined;

export function timeOfDay(time: number): string {
  return (clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: "short" })).format(time);
}

export function dayOf(time: number): string {
  const midnight = (time: number) => new Date(time).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(Date.now()) - midnight(time)) / DAY_MS);
  return ["Today", "Yesterday"][daysAgo] ?? dateOf(time);
}

export function dateOf(time: number): string {
  return (calendar ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium" })).format(time);
}

export function dayAndTime(time: number): string {
  return `${dayOf(time)}, ${timeOfDay(time)}`;
}
