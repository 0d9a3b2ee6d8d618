import { X } from "lucide-preact";
import { type ComponentChildren, createContext, type JSX, render } from "preact";
import { useContext, useId, useLayoutEffect, useState } from "preact/hooks";
import { Button, IconButton } from "./button.tsx";
import { attempt, rescueCards } from "./toast.tsx";

const Host = createContext<HTMLDialogElement | null>(null);

/**
 * Shows a modal dialog. Resolves with what is passed to `close`, or with undefined if it is
 * dismissed. `content` runs once, so state belongs in the component that it returns.
 */
export function openDialog<Result = void>(
  content: (close: (result?: Result) => void) => JSX.Element,
): Promise<Result | undefined> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  let result: Result | undefined;
  const close = (value?: Result) => {
    result = value;
    dialog.close();
  };
  // The editor's shortcuts listen further up.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  render(<Host.Provider value={dialog}>{content(close)}</Host.Provider>, dialog);
  dialog.showModal();
  const first = dialog.querySelector<HTMLElement>("[autofocus]") ??
    dialog.querySelector<HTMLElement>(".dialog-body input[type=text]:not([readonly])") ??
    dialog.querySelector<HTMLElement>("button[type=submit]:enabled") ??
    dialog.querySelector<HTMLElement>("form");
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      rescueCards(dialog);
      render(null, dialog);
      dialog.remove();
      resolve(result);
    })
  );
}

export interface DialogProps {
  title: string;
  size?: "small" | "medium" | "large";
  class?: string;
  /** Runs on Enter or a `submit` button. If it throws or rejects, the user sees the message. */
  onSubmit?(): unknown;
  /** The buttons at the foot, the main one last. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** The frame of what `openDialog` shows. */
export function Dialog(props: DialogProps): JSX.Element {
  const { title, size = "medium", onSubmit, actions, children } = props;
  const host = useContext(Host)!, heading = useId(), [busy, setBusy] = useState(false);
  useLayoutEffect(() => host.setAttribute("aria-labelledby", heading), []);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (busy || !onSubmit) return;
    setBusy(true);
    await attempt(onSubmit);
    setBusy(false);
  }

  return (
    <form
      class={`dialog ${size} ${props.class ?? ""}`}
      tabIndex={-1}
      noValidate
      aria-busy={busy}
      onSubmit={submit}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={() => host.close()} />
      </div>
      <div class="dialog-body">{children}</div>
      {actions && <div class="dialog-actions">{actions}</div>}
    </form>
  );
}

/** Cancel, and the button that submits. */
export function DialogActions(
  { label, danger, disabled }: { label: string; danger?: boolean; disabled?: boolean },
): JSX.Element {
  const host = useContext(Host)!;
  return (
    <>
      <Button onClick={() => host.close()}>Cancel</Button>
      <Button submit kind={danger ? "danger" : "primary"} disabled={disabled}>{label}</Button>
    </>
  );
}

/** Asks before something that cannot be undone. `action` names the button that agrees. */
export async function askFirst(title: string, message: string, action: string): Promise<boolean> {
  return await openDialog<boolean>((close) => (
    <Dialog
      title={title}
      size="small"
      onSubmit={() => close(true)}
      actions={<DialogActions label={action} danger />}
    >
      <p>{message}</p>
    </Dialog>
  )) ?? false;
}

/** Undefined if the user cancels. */
export function askName(title: string, name: string, action: string): Promise<string | undefined> {
  let typed = name;
  return openDialog<string>((close) => (
    <Dialog
      title={title}
      size="small"
      onSubmit={() => close(typed.trim() || name)}
      actions={<DialogActions label={action} />}
    >
      <input
        type="text"
        aria-label="Name"
        defaultValue={name}
        onInput={(event) => typed = event.currentTarget.value}
      />
    </Dialog>
  ));
}
