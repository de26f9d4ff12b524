// A results page is prose around marked sections, each of which a benchmark rewrites.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from './paths.ts';

export interface Section {
  /** Gives Markdown. */
  measure: () => Promise<string>;
  /** Runs only when named, or with `all`. */
  costly?: boolean;
}

export function table(header: string[], rows: (string | number)[][]): string {
  const rule = header.map((_, column) => (column ? '--:' : '---'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const count = (value: number) => Math.round(value).toLocaleString('en');
export const percent = (fraction: number) => (100 * fraction).toFixed(1);
export const times = (ratio: number) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
export const duration = (ms: number) =>
  ms < 1000 ? `${threeDigits.format(ms)} ms` : `${threeDigits.format(ms / 1000)} s`;
export const size = (bytes: number) =>
  bytes < 1e6 ? `${threeDigits.format(bytes / 1e3)} KB` : `${threeDigits.format(bytes / 1e6)} MB`;

function rewrite(page: string, name: string, markdown: string): void {
  const path = join(root, page);
  const text = readFileSync(path, 'utf8');
  const [open, close] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  if (!text.includes(open) || !text.includes(close)) throw new Error(`${page} lacks ${open} or ${close}.`);
  writeFileSync(
    path,
    `${text.slice(0, text.indexOf(open))}${open}\n\n${markdown}\n\n${text.slice(text.indexOf(close))}`,
  );
}

const commandLine = () => parseArgs({ allowPositionals: true, options: { dry: { type: 'boolean' } } });

export const isDryRun = () => commandLine().values.dry ?? false;

/** Runs the sections that the command line names, prints each, and puts it in the page unless `--dry` is given. */
export async function runSections(page: string, sections: Record<string, Section>): Promise<void> {
  const { positionals } = commandLine();
  const known = Object.keys(sections);
  const usual = known.filter((name) => !sections[name]?.costly);
  const names = positionals.includes('all') ? known : positionals.length ? positionals : usual;
  const chosen = names.map((name) => {
    const section = sections[name];
    if (!section) throw new Error(`There is no section "${name}". Choose from: ${known.join(', ')}, all.`);
    return { name, section };
  });
  for (const { name, section } of chosen) {
    const start = performance.now();
    const markdown = await section.measure();
    console.log(`\n## ${name} (took ${duration(performance.now() - start)})\n\n${markdown}`);
    if (!isDryRun()) rewrite(page, name, markdown);
  }
}
