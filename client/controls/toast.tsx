import { CircleAlert, X } from "lucide-preact";
import { type JSX, render } from "preact";
import { GroutError, messageOf } from "../../shared/error.ts";

export interface ToastOptions {
  /** An error stays longer, and is announced at once. */
  kind?: "note" | "error";
  action?: { label: string; run(): unknown };
}

const LIFETIME_MS = { note: 5000, error: 12_000 };
const MOST_TOASTS = 4;

/** Shows a card at the foot of the window, and returns the function that removes it. */
export function showCard(card: JSX.Element): () => void {
  // Everything outside a modal dialog is inert, so the cards go inside the topmost.
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const stack = document.querySelector<HTMLElement>(".toasts") ??
    Object.assign(document.createElement("div"), { className: "toasts", popover: "manual" });
  parent.append(stack);
  stack.showPopover();
  const holder = stack.appendChild(document.createElement("div"));
  render(card, holder);
  return () => {
    render(null, holder);
    holder.remove();
  };
}

/** Keeps the cards of a closing dialog on screen. */
export function rescueCards(dialog: HTMLElement): void {
  const stack = dialog.querySelector<HTMLElement>(".toasts");
  if (stack) document.body.appendChild(stack).showPopover();
}

/** What removes each toast on screen, by its message, oldest first. */
const shown = new Map<string, () => void>();

export function toast(message: string, { kind = "note", action }: ToastOptions = {}): void {
  shown.get(message)?.();
  if (shown.size >= MOST_TOASTS) shown.values().next().value!();
  const timer = setTimeout(dismiss, LIFETIME_MS[kind]);
  const remove = showCard(
    <div class={`toast ${kind}`} role={kind === "error" ? "alert" : "status"}>
      {kind === "error" && <CircleAlert />}
      <span>{message}</span>
      {action && (
        <button type="button" class="button" onClick={() => (dismiss(), attempt(action.run))}>
          {action.label}
        </button>
      )}
      <button type="button" class="icon-button" aria-label="Dismiss" onClick={dismiss}>
        <X />
      </button>
    </div>,
  );
  shown.set(message, dismiss);

  function dismiss(): void {
    clearTimeout(timer);
    shown.delete(message);
    remove();
  }
}

/** Tells the user of a failure. Cancelling is none. */
export function showError(error: unknown): void {
  if (error instanceof Error && error.name === "AbortError") return;
  if (!(error instanceof GroutError)) console.error(error);
  toast(messageOf(error), { kind: "error" });
}

/** Runs something that the user asked for. If it throws or rejects, they see the message. */
export async function attempt<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await action();
  } catch (error) {
    showError(error);
  }
}
