import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Something that midfea bundles, and the terms that it comes under. */
export interface Notice {
  /** With its version. */
  name: string;
  /** The short name of its terms, such as "MIT". */
  licence: string;
  /** Where its source code is. */
  source?: string;
  /** The files that hold its terms in full. */
  files: string[];
}

export function filesUnder(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile()).sort();
}

const readTerms = (path: string) =>
  readFileSync(path, 'utf8')
    .replace(/\r\n?|\f/g, '\n')
    .trimEnd();
const indent = (text: string) => text.replace(/^(?=.)/gm, '    ');

/** A Markdown section for each notice, which reads well as plain text too. */
export function formatSections(notices: Notice[]): string {
  const sections = notices.map(({ name, licence, source, files }) => {
    if (files.length === 0) throw new Error(`${name} is bundled, but the text of its licence was not found.`);
    const texts = [...new Set(files.map(readTerms))].map(indent);
    return [`## ${name}`, `Licence: ${licence}.${source ? ` Source: ${source}` : ''}`, ...texts].join('\n\n');
  });
  return sections.map((section) => `\n${section}\n`).join('');
}

export function formatNotices(notices: Notice[]): string {
  const own = { name: 'midfea', licence: 'MIT', files: [join(import.meta.dirname, '../../LICENSE')] };
  return `# Notices\n\nThe terms of midfea, and of the work of others that comes with it.\n${formatSections([own, ...notices])}`;
}
