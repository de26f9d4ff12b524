import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { picked, type NamedFile } from './files.js';
import { Icon, type IconName } from './icon.js';

interface IconButtonProps {
  icon: IconName;
  label: string;
  /** Shown beside the icon where there is room. */
  text?: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, text, ...button }: IconButtonProps) {
  return (
    <button class="button quiet square" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
      {text && <span class="if-wide">{text}</span>}
    </button>
  );
}

export function Switch(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface FileButtonProps {
  icon: IconName;
  /** The visible text. Without it the button shows only its icon, and needs a `label`. */
  children?: ComponentChildren;
  label?: string;
  accept?: string;
  pick?: 'file' | 'files' | 'folder';
  onFiles: (files: NamedFile[]) => void;
}

export function FileButton({ icon, children, label, accept, pick = 'file', onFiles }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const open = () => {
    if (!input.current) return;
    input.current.webkitdirectory = pick === 'folder';
    input.current.click();
  };
  return (
    <>
      <button class={children ? 'button' : 'button quiet square'} aria-label={label} title={label} onClick={open}>
        <Icon name={icon} />
        {children}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        multiple={pick === 'files'}
        onChange={({ currentTarget }) => {
          const files = picked(currentTarget);
          // Lets the same file be chosen again.
          currentTarget.value = '';
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onInput: (value: number) => void;
  /** The user has let go, so any further input is a new change. */
  onDone?: () => void;
}

export function Slider(props: NumberProps & { min: number; max: number; step: number; valueText?: string }) {
  const { label, valueText, onInput, onDone, ...range } = props;
  return (
    <input
      type="range"
      aria-label={label}
      aria-valuetext={valueText}
      {...range}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      onPointerUp={onDone}
      onKeyUp={onDone}
      onBlur={onDone}
    />
  );
}

/** The largest size of number that a model takes. */
const largestNumber = 1e100;

export function NumberField({ label, value, onInput, onDone }: NumberProps) {
  // What is typed stays as it is, such as "1." or "-", for as long as it stands for the value.
  const [draft, setDraft] = useState<{ text: string; value: number }>();
  return (
    <input
      type="number"
      class="field figure"
      step="any"
      aria-label={label}
      value={draft?.value === value ? draft.text : value}
      onInput={({ currentTarget: { value: text, valueAsNumber } }) => {
        const isUsable = Math.abs(valueAsNumber) <= largestNumber;
        setDraft({ text, value: isUsable ? valueAsNumber : value });
        if (isUsable) onInput(valueAsNumber);
      }}
      onBlur={() => {
        setDraft(undefined);
        onDone?.();
      }}
    />
  );
}
