// Markup in names and in the URL, and a map across the antimeridian.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startServer } from '../support/server.js';
import { fromUrl, middleOf, openPage, untilLabelled } from './browser.js';

const server = await startServer('tests/page/antimeridian.osm');
after(server.stop);
const { origin } = new URL(server.url);

const ACROSS = 'points=-17,179.9965;-17.003,-179.997';
const NAME = '<img id=intruder src=x> & "Co"';

test('a name that holds markup stays text, on the map and in the directions', async (t) => {
    const page = await openPage(t, origin, ACROSS);
    await untilLabelled(page, NAME);
    await page.locator('.steps').getByText(NAME).first().waitFor();
    await page.locator('.choice').getByText(NAME).waitFor();
    await page.locator('.steps').getByText('</span><b id=intruder>').first().waitFor();
    assert.equal(await page.locator('#intruder').count(), 0);
});

test('markup in the URL stays text', async (t) => {
    const markup = '<b id=intruder>';
    const given = encodeURIComponent(markup);
    for (const hash of [
        `points=${given}&view=${given}&mode=${given}`,
        `${ACROSS}&profile=${given}`,
        `${ACROSS}&mode=isochrone&minutes=${given.replace('%20', '%2F')}`,
    ]) {
        const page = await openPage(t, origin, hash);
        await page.getByRole('alert').getByText(/<b.id=intruder>/).waitFor();
        assert.equal(await page.locator('#intruder').count(), 0);
    }
});

test('notices are shown', async (t) => {
    const page = await openPage(t, origin, ACROSS);
    await page.locator('.notices').getByText(/conditional/).waitFor();
});

test('a route across the antimeridian is drawn in one piece, and clicks beyond it wrap', async (t) => {
    const page = await openPage(t, origin, ACROSS);
    const { width } = await page.locator('path.route').boundingBox();
    const [west] = await middleOf(page.getByTitle('Start: drag'));
    const [east, south] = await middleOf(page.getByTitle('Destination: drag'));
    assert.ok(width > 300 && Math.abs(east - west - width) < 20);

    await page.mouse.click(east + 40, south - 60);
    const points = await fromUrl(page, 'points', (now) => `points=${now}` !== ACROSS);
    assert.match(points, /;-17\.\d+,-179\.99\d+$/);
});

test('the page may load and ask nothing but its own server', async () => {
    const policy = (await fetch(`${origin}/`)).headers.get('Content-Security-Policy');
    assert.match(policy, /^default-src 'none';/);
    for (const directive of policy.split('; ')) assert.match(directive, /^[a-z-]+ '(self|none)'$/);
});

test('a tile is kept only under the version of the map that it is from', async () => {
    const { map_version: version } = await (await fetch(`${origin}/info`)).json();
    const caching = async (query) => (await fetch(`${origin}/tiles/0/0/0.mvt${query}`)).headers.get('Cache-Control');
    assert.match(await caching(`?map_version=${version}`), /immutable/);
    assert.equal(await caching('?map_version=older'), 'no-cache');
    assert.equal(await caching(''), 'no-cache');
});

test('a wrong address of a tile or a file is refused with the reason', async () => {
    for (const [path, status, reason] of [
        ['tiles/1/2/0.mvt', 400, /no tile 1\/2\/0/],
        ['tiles/1/4294967296/0.mvt', 400, /^x/],
        ['tiles/a/0/0.mvt', 400, /^z/],
        ['tiles/0/0/0.png', 404, /\.mvt/],
        ['tiles', 404, /\.mvt/],
        ['page/none.js', 404, /no file/],
    ]) {
        const response = await fetch(`${origin}/${path}`);
        assert.equal(response.status, status, path);
        assert.match((await response.json()).message, reason);
    }
});
