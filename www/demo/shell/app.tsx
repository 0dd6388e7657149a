import { useEffect } from 'preact/hooks';
import icon from '../icon.svg';
import { LabView } from '../lab/view';
import { labModel, loadRecogniser, recogniser } from '../live/recogniser';
import { LiveView } from '../live/view';
import { counted } from '../parts/format';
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
      <header class="masthead">
        <a class="wordmark" href="#live">
          <img src={icon} alt="" width="28" height="28" />
          Cursorprint
        </a>
        <nav aria-label="Main">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <OwnModelNote />
        <Page />
      </main>
      <Footer />
    </>
  );
}

function OwnModelNote() {
  if (!labModel.value) return null;
  const people = recogniser.value?.model.people.length;
  return (
    <p class="row small wide">
      <span class="tag">Your model</span>
      The page is using the model you trained in the Lab
      {people ? `, which knows ${counted(people, 'person', 'people')}.` : '.'}
      <button type="button" class="link" onClick={() => loadRecogniser()}>
        Go back to the shipped model
      </button>
    </p>
  );
}
