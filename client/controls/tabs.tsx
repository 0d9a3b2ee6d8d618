import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

export interface Tab {
  id: string;
  title: string;
}

/** A row of tabs above the open one's content. */
export function Tabs(
  { label, tabs, open, onOpen, children }: {
    label: string;
    tabs: readonly Tab[];
    open: string;
    onOpen(id: string): void;
    children: ComponentChildren;
  },
): JSX.Element {
  const prefix = useId();

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = (tabs.findIndex(({ id }) => id === open) + step + tabs.length) % tabs.length;
    onOpen(tabs[next].id);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }

  return (
    <div class="tabs">
      <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map(({ id, title }) => (
          <button
            key={id}
            id={prefix + id}
            type="button"
            role="tab"
            aria-selected={id === open}
            tabIndex={id === open ? 0 : -1}
            onClick={() => onOpen(id)}
          >
            {title}
          </button>
        ))}
      </div>
      <div key={open} role="tabpanel" aria-labelledby={prefix + open}>{children}</div>
    </div>
  );
}
