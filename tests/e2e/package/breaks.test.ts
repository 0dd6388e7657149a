// Whatever moves the pointer without a hand moving it must break the path.
import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { inBothBrowsers, recorded, startRecording } from './both-browsers.ts';

/** What is recorded when something happens between two moves. */
async function between(page: Page, happening: () => Promise<unknown>): Promise<string[]> {
  await startRecording(page);
  await page.mouse.move(100, 150);
  await happening();
  await page.mouse.move(120, 160);
  const events = await recorded(page);
  assert.deepEqual([events[0], events.at(-1)], ['move 100,150', 'move 120,160']);
  return events.slice(1, -1);
}

const nextFrames = (page: Page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

inBothBrowsers((scenario) => {
  scenario('scrolling is no movement', async (page) => {
    const scroll = () => page.evaluate(() => scrollTo(0, 900)).then(() => nextFrames(page));
    assert.deepEqual(await between(page, scroll), []);
    assert.equal(await page.evaluate(() => scrollY), 900);
  });

  scenario('a resize or zoom breaks the path, and the zones follow the width', async (page) => {
    const zoom = async () => {
      await page.setViewport({ width: 160, height: 300, deviceScaleFactor: 2 });
      await nextFrames(page);
    };
    assert.deepEqual(await between(page, zoom), ['interrupt']);
    const { zone_left, zone_right } = await page.evaluate(() => cp.features('paper'));
    assert.deepEqual([zone_left, zone_right], [0.5, 0.5]);
  });

  scenario(
    'leaving the window and coming back elsewhere is no movement',
    async (page) => {
      assert.deepEqual(await between(page, () => page.mouse.move(-5, -5)), ['leave', 'enter']);
    },
    { skip: { Firefox: 'its driver cannot leave the viewport' } },
  );

  scenario('crossing a frame is no leap', async (page) => {
    const cross = async () => {
      await page.mouse.move(320, 150);
      await page.mouse.move(580, 200);
    };
    assert.deepEqual(await between(page, cross), ['leave', 'enter']);
  });

  scenario('crossing a frame inside a shadow tree is no leap', async (page) => {
    await page.$eval('iframe', (frame) => {
      const host = document.body.appendChild(document.createElement('div'));
      host.attachShadow({ mode: 'open' }).append(frame);
      return new Promise((loaded) => frame.addEventListener('load', () => loaded(true)));
    });
    assert.deepEqual(await between(page, () => page.mouse.move(320, 150)), ['leave', 'enter']);
  });

  scenario('a second button is pressed and released in its own right', async (page) => {
    const chord = async () => {
      await page.mouse.down();
      await page.mouse.down({ button: 'middle' });
      await page.mouse.up();
      await page.mouse.up({ button: 'middle' });
    };
    assert.deepEqual(await between(page, chord), [
      'press left 100,150',
      'press middle 100,150',
      'release left 100,150',
      'release middle 100,150',
    ]);
  });

  scenario('a native drag ends the stroke, and leaves no button stuck', async (page) => {
    const drag = async () => {
      await page.mouse.move(40, 415);
      await page.mouse.down();
      await page.mouse.move(140, 520, { steps: 4 });
      await page.mouse.up();
    };
    const events = await between(page, drag);
    assert.equal(events[1], 'press left 40,415');
    assert.equal(events.at(-1), 'interrupt');
    assert.match(await page.evaluate(() => cp.recordingCsv()), /,NoButton,Move,120,160,\d+\n$/);
  });

  scenario(
    'a release that a context menu swallowed leaves no button stuck',
    async (page) => {
      const devtools = await page.createCDPSession();
      const press = { type: 'mousePressed', x: 100, y: 150, button: 'right', buttons: 2 } as const;
      const events = await between(page, () => devtools.send('Input.dispatchMouseEvent', press));
      assert.deepEqual(events, ['press right 100,150', 'interrupt']);
    },
    { skip: { Firefox: 'its driver keeps the buttons consistent' } },
  );

  scenario(
    "a trackpad's tap, which is over before its press is reported, is a click",
    async (page) => {
      // No driver sends a press without its button, so the event's getter says what a Mac's does.
      await page.evaluate(
        "void Object.defineProperty(MouseEvent.prototype, 'buttons', { value: 0 })",
      );
      const events = await between(page, () => page.mouse.down().then(() => page.mouse.up()));
      assert.deepEqual(events, ['press left 100,150', 'release left 100,150']);
    },
  );

  scenario(
    'under a pointer lock the path breaks, and no stillness is learnt',
    async (page) => {
      const toggle = (call: string) =>
        page.evaluate(
          `new Promise((done) => { document.onpointerlockchange = () => done(); ${call}; })`,
        );
      const lock = async () => {
        await toggle('document.body.requestPointerLock()');
        await page.mouse.move(200, 250, { steps: 5 });
        await toggle('document.exitPointerLock()');
      };
      assert.deepEqual(await between(page, lock), ['interrupt']);
    },
    { skip: { Firefox: 'it grants no lock without a display' } },
  );

  scenario('a hidden tab breaks the path', async (page) => {
    const hide = async () => {
      await (await page.browserContext().newPage()).bringToFront();
      await page.waitForFunction(() => document.hidden, { polling: 50 });
      await page.bringToFront();
    };
    assert.deepEqual(await between(page, hide), ['interrupt']);
  });

  scenario('the page enters the back/forward cache, and goes on when it is back', async (page) => {
    const leaveAndReturn = async () => {
      await page.goto(new URL('elsewhere', page.url()).href);
      await page.evaluate('setTimeout(() => history.back())');
      // Only a page that was kept alive still has its instance.
      await page.waitForFunction('globalThis.cp?.running', { polling: 50 });
    };
    assert.deepEqual(await between(page, leaveAndReturn), ['interrupt']);
  });

  scenario('nothing is observed while stopped, and the gap is no movement', async (page) => {
    const pause = async () => {
      await page.evaluate(() => cp.stop());
      await page.mouse.move(200, 50);
      await page.evaluate(() => cp.start());
    };
    assert.deepEqual(await between(page, pause), ['interrupt']);
  });
});
