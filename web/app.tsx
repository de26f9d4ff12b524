import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import logo from './icon.svg';
import { pages, type Page } from './pages.js';
import { TroubleCallout } from './ui/callout.js';
import { Icon } from './ui/icon.js';

const shown = signal<{ page: Page; Content: ComponentType; navigated: boolean }>();

function addressed(): Page {
  const path = /\w+/.exec(location.hash)?.[0].toLowerCase();
  return pages.find((page) => page.path === path) ?? pages[0];
}

function LoadFailure() {
  // A browser remembers that a module failed to load, until the page is reloaded.
  const text = 'This page could not be downloaded. Check your connection, and try again.';
  return <TroubleCallout trouble={{ text, retry: () => location.reload() }} />;
}

async function route(navigated: boolean): Promise<void> {
  const page = addressed();
  const { default: Content } = await page.load().catch(() => ({ default: LoadFailure }));
  if (page !== addressed()) return;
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
      <footer class="hint">
        <a href="NOTICES.txt" target="_blank">
          Licences and notices
        </a>
      </footer>
    </>
  );
}
