import { FileButton } from '../parts/files';
import { amount, counted } from '../parts/format';
import { Chapter } from '../parts/layout';
import { Busy, Failure } from '../parts/notice';
import type { Comparison, Metric } from '../worker/protocol';
import { Report } from './report';
import { dictionary, saveDictionary, scoreTables, scoring } from './scoring';

const METRICS: Record<Metric, string> = {
  top1: 'Top-1',
  top3: 'Top-3',
  top5: 'Top-5',
  precision: 'Precision',
  recall: 'Recall',
  f1: 'F1',
  auc: 'ROC AUC',
};

/** For a model that was fitted elsewhere. It needs no recordings. */
export function OwnScores() {
  const outcome = scoring.value;
  return (
    <Chapter
      id="scores"
      title="Score your own model"
      intro={
        <>
          Drop a CSV of your model’s scores to get the same figures as a study. Each row names a
          piece of test movement (<code>probe</code>), whose it really is (<code>truth</code>), whom
          it was compared with (<code>candidate</code>) and the <code>score</code>. Drop two tables
          of the same probes to compare them.
        </>
      }
    >
      <div class="row">
        <FileButton onFiles={scoreTables}>Choose tables of scores</FileButton>
        <button type="button" class="button" onClick={saveDictionary}>
          Download the list of features
        </button>
        {scoring.busy && <Busy>Scoring…</Busy>}
      </div>
      <Failure job={scoring} title="That could not be scored." />
      <Failure job={dictionary} title="The list could not be made." />
      {outcome && 'report' in outcome && (
        <Report study={outcome} title="The figures of the table" />
      )}
      {outcome && 'names' in outcome && <Differences {...outcome} />}
    </Chapter>
  );
}

/** As in the report. */
const FEWEST_TRUSTED = 10;

function Differences(comparison: Comparison & { names: string[] }) {
  const { a, b, differences, intervals, names, probes, users } = comparison;
  const figure = (value: number | null) => (value === null ? '–' : amount(value, 3));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section class="scrolls" tabIndex={0} aria-label="The comparison">
      <p class="small">
        The difference is the second table’s figure less the first’s, over{' '}
        {counted(probes, 'probe')} of {counted(users, 'person', 'people')}. An interval that holds
        zero shows no difference.
        {users < FEWEST_TRUSTED &&
          ' With so few people the intervals are unreliable, and often too narrow.'}
      </p>
      <table>
        <thead>
          <tr>
            {['Metric', ...names, 'Difference', '95% interval'].map((heading, column) => (
              <th key={column}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(Object.keys(METRICS) as Metric[]).map((metric) => (
            <tr key={metric}>
              <td>{METRICS[metric]}</td>
              <td class="number">{figure(a[metric])}</td>
              <td class="number">{figure(b[metric])}</td>
              <td class="number">{figure(differences[metric])}</td>
              <td class="number">{intervals[metric].map(figure).join(' to ')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
