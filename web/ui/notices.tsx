import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from './icon.js';
import { messageOf } from './text.js';

interface Notice {
  text: string;
  action?: { label: string; run: () => void } | undefined;
}

const news = signal<Notice>();
const complaint = signal<Notice>();
const newsMs = 8000;

/** Says what has just happened, for a few seconds. */
export function notify(text: string, action?: Notice['action']): void {
  news.value = { text, action };
}

/** Says what went wrong, until it is dismissed. */
export function complain(error: unknown): void {
  complaint.value = { text: messageOf(error) };
}

export function withdrawComplaint(): void {
  complaint.value = undefined;
}

export function clearNotices(): void {
  news.value = complaint.value = undefined;
}

function Toast({ slot, lifeMs }: { slot: typeof news; lifeMs?: number }) {
  const notice = slot.value;
  const [held, setHeld] = useState(false);
  const dismiss = () => {
    slot.value = undefined;
    setHeld(false);
  };
  useEffect(() => {
    if (!lifeMs || held) return;
    const timer = setTimeout(dismiss, lifeMs);
    return () => clearTimeout(timer);
  }, [notice, held]);

  if (!notice) return null;
  return (
    <div
      class="toast"
      onMouseEnter={() => setHeld(true)}
      onMouseLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
      onFocusOut={() => setHeld(false)}
    >
      <p>{notice.text}</p>
      {notice.action && (
        <button class="button primary" onClick={notice.action.run}>
          {notice.action.label}
        </button>
      )}
      <button class="button quiet square" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

export function Notices() {
  return (
    <aside class="notices" aria-label="Messages">
      <div role="alert">
        <Toast slot={complaint} />
      </div>
      <div role="status">
        <Toast slot={news} lifeMs={newsMs} />
      </div>
    </aside>
  );
}
