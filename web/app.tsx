import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import logo from './icon.svg';
import { pages, type Page } from './pages.js';
import { Callout } from './ui/callout.js';
import { Icon } from './ui/icon.js';
import { clearNotices, Notices } from './ui/notices.js';

const shown = signal<{ page: Page; Content: ComponentType; navigated: boolean }>();
const addressed = () => pages.find((page) => `#/${page.path}` === location.hash) ?? pages[0];

function LoadFailure() {
  return <Callout tone="error">This page could not be fetched. Check your connection, then reload.</Callout>;
}

async function route(navigated: boolean): Promise<void> {
  const page = addressed();
  const { default: Content } = await page.load().catch(() => ({ default: LoadFailure }));
  if (page !== addressed()) return;
  clearNotices();
  document.title = `${page.title} · midfea`;
  shown.value = { page, Content, navigated };
}

addEventListener('hashchange', () => void route(true));
void route(false);

export function App() {
  const main = useRef<HTMLElement>(null);
  const current = shown.value;
  useEffect(() => {
    if (!current?.navigated) return;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [current]);

  return (
    <>
      <header class="masthead">
        <button class="button skip" onClick={() => main.current?.focus()}>
          Skip to content
        </button>
        <a class="brand" href="#/">
          <img src={logo} alt="" width={28} height={28} />
          midfea
        </a>
        <nav aria-label="Pages">
          {pages.map((page) => (
            <a key={page.path} href={`#/${page.path}`} aria-current={page === current?.page ? 'page' : undefined}>
              <Icon name={page.icon} />
              {page.title}
            </a>
          ))}
        </nav>
        <p class="promise">
          <Icon name="lock" />
          Pictures stay on this device
        </p>
      </header>
      <main ref={main} tabIndex={-1} aria-label={current?.page.title}>
        {current && <current.Content />}
      </main>
      <Notices />
    </>
  );
}
