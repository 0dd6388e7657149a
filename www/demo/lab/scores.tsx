import { download } from '../parts/download';
import { FileButton } from '../parts/files';
import { amount, counted } from '../parts/format';
import { Chapter } from '../parts/layout';
import { Busy, Failure } from '../parts/notice';
import type { Comparison, Metric, NamedFile } from '../worker/protocol';
import { Report } from './report';
import { dictionary, scoring, tablesWorker } from './state';

const METRICS: Record<Metric, string> = {
  top1: 'Top-1',
  top3: 'Top-3',
  top5: 'Top-5',
  precision: 'Precision',
  recall: 'Recall',
  f1: 'F1',
  auc: 'ROC AUC',
};

function score(given: Promise<NamedFile[]>): Promise<void> {
  return scoring.run(async () => {
    const [a, b, third] = (await given).sort((a, b) => (a.path < b.path ? -1 : 1));
    if (!a || third) throw new Error('Choose one table to score, or two to compare.');
    if (!b) return tablesWorker.use((api) => api.score(a));
    return { ...(await tablesWorker.use((api) => api.compare(a, b))), names: [a.path, b.path] };
  });
}

function saveDictionary(): Promise<void> {
  return dictionary.run(async () =>
    download('features.csv', await tablesWorker.use((api) => api.dictionary()), 'text/csv'),
  );
}

/** For a model that was fitted elsewhere. It needs no recordings. */
export function OwnScores() {
  const outcome = scoring.value;
  return (
    <Chapter
      title="Score your own model"
      intro={
        <>
          A CSV with the columns <code>probe</code>, <code>truth</code>, <code>candidate</code> and{' '}
          <code>score</code> gets the same figures and intervals as a study. Two tables of the same
          probes are compared.
        </>
      }
    >
      <div class="row">
        <FileButton onFiles={score}>Choose tables of scores</FileButton>
        <button type="button" class="button" onClick={saveDictionary}>
          Download the feature dictionary
        </button>
        {scoring.busy && <Busy>Scoring…</Busy>}
      </div>
      <Failure job={scoring} title="That could not be scored." />
      <Failure job={dictionary} title="The dictionary could not be made." />
      {outcome && 'report' in outcome && (
        <Report study={outcome} title="The figures of the table" />
      )}
      {outcome && 'names' in outcome && <Differences {...outcome} />}
    </Chapter>
  );
}

function Differences(comparison: Comparison & { names: string[] }) {
  const { a, b, differences, intervals, names, probes, users } = comparison;
  const figure = (value: number | null) => (value === null ? '–' : amount(value, 3));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section class="scrolls" tabIndex={0} aria-label="The comparison">
      <p class="small">
        The second less the first, over {counted(probes, 'probe')} of{' '}
        {counted(users, 'person', 'people')}. An interval that holds zero shows no difference.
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
