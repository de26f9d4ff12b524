import { heldByOlderTab } from './database.js';
import { Callout } from '../ui/callout.js';

/** Stands in for a page's panels until the saved work has been read. */
export function Opening() {
  return heldByOlderTab.value ? (
    <Callout tone="warning">
      Another tab has an earlier version of this site open. Close that tab, and your work opens here.
    </Callout>
  ) : (
    <p class="placeholder">Opening your work…</p>
  );
}
