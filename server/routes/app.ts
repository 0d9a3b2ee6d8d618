import { Hono } from "hono";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { GroutError } from "../../shared/error.ts";
import { Refusal, Unreachable } from "../../shared/sync/refusal.ts";
import { logFailure } from "../log.ts";
import { counts, formatMetrics } from "../metrics.ts";
import { addClientRoute } from "./client.ts";
import { type App, callerOf, type Context, type Services } from "./context.ts";
import { addDocumentRoutes } from "./documents.ts";
import { addExportRoutes } from "./exports.ts";
import { addImageRoutes } from "./images.ts";
import { addVersionRoutes } from "./versions.ts";

const PAGE_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; " +
  "img-src 'self' blob: data:; connect-src 'self'; worker-src 'self'; base-uri 'none'; " +
  "form-action 'none'; frame-ancestors 'none'";
/** Whatever the API returns may hold what a user wrote, so none of it can run. */
const API_POLICY = "default-src 'none'; sandbox";

function answerError(error: Error, c: Context): Response {
  const answer = (status: number, message = error.message) =>
    c.json({ error: message }, status as ContentfulStatusCode);
  if (error instanceof Refusal) return answer(error.status);
  if (error instanceof Unreachable) return answer(503);
  if (error instanceof GroutError) return answer(400);
  if (c.env.incoming.readableAborted) return answer(400, "The upload was cut short.");
  logFailure("request failed", error, { method: c.req.method, route: routePath(c) });
  return answer(500, "The server had a fault. Its log has the details.");
}

export function createApp(services: Services): App {
  const app: App = new Hono();
  app.onError(answerError);
  app.notFound((c) => c.json({ error: "There is nothing at this address." }, 404));
  app.use(async (c, next) => {
    counts.http_requests++;
    for (const [name, service] of Object.entries(services)) c.set(name as keyof Services, service);
    c.header("content-security-policy", c.req.path.startsWith("/api/") ? API_POLICY : PAGE_POLICY);
    c.header("x-content-type-options", "nosniff");
    c.header("referrer-policy", "no-referrer");
    c.header("cache-control", "private, no-cache");
    await next();
  });
  // Any origin may call: a secret is sent by hand, never by the browser as a cookie would be.
  const exposeHeaders = ["etag", "content-disposition", "grout-notes"];
  app.use("/api/*", cors({ exposeHeaders, maxAge: 86_400 }));

  app.get("/health", async (c) => {
    const { trouble } = services.rooms.committer;
    if (trouble) throw new Unreachable(trouble);
    await services.store.ping();
    return c.json({ status: "ok" });
  });

  app.get("/metrics", (c) => {
    const { gate, rooms } = services, { rss, heapUsed } = Deno.memoryUsage();
    gate.checkKey(callerOf(c));
    return c.text(formatMetrics({
      rooms: ["Maps and projects loaded", rooms.loaded.length],
      sockets: ["Open websockets", rooms.peers.length],
      unsaved_rooms: [
        "Rooms with edits that are not on disk yet",
        rooms.loaded.filter(({ journal }) => !journal.isSaved).length,
      ],
      resident_bytes: ["Memory that the process holds", rss],
      heap_bytes: ["JavaScript heap in use", heapUsed],
    }));
  });

  addDocumentRoutes(app);
  addVersionRoutes(app);
  addImageRoutes(app);
  addExportRoutes(app);
  addClientRoute(app, services.jobs);
  return app;
}
