import type { ComponentChildren, JSX } from "preact";

/** A titled part of a panel or dialog. `actions` are buttons beside the title. */
export function Section(
  { title, actions, children, class: name = "" }: {
    title: string;
    actions?: ComponentChildren;
    children?: ComponentChildren;
    class?: string;
  },
): JSX.Element {
  return (
    <section class={`section ${name}`} aria-label={title}>
      <div class="section-head">
        <h3>{title}</h3>
        {actions}
      </div>
      <div class="section-body">{children}</div>
    </section>
  );
}

/** Stands where there is nothing yet, and says what to do. */
export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="empty">{children}</div>;
}
