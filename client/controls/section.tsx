import { ChevronDown, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

export interface SectionProps {
  title: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  /** A click on the title folds it away, to make room. */
  folds?: boolean;
  class?: string;
  children?: ComponentChildren;
}

/** A titled part of a panel or dialog. */
export function Section(props: SectionProps): JSX.Element {
  const { title, actions, folds, children } = props, [open, setOpen] = useState(true);
  return (
    <section class={`section ${props.class ?? ""}`} aria-label={title}>
      <div class="section-head">
        <h3>
          {folds
            ? (
              <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
                {title}
                {open ? <ChevronDown /> : <ChevronRight />}
              </button>
            )
            : title}
        </h3>
        {actions}
      </div>
      {open && <div class="section-body">{children}</div>}
    </section>
  );
}

/** Stands where there is nothing yet, and says what to do. */
export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <div class="empty">{children}</div>;
}
