import type { ComponentChildren } from 'preact';
import { Icon } from './icon.js';

/** A message that stays in the page for as long as its cause does. */
export function Callout({ tone, children }: { tone: 'note' | 'error'; children: ComponentChildren }) {
  return (
    <div class={`callout ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      <Icon name={tone === 'error' ? 'alert' : 'info'} />
      <div>{children}</div>
    </div>
  );
}
