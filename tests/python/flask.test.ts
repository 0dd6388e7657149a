// The Flask app of docs/server.md, pasted as it stands.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { assertShort, GUIDE, shopAt } from '../e2e/guard/customer.ts';
import { temporaryFolder } from '../e2e/support/data.ts';
import { snippet, snippets } from '../e2e/support/docs.ts';

// What the guide leaves to the site.
const SHOP = `
from types import SimpleNamespace
from flask import Flask, g, request

app = Flask(__name__)
placed = []
app.get("/placed")(lambda: placed)

@app.before_request
def signed_in():
    g.account, g.sign_in = "ada", request.cookies["signIn"]

def find_order(account, id):
    return SimpleNamespace(id=id, is_placed=id in placed, is_costly=False)

def place(order):
    order.is_placed = True
    placed.append(order.id)

def send_code(order):
    pass

def is_right_code(order, code):
    return code == "1234"
`;
const SERVER = `
from werkzeug.serving import make_server

server = make_server("127.0.0.1", 0, app, threaded=True)
print(server.port, flush=True)
server.serve_forever()
`;

test('the Flask app places each order once', async (t) => {
  const [cwd, code] = [temporaryFolder(), snippet(GUIDE, 'Flask')];
  assertShort(code);
  const query = snippets('docs/guard.md', '## Stores').find((it) => it.includes('sqlite3.connect'));
  writeFileSync(join(cwd, 'shop.py'), `${query}\n${SHOP}`);
  const app = spawn('python', ['-c', code + SERVER], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => app.kill());
  const { value: port } = await createInterface(app.stdout)[Symbol.asyncIterator]().next();
  assert.ok(port, 'the app did not start');
  await shopAt(t, `http://127.0.0.1:${port}`);
});
