import { render } from 'preact';
import { Job } from '../parts/job';
import { askBeforeLeaving } from '../parts/leaving';
import { Failure } from '../parts/notice';
import { Checklist } from './checklist';
import { Consent } from './consent';
import { studyOf } from './link';
import { Participation } from './participation';
import { Setup } from './setup';

const fragment = location.hash.slice(1);
const opening = new Job<Participation>();
const erasure = new Job<true>();

function Page() {
  const participation = opening.value;
  if (!fragment) return <Setup />;
  if (opening.busy) return null;
  if (!participation) {
    return (
      <>
        <h1>This link does not work.</h1>
        <Failure job={opening} title="Ask the researcher for it again." />
      </>
    );
  }
  const kept = participation.kept.value;
  const withdraw = () => erasure.run(() => participation.withdraw().then(() => true));
  if (kept) return <Checklist participation={participation} kept={kept} onWithdraw={withdraw} />;
  return (
    <>
      {erasure.value && <strong role="status">Erased.</strong>}
      <Failure job={erasure} title="This browser’s storage could not be cleared." />
      <Consent participation={participation} />
    </>
  );
}

if (fragment) {
  void opening.run(async () => {
    const participation = new Participation(studyOf(fragment));
    document.title = participation.study.name;
    await participation.resume();
    addEventListener('focus', () => participation.catchUp());
    askBeforeLeaving(
      () => participation.unstored.value !== null && participation.unsavedTasks.length > 0,
    );
    return participation;
  });
}
render(
  <main class="study stack loose">
    <Page />
  </main>,
  document.body,
);
// Another link is another study, which asks for its own consent.
addEventListener('hashchange', () => location.reload());
