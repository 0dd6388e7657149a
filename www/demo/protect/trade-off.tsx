import { useEffect, useRef } from 'preact/hooks';
import { downloaded } from '../parts/downloaded';
import { amount } from '../parts/format';
import { useJob } from '../parts/job';
import { Chapter } from '../parts/layout';
import { Failure } from '../parts/notice';
import { DEFENCES, type Defence } from './defences';

export function TradeOff() {
  const { probes, correct } = DEFENCES[0]?.fromClicks ?? {};
  return (
    <Chapter
      title="What protection costs"
      intro={`This was measured on ${probes} volunteers of the SapiMouse study. A model learned from three minutes of each, then had to name them from another minute. Guessing would get one right. Where and roughly when they clicked, which no usable defence can hide, is enough to name ${correct}.`}
    >
      <div class="columns trade-off">
        <Chart />
        <table>
          <caption class="small">
            The last two columns say how late, and how far from your real pointer, a site sees it on
            average. Clicks still land where you aimed.
          </caption>
          <thead>
            <tr>
              <th>Defence</th>
              <th>Named by an unprepared site</th>
              <th>Named by a prepared site</th>
              <th>Delay, ms</th>
              <th>Pointer off by, pixels</th>
            </tr>
          </thead>
          <tbody>
            {DEFENCES.map(({ title, unprepared, prepared, delay, error }) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                <Named {...unprepared} look="computer" />
                <Named {...prepared} look="" />
                <td class="number">{amount(delay)}</td>
                <td class="number">{amount(error)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Chapter>
  );
}

/** Sessions that a model declined to rank are no win for the defence. */
function Named({ correct, probes, ranked, look }: Defence['prepared'] & { look: string }) {
  return (
    <td class={`number ${look}`}>
      <strong>{correct}</strong>
      {ranked < probes && <small> ({probes - ranked} gave it too little to go on)</small>}
    </td>
  );
}

function Chart() {
  const holder = useRef<HTMLDivElement>(null);
  const library = useJob(() => downloaded(import('./chart')), []);
  const draw = library.value?.drawTradeOff;
  useEffect(() => {
    const element = holder.current;
    if (!element || !draw) return;
    const observer = new ResizeObserver(() =>
      element.replaceChildren(draw(DEFENCES, element.clientWidth)),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, [draw]);
  return (
    <figure class="stack">
      <div
        ref={holder}
        class="chart"
        role="img"
        aria-label="People named against cost. The table has the same figures."
      />
      <Failure job={library} title="The chart did not load." />
      <figcaption class="row small">
        <span>● a prepared site, which has practised against the defence</span>
        <span class="computer">○ an unprepared site</span>
      </figcaption>
    </figure>
  );
}
