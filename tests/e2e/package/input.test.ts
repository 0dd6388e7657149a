// Which input counts, and in what form it reaches the features.
import assert from 'node:assert/strict';
import { inBothBrowsers, inBrowser, recorded, startRecording } from './both-browsers.ts';

const NO_DEVTOOLS = { skip: { Firefox: 'its driver cannot produce this input' } };

inBothBrowsers((scenario) => {
  scenario('moves, presses and releases arrive once each, in whole ms and px', async (page) => {
    await startRecording(page);
    await page.mouse.move(10.4, 20.4);
    await page.mouse.click(30, 40, { button: 'middle' });
    assert.deepEqual(await recorded(page), [
      'move 10,20',
      'move 30,40',
      'press middle 30,40',
      'release middle 30,40',
    ]);
    const times = await page.evaluate(() => cp.recording().map(({ time }) => time));
    assert.equal(times[0], 0);
    assert.ok(times.every((time, at) => Number.isInteger(time) && time >= (times[at - 1] ?? 0)));
  });

  scenario(
    'a burst within one frame is the one move that the page gets',
    async (page) => {
      await startRecording(page);
      const delivered = await page.evaluateHandle(() => {
        const seen = { events: 0, coalesced: 0 };
        addEventListener('pointermove', (event) => {
          seen.events += 1;
          seen.coalesced += event.getCoalescedEvents().length;
        });
        return seen;
      });
      await Promise.all(Array.from({ length: 100 }, (_, step) => page.mouse.move(step + 1, 10)));
      const { events, coalesced } = await delivered.jsonValue();
      assert.ok(coalesced > events, 'the burst was not coalesced');
      assert.equal((await recorded(page)).length, events);
    },
    NO_DEVTOOLS,
  );

  scenario(
    'a drag beyond the corner goes negative, and fractions round down',
    async (page) => {
      await startRecording(page);
      await page.mouse.move(5.9, 5.9);
      await page.mouse.down();
      await page.mouse.move(-7.5, -0.5);
      const positions = (await recorded(page)).filter((event) => event.includes(','));
      assert.deepEqual(positions, ['move 5,5', 'press left 5,5', 'move -8,-1']);
    },
    NO_DEVTOOLS,
  );

  scenario('touch is ignored, and a touch-only visitor can be told so', async (page) => {
    await startRecording(page);
    await page.touchscreen.tap(50, 50);
    assert.deepEqual(await recorded(page), []);
    assert.equal(await page.evaluate(() => cp.progress().touchOnly), true);
    await page.mouse.move(60, 60);
    assert.equal(await page.evaluate(() => cp.progress().touchOnly), false);
  });

  scenario(
    'a pen is ignored',
    async (page) => {
      await startRecording(page);
      const devtools = await page.createCDPSession();
      const pen = { x: 5, y: 5, pointerType: 'pen' } as const;
      await devtools.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...pen });
      assert.deepEqual(await recorded(page), []);
      assert.equal(await page.evaluate(() => cp.progress().touchOnly), true);
    },
    NO_DEVTOOLS,
  );

  scenario('a click from the keyboard is ignored', async (page) => {
    await startRecording(page);
    await page.$eval('button', (button) => {
      button.onclick = () => button.replaceChildren('Pressed');
      button.focus();
    });
    await page.keyboard.press('Enter');
    assert.equal(await page.$eval('button', (button) => button.textContent), 'Pressed');
    assert.deepEqual(await recorded(page), []);
  });

  scenario('scripted events are ignored, whatever their shape', async (page) => {
    await startRecording(page);
    await page.mouse.move(10, 10);
    await page.evaluate(() => {
      for (const type of ['pointermove', 'pointerdown', 'pointerout', 'pointercancel', 'resize']) {
        document.body.dispatchEvent(new PointerEvent(type, { pointerType: 'mouse', clientX: 99 }));
        document.body.dispatchEvent(new Event(type));
      }
    });
    assert.deepEqual(await recorded(page), ['move 10,10']);
  });

  scenario('a host that stops propagation is heard, by passive listeners', async (page) => {
    const options = await page.evaluateHandle(() => {
      document.addEventListener('pointermove', (event) => event.stopImmediatePropagation(), true);
      const seen: string[] = [];
      const add = window.addEventListener;
      window.addEventListener = (...call: Parameters<typeof add>) => {
        if (call[0].startsWith('pointer')) seen.push(JSON.stringify(call[2]));
        add(...call);
      };
      return seen;
    });
    await startRecording(page);
    await page.mouse.move(10, 10);
    assert.deepEqual(await recorded(page), ['move 10,10']);
    const distinct = new Set(await options.jsonValue());
    assert.deepEqual([...distinct], ['{"capture":true,"passive":true}']);
  });
});

inBrowser(
  'Firefox',
  (scenario) =>
    scenario('the coarse clock of resistFingerprinting gives nothing infinite', async (page) => {
      await startRecording(page);
      await page.mouse.move(10, 10);
      await page.mouse.down();
      await page.mouse.move(200, 150, { steps: 60 });
      await page.mouse.up();
      const { times, finite } = await page.evaluate(() => ({
        times: cp.recording().map(({ time }) => time),
        finite: [cp.features('paper'), cp.features('full')]
          .flatMap(Object.values)
          .every((value) => value === null || Number.isFinite(value)),
      }));
      assert.ok(new Set(times).size < times.length, 'no two events had the same time');
      assert.ok(finite);
    }),
  {},
  { extraPrefsFirefox: { 'privacy.resistFingerprinting': true } },
);
