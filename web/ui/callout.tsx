import type { ComponentChildren } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.js';

interface CalloutProps {
  tone: 'note' | 'warning' | 'error';
  /** Scrolls the message into view when it appears, and whenever this value changes. */
  reveal?: unknown;
  children: ComponentChildren;
}

/** A message that stays in the page, beside its cause, for as long as that does. It never covers anything. */
export function Callout({ tone, reveal, children }: CalloutProps) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (reveal) box.current?.scrollIntoView({ block: 'nearest' });
  }, [reveal]);
  return (
    <div ref={box} class={`callout ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={tone === 'note' ? 'info' : 'alert'} />
      <div>{children}</div>
    </div>
  );
}

export interface Trouble {
  text: string;
  retry?: (() => unknown) | undefined;
}

/** Says why something that the user asked for did not happen. */
export function TroubleCallout({ trouble, onDismiss }: { trouble: Trouble | undefined; onDismiss?: () => void }) {
  if (!trouble) return null;
  return (
    <Callout tone="error" reveal={onDismiss && trouble}>
      <p>{trouble.text}</p>
      <div class="toolbar">
        {trouble.retry && (
          <button class="button small" onClick={trouble.retry}>
            Try again
          </button>
        )}
        {onDismiss && (
          <button class="button small" onClick={onDismiss}>
            Dismiss
          </button>
        )}
      </div>
    </Callout>
  );
}
