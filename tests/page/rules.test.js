// Rules and explanations on the page, on a map where one street has a reason to be closed under each rule.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startServer } from '../support/server.js';
import { alongLine, fromUrl, openPage, until } from './browser.js';

const server = await startServer('tests/page/rules.osm');
after(server.stop);
const { origin } = new URL(server.url);

const TRIP = 'points=48,11;48,11.006&view=17/48/11.003';
const AROUND_THE_START = '47.9998,10.9998;47.9998,11.0002;48.0002,11';

const untilVia = (page, street) => page.getByRole('list', { name: 'Directions' }).getByText(street).first().waitFor();
const untilDirect = (page) =>
    until(async () => /44\d m/.test(await page.locator('.choice').textContent()), 'no detour');
const unfold = (page) => page.getByText('Avoid, vehicle and departure').click();

async function type(page, label, text) {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.getByLabel(label, { exact: true }).blur();
}

test('each rule bends the route, and is kept in the URL', async (t) => {
    const page = await openPage(t, origin, TRIP);
    await unfold(page);
    for (const [label, name, value] of [['Height, m', 'height', '3.5'], ['Departure', 'depart', '2027-03-01T08:00']]) {
        await untilDirect(page);
        await type(page, label, value);
        await untilVia(page, 'Long Way');
        assert.equal(await fromUrl(page, name), value);
        await type(page, label, '');
    }
    await untilDirect(page);
    await page.getByLabel('toll').check();
    await fromUrl(page, 'avoid');
    await page.reload();
    await untilVia(page, 'Long Way');
    await page.getByText('1 set').waitFor();
});

test('an area is drawn by its corners, moves no point, and is cleared', async (t) => {
    const page = await openPage(t, origin, TRIP);
    await untilDirect(page);
    const [x, y] = await alongLine(page.locator('path.route'), 0.5);
    await unfold(page);
    await page.getByRole('button', { name: 'Draw an area' }).click();
    for (const [right, down] of [[-40, 0], [30, -30], [30, 30], [-40, 0]]) await page.mouse.click(x + right, y + down);
    await untilVia(page, 'Long Way');
    assert.equal((await fromUrl(page, 'areas')).split(';').length, 3);
    assert.equal(await fromUrl(page, 'points'), '48,11;48,11.006');
    assert.equal(await page.locator('path.closed-area').count(), 1);
    await page.getByRole('button', { name: 'Clear areas' }).click();
    await untilDirect(page);
    assert.equal(await page.locator('path.closed-area').count(), 0);
});

test('rules apply to an isochrone too, and a point in a closed area is named', async (t) => {
    const page = await openPage(t, origin, `${TRIP}&mode=isochrone&areas=${AROUND_THE_START}`);
    await page.getByRole('alert').getByText('point A is inside a closed area').waitFor();
});

test('with no route, what is in the way is listed and marked', async (t) => {
    const page = await openPage(t, origin, `${TRIP}&avoid=toll,tunnel`);
    await page.getByRole('list', { name: 'Obstacles' }).getByText(/toll|tunnel/).waitFor();
    assert.equal(await page.locator('#map .obstacle').count(), 1);
    assert.match(await page.getByRole('alert').textContent(), /from point A to point B/);
});

test('a clicked or typed street is explained', async (t) => {
    const page = await openPage(t, origin, TRIP);
    await untilDirect(page);
    const [x, y] = await alongLine(page.locator('path.route'), 0.5);
    const answer = page.getByRole('region', { name: 'Explanation' });
    await page.getByRole('button', { name: 'Why not this street?' }).click();
    await page.mouse.click(x, y - 140);
    await answer.getByText('highway=footway').waitFor();
    assert.equal(await fromUrl(page, 'way'), '5');
    await type(page, 'Way', '4');
    await answer.getByText('slower by').waitFor();
    await type(page, 'Way', '99');
    await page.getByRole('alert').getByText('way 99 is not in the map').waitFor();
});
