import { useEffect } from 'preact/hooks';
import icon from '../icon.svg';
import { LabView } from '../lab/view';
import { adoptModel, intake } from '../live/model';
import { Round } from '../live/play';
import { guessesOnly, ownModel, recogniser } from '../live/recogniser';
import { playing } from '../live/round';
import { LiveView } from '../live/view';
import { Button } from '../parts/controls';
import { counted } from '../parts/format';
import { Failure } from '../parts/notice';
import { ProtectView } from '../protect/view';
import { ReplayView } from '../replay/view';
import { Footer } from './footer';
import { VIEWS, view } from './route';

const PAGES = { live: LiveView, replay: ReplayView, protect: ProtectView, lab: LabView };

export function App() {
  const current = view.value;
  const Page = PAGES[current];
  useEffect(() => {
    document.title = current === 'live' ? 'Cursorprint' : `${VIEWS[current]} · Cursorprint`;
  }, [current]);
  return (
    <>
      <header class="masthead row apart">
        <a class="wordmark" href="#live">
          <img src={icon} alt="" width="28" height="28" />
          Cursorprint
        </a>
        <nav class="row" aria-label="Main">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <OwnModelNote />
        <Failure job={intake} title="That could not be used." />
        <Page />
      </main>
      <Footer />
      {playing.value && recogniser.value && (
        <Round cursorprint={recogniser.value} purpose={playing.value} />
      )}
    </>
  );
}

function OwnModelNote() {
  if (!ownModel.value) return null;
  const people = recogniser.value?.model.people.length;
  return (
    <p class="row small wide">
      <span class="tag">Your model</span>
      The page is using your own model
      {people ? `, which knows ${counted(people, 'person', 'people')}.` : '.'}
      {guessesOnly.value && ' It always has to pick one of them, so each match is only a guess.'}
      <Button look="link" onClick={() => adoptModel()}>
        Go back to the built-in model
      </Button>
    </p>
  );
}
