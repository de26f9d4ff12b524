import type { ComponentChildren } from 'preact';
import { Callout } from '../ui/callout.js';
import type { Outdated } from './taught.js';

/** The children are the way to train it again. */
export function OutdatedNote({ outdated, children }: { outdated: Outdated | undefined; children: ComponentChildren }) {
  if (!outdated) return null;
  return (
    <Callout tone="warning">
      <p>
        <strong>This model is out of date.</strong> {outdated.reason}
      </p>
      {children}
    </Callout>
  );
}
