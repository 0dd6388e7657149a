import assert from 'node:assert/strict';
import { test } from 'node:test';
import { snippet } from '../e2e/support/docs.ts';
import { useSite } from '../e2e/support/site.ts';
import { AS_IN_NODE, PATTERN } from './pattern.ts';
import { Project } from './project.ts';

const APP = {
  'movement.js': snippet('docs/server.md', 'On the page'),
  'component.js': snippet('docs/api.md', 'Servers'),
  'app/layout.js': `
    import { Movement } from '../component.js';
    export const dynamic = 'force-dynamic';
    export default function Layout({ children }) {
      return <html lang="en"><link rel="icon" href="data:," /><body><Movement agreed />{children}</body></html>;
    }`,
  'app/page.js': `
    import { redirect } from 'next/navigation';
    import { check } from '../check.js';
    async function act() {
      'use server';
      redirect('/?action=' + encodeURIComponent(await check()));
    }
    export default async function Page({ searchParams }) {
      const { action } = await searchParams;
      return <form action={act}><p>{await check()}</p><button>Act</button>{action && <output>{action}</output>}</form>;
    }`,
  'app/movement/route.js': `
    import { check } from '../../check.js';
    export async function POST(request) {
      if ((await request.arrayBuffer()).byteLength === 0) throw new Error('no sample came');
      return new Response(await check());
    }`,
};

const project = new Project(
  ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1'],
  { ...PATTERN, ...APP },
  { NEXT_TELEMETRY_DISABLED: '1' },
);
const site = useSite({});

for (const bundler of ['turbopack', 'webpack']) {
  test(`with ${bundler}, the page observes, and a component, an action and a route decide`, async (t) => {
    project.run('next', 'build', `--${bundler}`);
    const server = await project.serve(t, 'next', 'start', '-H', '127.0.0.1', '-p', '0');
    const { page, errors } = await site.visit(t, server.origin);
    await page.waitForFunction(() => localStorage['cursorprint:consent']);
    await page.mouse.move(300, 300, { steps: 5 });
    const handedIn = page.waitForResponse('**/movement');
    await page.evaluate("dispatchEvent(new Event('blur'))");
    assert.ok((await handedIn).ok());
    const data = (await handedIn).request().postDataBuffer();
    const route = await page.request.post(`${server.origin}/movement`, { data });
    await page.getByRole('button').click();
    const said = [route.text(), page.locator('p').first().innerText(), page.innerText('output')];
    assert.deepEqual([await Promise.all(said), errors], [Array(3).fill(AS_IN_NODE), []]);
    assert.doesNotMatch(server.output(), /error|unhandled/i);
  });
}
