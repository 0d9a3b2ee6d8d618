import { type Signal, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { serverOf } from "../../shared/sync/link.ts";

/** The page's address, which says what it shows. */
export const address: Signal<string> = signal(globalThis.location?.href ?? "");

export function thisServer(): string {
  return serverOf(address.peek());
}

export function navigate(url: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", url);
  address.value = location.href;
}

/** A link to another of Grout's pages, which opens it without loading the script again. */
export function PageLink(
  { href, children, ...attributes }: {
    href: string;
    class?: string;
    "aria-label"?: string;
    "aria-current"?: "page";
    "data-tip"?: string;
    children: ComponentChildren;
  },
): JSX.Element {
  function onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (href !== location.href) navigate(href);
  }
  return <a href={href} onClick={onClick} {...attributes}>{children}</a>;
}

export function HomeLink(): JSX.Element {
  return (
    <PageLink
      href={`${thisServer()}/`}
      class="icon-button"
      aria-label="All maps"
      data-tip="All maps"
    >
      <img src="icon.svg" width={20} height={20} alt="" />
    </PageLink>
  );
}
