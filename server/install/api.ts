// The scripting API as an install gives it, with what Node lacks of today's JavaScript.
import "core-js/stable/index.js";
import { WebSocket } from "ws";

globalThis.WebSocket ??= WebSocket as never;

export * from "../../shared/mod.ts";
