import type { Id } from "../../../shared/map/id.ts";
import type { MapDocument } from "../../../shared/map/map-document.ts";
import type { Comment } from "../../../shared/map/records/schemas.ts";
import type { Point } from "../../../shared/map/rect.ts";

/** The comment that starts a thread holds its cell, and whether it is resolved. */
export interface Thread extends Comment {
  replies: readonly Comment[];
}

/** Newest first. Replies to a thread that was deleted are left out. */
export function threadsOf(comments: readonly Comment[]): Thread[] {
  const byThread = Map.groupBy(comments, ({ thread }) => thread);
  return (byThread.get(0) ?? [])
    .map((first) => ({ ...first, replies: byThread.get(first.id) ?? [] })).reverse();
}

export function startThread(map: MapDocument, { x, y }: Point, author: string, text: string): Id {
  return map.comments.add({ x, y, author, text, time: Date.now() }).id;
}

/** A reply opens a resolved thread again, so that it is seen. */
export function reply(map: MapDocument, thread: Id, author: string, text: string): void {
  map.comments.add({ thread, author, text, time: Date.now() });
  map.comments.update(thread, { resolved: false });
}

/** Deleting the comment that starts a thread deletes its replies too. */
export function removeComment({ comments }: MapDocument, id: Id): void {
  for (const one of comments.all) if (one.id === id || one.thread === id) comments.remove(one.id);
}
