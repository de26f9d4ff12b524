import type { Report } from 'midfea/train';
import { useState } from 'preact/hooks';
import { Callout } from '../ui/callout.js';
import { Meter } from '../ui/meter.js';
import { count, percent } from '../ui/text.js';
import { Mistakes } from './mistakes.js';

const mostWarnings = 3;
const largestMatrix = 30;

function ConfusionTable({ report: { classes, confusion, validated } }: { report: Report }) {
  const [open, setOpen] = useState(false);
  if (validated === 0 || classes.length > largestMatrix) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>What was taken for what</summary>
      <p class="hint">Rows are the true class, and columns the model’s answer.</p>
      {open && (
        <div class="scroller" tabIndex={0} role="region" aria-label="Confusion matrix">
          <table class="confusion">
            <thead>
              <tr>
                <td />
                {classes.map(({ label }) => (
                  <th key={label} scope="col" title={label}>
                    {label}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {classes.map(({ label, validated }, truth) => (
                <tr key={label}>
                  <th scope="row" title={label}>
                    {label}
                  </th>
                  {confusion[truth]?.map((amount, answer) => (
                    <td
                      key={answer}
                      class={answer === truth ? 'figure right' : 'figure wrong'}
                      style={{ '--share': String(amount && 0.2 + (0.8 * amount) / validated) }}
                    >
                      {amount}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </details>
  );
}

export function ReportPanel({ report }: { report: Report }) {
  const { accuracy, validated, warnings } = report;
  return (
    <section class="panel" aria-labelledby="report-heading">
      <h3 id="report-heading">How well it does</h3>
      {accuracy !== null && (
        <>
          <p class="score">
            <strong>{percent(Math.floor(accuracy * 100 + 1e-6) / 100)}</strong>
            <span class="hint">
              right on {count(validated, 'picture')}, each tested with its whole recording left out
            </span>
          </p>
          <ul class="meters" aria-label="Accuracy by class">
            {report.classes.map(({ label, accuracy }, index) => (
              <Meter key={label} label={label} value={accuracy} classIndex={index} />
            ))}
          </ul>
        </>
      )}
      {warnings.length > 0 && (
        <Callout tone="note">
          {warnings.slice(0, mostWarnings).map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
          {warnings.length > mostWarnings && (
            <details>
              <summary>{count(warnings.length - mostWarnings, 'more note')}</summary>
              {warnings.slice(mostWarnings).map((warning) => (
                <p key={warning}>{warning}</p>
              ))}
            </details>
          )}
        </Callout>
      )}
      <ConfusionTable report={report} />
      <Mistakes mistakes={report.mistakes} />
    </section>
  );
}
