import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { attempt } from "./toast.tsx";

interface CommonProps {
  /** If it throws or rejects, the user sees the message. */
  onClick?(event: MouseEvent & { currentTarget: HTMLButtonElement }): unknown;
  disabled?: boolean;
  /** Makes it a toggle. */
  pressed?: boolean;
  /** Its shortcut, in tinykeys's notation, for the tooltip. */
  keys?: string;
  class?: string;
}

export interface ButtonProps extends CommonProps {
  kind?: "plain" | "primary" | "quiet" | "danger";
  icon?: LucideIcon;
  /** It submits the dialog or form that holds it. */
  submit?: boolean;
  tip?: string;
  children?: ComponentChildren;
}

function attributes({ onClick, disabled, pressed, keys }: CommonProps) {
  return {
    disabled,
    "aria-pressed": pressed,
    "data-keys": keys,
    onClick: (event: MouseEvent & { currentTarget: HTMLButtonElement }) =>
      attempt(() => onClick?.(event)),
  };
}

export function Button(props: ButtonProps): JSX.Element {
  const { kind = "plain", icon: Icon, submit, tip, children } = props;
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${kind} ${props.class ?? ""}`}
      data-tip={tip}
      {...attributes(props)}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends CommonProps {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
}

export function IconButton(props: IconButtonProps): JSX.Element {
  const { icon: Icon, label } = props;
  return (
    <button
      type="button"
      class={`icon-button ${props.class ?? ""}`}
      aria-label={label}
      data-tip={label}
      {...attributes(props)}
    >
      <Icon />
    </button>
  );
}
