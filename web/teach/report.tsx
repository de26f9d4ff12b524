import { useState } from 'preact/hooks';
import { classesByLabel, type TaughtModel } from '../models/taught.js';
import { Callout } from '../ui/callout.js';
import { Meter } from '../ui/meter.js';
import { count, decimal, percent, quotedList } from '../ui/text.js';
import { Mistakes } from './mistakes.js';

type Report = TaughtModel['report'];

const largestMatrix = 30;
const enoughTested = 5;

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

/** In the page's own words. The package's warnings on the same subject speak of validation and bursts. */
function notesOn({ classes, validated, warnings }: Report, grouped: boolean): string[] {
  const named = (is: (tested: number) => boolean) =>
    quotedList(classes.filter((each) => is(each.validated)).map(({ label }) => label));
  const untested = classes.length > 0 ? named((tested) => tested === 0) : validated === 0 && 'The model';
  const rough = named((tested) => tested > 0 && tested < enoughTested);
  const second = `a second recording that looks different${grouped ? ', of another person or place' : ''}`;
  return [
    untested && `${untested} could not be tested. That takes ${second}.`,
    rough && `Fewer than ${enoughTested} pictures of ${rough} were tested, so the score is rough. Add more.`,
    ...warnings.filter((warning) => !/validat/.test(warning)),
  ].filter((note): note is string => Boolean(note));
}

export function ReportPanel({ model: { report: trained, grouped = false } }: { model: TaughtModel }) {
  const classes = trained.classes.map((each) => ({
    ...each,
    label: classesByLabel.value.get(each.label)?.name ?? each.label,
  }));
  const report = { ...trained, classes };
  const { accuracy, meanAbsoluteError, validated } = report;
  const notes = notesOn(report, grouped);
  const leftOut = grouped ? 'its person, place or recording' : 'its whole recording';
  const tested = `on ${count(validated, 'picture')}, each tested with ${leftOut} left out`;
  return (
    <section class="panel" aria-labelledby="report-heading">
      <h3 id="report-heading">How well it does</h3>
      {meanAbsoluteError !== null && (
        <p class="score">
          <strong>±{decimal(meanAbsoluteError)}</strong>
          <span class="hint">is the average miss {tested}</span>
        </p>
      )}
      {accuracy !== null && (
        <>
          <p class="score">
            <strong>{percent(Math.floor(accuracy * 100 + 1e-6) / 100)}</strong>
            <span class="hint">right {tested}</span>
          </p>
          <ul class="meters" aria-label="Accuracy by class">
            {classes.map(({ label, accuracy }, index) => (
              <Meter key={index} label={label} value={accuracy} classIndex={index} />
            ))}
          </ul>
        </>
      )}
      {validated > 0 && !grouped && (
        <p class="hint">If these come from one sitting, that says nothing of another person, room or day.</p>
      )}
      {notes.length > 0 && (
        <Callout tone="note">
          {notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </Callout>
      )}
      {classes.length > 0 && <ConfusionTable report={report} />}
      <Mistakes mistakes={report.mistakes} />
    </section>
  );
}
