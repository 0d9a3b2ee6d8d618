import { messageOf } from "../shared/error.ts";

type Fields = Record<string, string | number | boolean>;

/** One line of JSON on standard error. Never pass it a secret, a header or a URL. */
export function log(level: "info" | "warn" | "error", event: string, fields: Fields = {}): void {
  console.error(JSON.stringify({ time: new Date().toISOString(), level, event, ...fields }));
}

export function logFailure(event: string, error: unknown, fields: Fields = {}): void {
  const stack = error instanceof Error && error.name !== "GroutError" && { stack: error.stack! };
  log("error", event, { ...fields, cause: messageOf(error), ...stack });
}
