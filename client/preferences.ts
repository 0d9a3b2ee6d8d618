// What this browser remembers between visits.
import { effect, type Signal, signal } from "@preact/signals";
import * as v from "valibot";

const PREFIX = "grout:";

/** Undefined if nothing that fits the schema is stored, or the browser keeps its storage shut. */
export function recall<Value>(
  key: string,
  schema: v.GenericSchema<unknown, Value>,
): Value | undefined {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is full or shut. The editor works without it.
  }
}

/** A signal that keeps its value over reloads. */
export function remembered<Value>(
  key: string,
  schema: v.GenericSchema<unknown, Value>,
  initial: Value,
): Signal<Value> {
  const value = signal(recall(key, schema) ?? initial);
  effect(() => remember(key, value.value));
  return value;
}

export const THEMES = ["system", "light", "dark"] as const;
export const theme: Signal<typeof THEMES[number]> = remembered(
  "theme",
  v.picklist(THEMES),
  "system",
);
