import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { picked, type NamedFile } from './files.js';
import { Icon, type IconName } from './icon.js';

export function IconButton(props: { icon: IconName; label: string; onClick: () => void; disabled?: boolean }) {
  const { icon, label, ...button } = props;
  return (
    <button class="button quiet square" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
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
