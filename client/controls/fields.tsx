// Each field calls `onCommit` once, when the user has finished, so that a change is one undo step.
// If `onCommit` throws, the user sees the message and the field shows its value again.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { GroutError } from "../../shared/error.ts";
import { attempt } from "./toast.tsx";

export interface FieldProps<Value> {
  label: string;
  /** Shows the control alone. The label is still its accessible name. */
  bare?: boolean;
  value: Value;
  disabled?: boolean;
  onCommit(value: Value): unknown;
}

/** Commits a choice, then draws the control again, so that one that was refused does not stay. */
function useCommit<Value>(onCommit: (value: Value) => unknown): (value: Value) => void {
  const [, refresh] = useState({});
  return (value) => attempt(() => onCommit(value)).then(() => refresh({}));
}

/** A label beside its control. */
export function Field(
  { label, bare, children }: { label: string; bare?: boolean; children: ComponentChildren },
): JSX.Element {
  return bare ? <>{children}</> : (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** A label beside several bare fields. */
export function FieldRow(
  { label, children }: { label: string; children: ComponentChildren },
): JSX.Element {
  return (
    <div class="field" role="group" aria-label={label}>
      <span>{label}</span>
      <div class="row">{children}</div>
    </div>
  );
}

export interface TextFieldProps extends FieldProps<string> {
  placeholder?: string;
  /** Shown inside the box, before the text: `W`, `X`. */
  prefix?: string;
  class?: string;
  /** The id of a `datalist`. */
  list?: string;
  /** Gives the text that the up (1) or down (-1) arrow leads to; Shift makes it 10. */
  stepped?(text: string, steps: number): string;
}

/** Commits on Enter or on leaving. What is being typed stays when `value` changes under it. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, value, prefix, stepped } = props;
  const [, refresh] = useState({});
  // The draft keeps the handler that it began with: by the time the field loses focus, the panel
  // may show another layer or object.
  const draft = useRef<{ text: string; onCommit(text: string): unknown } | null>(null);

  function type(text: string): void {
    draft.current = { text, onCommit: draft.current?.onCommit ?? props.onCommit };
    refresh({});
  }

  function commit(): void {
    const typed = draft.current;
    draft.current = null;
    refresh({});
    if (typed) attempt(() => typed.onCommit(typed.text));
  }
  useEffect(() => commit, []);

  function onKeyDown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Enter" && !event.isComposing) {
      commit();
      // In a panel, that gives the keys back to the editor's shortcuts.
      if (!event.currentTarget.form) event.currentTarget.blur();
    } else if (event.key === "Escape" && draft.current) {
      event.preventDefault();
      event.stopPropagation();
      draft.current = null;
      refresh({});
    } else if (steps && stepped) {
      event.preventDefault();
      type(stepped(draft.current?.text ?? value, event.shiftKey ? steps * 10 : steps));
      commit();
    }
  }

  const input = (
    <input
      type="text"
      class={props.class}
      aria-label={label}
      value={draft.current?.text ?? value}
      placeholder={props.placeholder}
      disabled={props.disabled}
      list={props.list}
      autocomplete="off"
      spellcheck={false}
      onInput={(event) => type(event.currentTarget.value)}
      onFocus={(event) => stepped && event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
  return (
    <Field {...props}>
      {prefix ? <span class="prefixed" data-prefix={prefix}>{input}</span> : input}
    </Field>
  );
}

export interface NumberFieldProps extends FieldProps<number> {
  /** A value out of range is brought into it. */
  min?: number;
  max?: number;
  /** What the arrow keys add. */
  step?: number;
  /** Rounds to a whole number. */
  whole?: boolean;
  prefix?: string;
}

export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, min = -Infinity, max = Infinity, step = 1, whole } = props;
  const written = (value: number) => String(Number(value.toFixed(6)));
  return (
    <TextField
      {...props}
      class="number"
      value={written(props.value)}
      stepped={(text, steps) => written((Number(text) || 0) + steps * step)}
      onCommit={(text) => {
        const value = Number(text);
        if (text.trim() === "") return;
        if (!Number.isFinite(value)) throw new GroutError(`${label} is a number, not "${text}".`);
        return props.onCommit(Math.max(min, Math.min(max, whole ? Math.round(value) : value)));
      }}
    />
  );
}

export function Checkbox(
  { label, bare, value, disabled, onCommit }: FieldProps<boolean>,
): JSX.Element {
  const commit = useCommit(onCommit);
  const input = (
    <input
      type="checkbox"
      aria-label={label}
      checked={value}
      disabled={disabled}
      onChange={({ currentTarget }) => commit(currentTarget.checked)}
    />
  );
  return bare ? input : <label class="checkbox">{input}{label}</label>;
}

export interface Choice<Value> {
  value: Value;
  label: string;
}

export function Select<const Value>(
  props: FieldProps<Value> & { options: readonly Choice<Value>[] },
): JSX.Element {
  const { label, value, options, disabled } = props, commit = useCommit(props.onCommit);
  return (
    <Field {...props}>
      <select
        aria-label={label}
        disabled={disabled}
        value={options.findIndex((option) => option.value === value)}
        onChange={({ currentTarget }) => commit(options[currentTarget.selectedIndex].value)}
      >
        {options.map((option, at) => <option key={at} value={at}>{option.label}</option>)}
      </select>
    </Field>
  );
}

/** A few choices, side by side. */
export function Segmented<const Value>(
  { label, bare, value, options, disabled, onCommit }: FieldProps<Value> & {
    options: readonly Choice<Value>[];
  },
): JSX.Element {
  const buttons = (
    <div class="segmented" role="group" aria-label={bare ? label : undefined}>
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          disabled={disabled}
          onClick={() => attempt(() => onCommit(option.value))}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
  return bare ? buttons : <FieldRow label={label}>{buttons}</FieldRow>;
}

/** `#rrggbb`. The alpha of a `#rrggbbaa` value is kept. */
export function ColourField(props: FieldProps<string>): JSX.Element {
  const { label, value, disabled, onCommit } = props;
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <Field {...props}>
      <input
        type="color"
        aria-label={label}
        value={draft ?? value.slice(0, 7)}
        disabled={disabled}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onChange={({ currentTarget }) => {
          attempt(() => onCommit(currentTarget.value + value.slice(7)));
          setDraft(null);
        }}
      />
    </Field>
  );
}

export interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step?: number;
  /** With this, `onCommit` runs all through a drag, inside one step: pass `map.beginStep`. */
  beginStep?(): { commit(): void };
}

export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, step, disabled, onCommit, beginStep } = props;
  const [draft, setDraft] = useState<number | null>(null);
  const drag = useRef<{ commit(): void } | null>(null);

  function finish(): void {
    drag.current?.commit();
    drag.current = null;
    setDraft(null);
  }
  useEffect(() => finish, []);

  return (
    <Field {...props}>
      <input
        type="range"
        aria-label={label}
        {...{ min, max, step, disabled }}
        value={draft ?? value}
        onInput={({ currentTarget: { valueAsNumber } }) => {
          setDraft(valueAsNumber);
          if (!beginStep) return;
          attempt(() => {
            drag.current ??= beginStep();
            return onCommit(valueAsNumber);
          });
        }}
        onChange={({ currentTarget }) => {
          attempt(() => onCommit(currentTarget.valueAsNumber));
          finish();
        }}
        // A drag that ends where it began fires no `change`.
        onPointerUp={() => setTimeout(finish)}
      />
    </Field>
  );
}
