// Which input counts. Whatever moves the pointer without a hand moving it must break the path.
import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { go, goBackUntil, inBothBrowsers, inBrowser, until } from '../support/both-browsers.ts';
import { passTime } from '../support/inspect.ts';
import { BASE } from '../support/site.ts';
import { HOST, HOST_PAGE, html, prepare } from './host.ts';

const ROUTES = {
  ...HOST,
  [BASE]: html(`${HOST_PAGE}
    <iframe srcdoc="framed" style="position: absolute; left: 300px; top: 100px"></iframe>
    <a href="#" style="position: absolute; left: 20px; top: 400px; font-size: 30px">Drag this link</a>
    <button style="position: absolute; left: 600px; top: 400px">Press</button>`),
};

async function start(page: Page): Promise<void> {
  await prepare(page, { record: true });
  await page.evaluate('cp.start()');
}

/** What was recorded, such as `press left 10,20`. */
async function recorded(page: Page): Promise<string[]> {
  return (await page.evaluate(() => cp.recording())).map((event) =>
    [event.kind, 'button' in event && event.button, 'x' in event && `${event.x},${event.y}`]
      .filter(Boolean)
      .join(' '),
  );
}

const FRAMES = 'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))';

inBothBrowsers(ROUTES, (scenario, browser) => {
  /** A scenario of what is recorded when something happens between two moves. */
  const between = (title: string, expected: RegExp, happen: (page: Page) => Promise<unknown>) =>
    scenario(title, async (page) => {
      await start(page);
      await page.mouse.move(100.4, 150.4);
      await happen(page);
      await page.mouse.move(120, 160);
      const events = await recorded(page);
      assert.deepEqual([events[0], events.at(-1)], ['move 100,150', 'move 120,160']);
      assert.match(events.slice(1, -1).join('; '), expected);
      // Under a button that had stuck, it would be a drag.
      assert.match(await page.evaluate(() => cp.recordingCsv()), /\n\d+,NoButton,Move,120,160,/);
    });

  between('scrolling, a click by keyboard and scripted events are ignored', /^$/, async (page) => {
    await page.evaluate(`
      for (const type of ['pointermove', 'pointerdown', 'pointerout', 'pointercancel', 'resize']) {
        document.body.dispatchEvent(new PointerEvent(type, { pointerType: 'mouse', clientX: 99 }));
        document.body.dispatchEvent(new Event(type));
      }
      document.querySelector('button').onclick = () => scrollTo(0, 900);`);
    await (await page.$('button'))?.press('Enter');
    assert.equal(await page.evaluate(`${FRAMES}.then(() => scrollY)`), 900);
  });

  const CHORD = /^press left 100,150; press middle \S+; release left \S+; release middle \S+$/;
  between('a second button is pressed and released in its own right', CHORD, async ({ mouse }) => {
    await mouse.down();
    await mouse.down({ button: 'middle' });
    await mouse.up();
    await mouse.up({ button: 'middle' });
  });

  between("a trackpad's tap is a click", /^press left \S+; release left \S+$/, async (page) => {
    // No driver sends a press without its button, so the event's getter says what a Mac's does.
    await page.evaluate("Object.defineProperty(MouseEvent.prototype, 'buttons', { value: 0 }); 0");
    await page.mouse.down();
    await page.mouse.up();
  });

  between('a native drag ends the stroke', /press left 40,415;.* interrupt$/, async ({ mouse }) => {
    await mouse.move(40, 415);
    await mouse.down();
    await mouse.move(140, 520, { steps: 4 });
    await mouse.up();
  });

  between('crossing a frame is no leap', /^leave; enter$/, async ({ mouse }) => {
    await mouse.move(320, 150);
    await mouse.move(580, 200);
  });

  between('nor is crossing one inside a shadow tree', /^leave; enter$/, async (page) => {
    await page.$eval('iframe', (frame) => {
      const host = document.body.appendChild(document.createElement('div'));
      host.attachShadow({ mode: 'open' }).append(frame);
      return new Promise((loaded) => frame.addEventListener('load', () => loaded(true)));
    });
    await page.mouse.move(320, 150);
  });

  between(
    'a zoom breaks the path, and the width follows',
    /^interrupt; move \S+$/,
    async (page) => {
      await page.setViewport({ width: 160, height: 300, deviceScaleFactor: 2 });
      await page.evaluate(FRAMES);
      await page.mouse.move(110, 150);
      assert.equal(await page.evaluate('cp.recording().at(-1).width'), 160);
    },
  );

  between('a hidden tab breaks the path', /^interrupt$/, async (page) => {
    await (await page.browserContext().newPage()).bringToFront();
    await until(page, 'document.hidden');
    await page.bringToFront();
  });

  between('a page goes on after the back/forward cache', /^interrupt$/, async (page) => {
    await go(page, 'elsewhere');
    // Only a page that was kept alive still has its instance.
    await goBackUntil(page, 'globalThis.cp?.running');
  });

  between('nothing is observed while stopped', /^interrupt$/, async (page) => {
    await page.evaluate('cp.stop()');
    await page.mouse.move(200, 50);
    await page.evaluate('cp.start()');
  });

  for (const [owner, property] of [
    ['HTMLButtonElement', 'contentWindow'],
    ['MouseEvent', 'relatedTarget'],
  ]) {
    between(
      `a host that stops events, or whose ${property} throws, is heard`,
      /550/,
      async (page) => {
        await page.evaluate(`addEventListener('error', (event) => event.preventDefault());
        document.addEventListener('pointermove', (event) => event.stopImmediatePropagation(), true);
        void Object.defineProperty(${owner}.prototype, '${property}', { get() { throw Error(); } })`);
        for (const x of [550, 610]) await page.mouse.move(x, 410);
      },
    );
  }

  scenario('touch is ignored, and a touch-only visitor can be told so', async (page) => {
    await start(page);
    await page.touchscreen.tap(50, 50);
    assert.deepEqual(
      [await recorded(page), await page.evaluate('cp.progress().touchOnly')],
      [[], true],
    );
    await page.mouse.move(60, 60);
    assert.equal(await page.evaluate('cp.progress().touchOnly'), false);
  });

  scenario("the wheel shows presence, and a page's own scrolling does not", async (page) => {
    await start(page);
    await page.evaluate('move()');
    await passTime(page, 40);
    await page.evaluate('cp.progress()');
    await page.mouse.wheel({ deltaY: 50 });
    await until(page, 'scrollY > 0');
    await passTime(page, 40);
    assert.ok((await page.evaluate(() => cp.verdict().seconds)) > 30);
    await page.evaluate(`dispatchEvent(new WheelEvent('wheel')); scrollBy(0, 50); ${FRAMES}`);
    await passTime(page, 40);
    assert.equal(await page.evaluate('cp.verdict().seconds'), 0);
  });

  // Firefox's driver cannot produce the rest.
  if (browser === 'firefox') return;

  const send = async (page: Page, event: object) => {
    const move = { type: 'mouseMoved', x: 100, y: 150 } as const;
    await (await page.createCDPSession()).send('Input.dispatchMouseEvent', { ...move, ...event });
  };
  between('a pen is ignored', /^$/, (page) => send(page, { x: 5, pointerType: 'pen' }));
  between('a release can be lost to a context menu', /^press right \S+; interrupt$/, (page) =>
    send(page, { type: 'mousePressed', button: 'right', buttons: 2 }),
  );
  between('leaving the window is no movement', /^leave; enter$/, (page) => page.mouse.move(-5, -5));

  between('a drag beyond the corner goes negative, rounded down', /move -8,-1/, async (page) => {
    await page.mouse.down();
    await page.mouse.move(-7.5, -0.5);
    await page.mouse.up();
  });

  between('under a pointer lock no stillness is learnt', /^interrupt$/, async (page) => {
    const changed = 'new Promise((done) => (document.onpointerlockchange = () => done()))';
    await page.evaluate(`document.body.requestPointerLock(); ${changed}`);
    await page.mouse.move(200, 250, { steps: 5 });
    await page.evaluate(`document.exitPointerLock(); ${changed}`);
  });

  scenario('a burst within one frame is the one move that the page gets', async (page) => {
    await start(page);
    await page.evaluate(
      'got = []; onpointermove = (it) => got.push(it.getCoalescedEvents().length)',
    );
    await Promise.all(Array.from({ length: 100 }, (_, step) => page.mouse.move(step + 1, 10)));
    const got = (await page.evaluate('got')) as number[];
    assert.ok(Math.max(...got) > 1, 'the burst was not coalesced');
    assert.equal((await recorded(page)).length, got.length);
  });
});

inBrowser(
  'firefox',
  ROUTES,
  (scenario) =>
    scenario('the coarse clock of resistFingerprinting gives nothing infinite', async (page) => {
      await start(page);
      await page.mouse.down();
      await page.mouse.move(200, 150, { steps: 60 });
      const times = await page.evaluate(() => cp.recording().map(({ time }) => time));
      assert.ok(new Set(times).size < times.length, 'no two events had the same time');
      const values = "['paper', 'full'].flatMap((set) => Object.values(cp.features(set)))";
      assert.ok(await page.evaluate(`${values}.every((it) => Number.isFinite(it ?? 0))`));
    }),
  { 'privacy.resistFingerprinting': true },
);
