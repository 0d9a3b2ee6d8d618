import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../../shared/error.ts";
import type { Kind } from "../../shared/sync/link.ts";
import { Refusal } from "../../shared/sync/refusal.ts";
import { PageLink, thisServer } from "./address.tsx";

export function useTitle(title: string): void {
  useEffect(() => void (document.title = title ? `${title} – Grout` : "Grout"), [title]);
}

/** A page that only has something to say. `children` follow the message. */
export function MessagePage(
  { title, message, children }: { title: string; message: string; children?: ComponentChildren },
): JSX.Element {
  useTitle(title);
  return (
    <main class="message-page">
      <img src="icon.svg" width={40} height={40} alt="" />
      <h1>{title}</h1>
      <p role="alert">{message}</p>
      {children}
      <PageLink class="button" href={`${thisServer()}/`}>Go to my maps</PageLink>
    </main>
  );
}

/** Why a link did not open. */
export function FailurePage(
  { kind, error, children }: { kind: Kind; error: unknown; children?: ComponentChildren },
): JSX.Element {
  const title = !(error instanceof Refusal)
    ? `The ${kind} cannot be opened`
    : { 404: `No such ${kind}`, 410: `This ${kind} was deleted` }[error.status] ??
      "This link does not work";
  return <MessagePage title={title} message={messageOf(error)}>{children}</MessagePage>;
}

export function LoadingPage(): JSX.Element {
  return (
    <main class="message-page loading">
      <progress aria-label="Opening" />
    </main>
  );
}
