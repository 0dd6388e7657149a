import { useState } from 'preact/hooks';
import { ARTICLES, type Article } from './articles';
import { Site } from './site';

/** A magazine, with one article after another. `onRead` hears of each one that is finished. */
export function ReadingSite({ onRead }: { onRead?: () => void }) {
  const [read, setRead] = useState(0);
  const next = () => {
    setRead(read + 1);
    onRead?.();
  };
  return (
    <Site key={read} name="The Shoreline Reader" look="magazine">
      <Story {...(ARTICLES[read % ARTICLES.length] ?? ARTICLES[0])} onNext={next} />
    </Site>
  );
}

function Story({ title, sections, question, answers, onNext }: Article & { onNext: () => void }) {
  const [answer, setAnswer] = useState<string>();
  const [right] = answers;
  return (
    <article class="row">
      <div class="stack">
        <h3>{title}</h3>
        <p class="hint">Open each part to read it, then answer the question.</p>
        {sections.map(([heading, text]) => (
          <details key={heading}>
            <summary>{heading}</summary>
            <p>{text}</p>
          </details>
        ))}
      </div>
      <div class="stack quiz">
        <h4>{question}</h4>
        {answers.toSorted().map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === answer}
            onClick={() => setAnswer(each)}
          >
            {each}
          </button>
        ))}
        <p role="status">
          {answer && (answer === right ? 'That is right.' : `Not quite: ${right.toLowerCase()}.`)}
        </p>
        <button type="button" class="onward" disabled={!answer} onClick={onNext}>
          Continue
        </button>
      </div>
    </article>
  );
}
