import { download } from '../parts/download';
import type { Study } from '../worker/protocol';
import { downloaded } from './state';

const FILES = [
  ['report', 'report', 'report.html', 'text/html'],
  ['summary', 'figures', 'figures.json', 'application/json'],
  ['scores', 'scores', 'scores.csv', 'text/csv'],
  ['splits', 'training and test split', 'splits.csv', 'text/csv'],
] as const;

/** A study's files, and its report in a frame that runs no script and is as tall as its contents. */
export function Report({ study, title }: { study: Study; title: string }) {
  const fit = (frame: HTMLIFrameElement) => {
    const root = frame.contentDocument?.documentElement;
    if (!root) return;
    new ResizeObserver(() => {
      frame.style.height = `${root.offsetHeight + 1}px`;
    }).observe(root);
  };
  return (
    <>
      <div class="row">
        {FILES.map(([part, label, name, type]) => {
          const text = study[part];
          return (
            text && (
              <button
                key={part}
                type="button"
                class="button"
                onClick={() => {
                  download(name, text, type);
                  if (part === 'report') downloaded.add(study);
                }}
              >
                Download the {label}
              </button>
            )
          );
        })}
      </div>
      <iframe
        class="report"
        title={title}
        sandbox="allow-same-origin"
        srcdoc={study.report}
        onLoad={(event) => fit(event.currentTarget)}
      />
    </>
  );
}
