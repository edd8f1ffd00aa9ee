// The page on the Helsinki sample, used as people use it.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startServer } from '../support/server.js';
import { alongLine, fromUrl, middleOf, openPage, paintedPixels, until, untilLabelled } from './browser.js';

const server = await startServer();
after(server.stop);
const { origin } = new URL(server.url);

const TRIP = 'points=60.1665,24.9403;60.169,24.9515';

const stepsOf = (page) => page.getByRole('list', { name: 'Directions' }).getByRole('button');
const pinOf = (page, name) => page.getByTitle(`${name}: drag`);
const pointCount = (count) => (points) => points.split(';').filter(Boolean).length === count;

/** Waits for the page to list the directions that the server gives for these points. */
async function untilRouted(page, points, profile = 'car') {
    const places = points.split(';').map((point) => point.split(',').reverse()).join(';');
    const answer = await fetch(`${origin}/route/v1/${profile}/${places}?steps=true&instructions=true`);
    const { routes } = await answer.json();
    const wanted = routes[0].legs.flatMap((leg) => leg.steps).map((step) => step.maneuver.instruction);
    assert.ok(wanted.length > 2 && wanted.every(Boolean));
    await until(async () => String(await stepsOf(page).locator('span').allTextContents()) === String(wanted), wanted);
}

test('draws the streets with their names, and credits OpenStreetMap', async (t) => {
    const page = await openPage(t, origin);
    await untilLabelled(page, 'Mannerheimintie');
    assert.ok((await paintedPixels(page, 'tile')) > 10_000);
    assert.ok(await page.getByRole('link', { name: 'OpenStreetMap' }).isVisible());
    assert.match(await page.getByRole('status').textContent(), /Click the map/);
});

test('two clicks make a route, a dragged pin changes it, and the URL brings it back', async (t) => {
    const page = await openPage(t, origin, 'view=16/60.168/24.945');
    await page.locator('#map canvas').first().waitFor();
    await page.mouse.click(650, 500);
    await page.mouse.click(1100, 300);
    const clicked = await fromUrl(page, 'points', pointCount(2));
    await untilRouted(page, clicked);

    await page.mouse.move(...(await middleOf(pinOf(page, 'Destination'))));
    await page.mouse.down();
    await page.mouse.move(950, 520, { steps: 8 });
    await page.mouse.up();
    const destination = (await page.getByRole('textbox', { name: 'Destination' }).inputValue()).replace(' ', '');
    const dragged = await fromUrl(page, 'points', (points) => points.endsWith(destination));
    assert.notEqual(dragged, clicked);
    await untilRouted(page, dragged);

    await page.getByRole('radio', { name: 'foot' }).check();
    await fromUrl(page, 'profile');
    await page.reload();
    await untilRouted(page, dragged, 'foot');
    const [x, y] = await middleOf(pinOf(page, 'Destination'));
    assert.ok(Math.hypot(x - 950, y - 520) < 3);
});

test('a click on the route adds a via point in its place, and it can be removed', async (t) => {
    const page = await openPage(t, origin, TRIP);
    await page.mouse.click(...(await alongLine(page.locator('path.route'), 0.4)));
    const [, via] = (await fromUrl(page, 'points', pointCount(3))).split(';');
    await untilRouted(page, await fromUrl(page, 'points'));
    await page.mouse.click(...(await alongLine(page.locator('path.route'), 0.8)));
    assert.equal((await fromUrl(page, 'points', pointCount(4))).split(';')[1], via);

    await page.getByRole('button', { name: 'Remove via point 2' }).click();
    await page.getByRole('button', { name: 'Remove via point 1' }).click();
    assert.equal(`points=${await fromUrl(page, 'points', pointCount(2))}`, TRIP);
});

test('works by keyboard alone', async (t) => {
    const page = await openPage(t, origin, 'view=16/60.169/24.9515');
    await page.getByRole('textbox', { name: 'Start' }).pressSequentially('60.1665, 24.9403\n');
    await page.getByRole('application').press('Enter');
    const placed = await fromUrl(page, 'points', pointCount(2));
    await untilRouted(page, placed);

    await pinOf(page, 'Start').press('ArrowUp');
    assert.ok(parseFloat(await fromUrl(page, 'points', (points) => points !== placed)) > 60.1665);
    await stepsOf(page).nth(1).press('Enter');
    await fromUrl(page, 'view', (view) => view.startsWith('17/'));
    await pinOf(page, 'Start').press('Delete');
    await fromUrl(page, 'points', (points) => points.startsWith(';'));
    await page.getByRole('status').getByText('place the start').waitFor();
    assert.equal(await page.locator('path.route').count(), 0);
});

test('shows alternatives, and the directions of the chosen one', async (t) => {
    const page = await openPage(t, origin, `${TRIP}&profile=foot&alternatives=1`);
    await page.locator('path.alternative').first().waitFor();
    const best = await stepsOf(page).allTextContents();
    await page.locator('.choice').nth(1).press('Enter');
    assert.equal(await fromUrl(page, 'route'), '1');
    assert.notDeepEqual(await stepsOf(page).allTextContents(), best);
    assert.equal(await page.locator('.choice:focus').getAttribute('aria-pressed'), 'true');
});

test('shows the search space from both ends', async (t) => {
    const page = await openPage(t, origin, TRIP);
    await page.getByLabel('A* search space').check();
    await page.getByText(/^[1-9][\d,]* roads searched from the start/).waitFor();
    await page.getByText(/^[1-9][\d,]* roads searched from the destination/).waitFor();
    await until(async () => (await paintedPixels(page, 'areas')) > 1000, 'the search on the map');
});

test('shows isochrones for the minutes that are typed', async (t) => {
    const page = await openPage(t, origin, `${TRIP}&profile=foot`);
    await page.getByRole('radio', { name: 'isochrone' }).check();
    await page.getByLabel('Minutes').fill('2, 4');
    await page.keyboard.press('Enter');
    await page.getByText('Within 4 min').waitFor();
    assert.deepEqual(await page.locator('.legend li').allTextContents(), ['Within 2 min', 'Within 4 min']);
    await until(async () => (await paintedPixels(page, 'areas')) > 10_000, 'the contours on the map');
    assert.equal(await page.locator('.pin').count(), 1);
});

test('says what is wrong, and recovers', async (t) => {
    const page = await openPage(t, origin, 'points=60.1665,24.9403;61,25');
    const alert = page.getByRole('alert');
    await alert.getByText('No road for car is near point B').waitFor();
    await page.getByRole('textbox', { name: 'Destination' }).fill('the harbour');
    await page.keyboard.press('Enter');
    await alert.getByText('"the harbour" is not a point').waitFor();

    await page.route('**/route/**', (request) => request.abort(), { times: 1 });
    await page.getByRole('button', { name: 'Example' }).click();
    await alert.getByText('The server does not answer').waitFor();
    await page.getByRole('button', { name: 'Example' }).click();
    await stepsOf(page).first().waitFor();
    assert.ok(await alert.isHidden());
});

test('fits a phone, and takes taps', async (t) => {
    const phone = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
    const page = await openPage(t, origin, 'view=15/60.168/24.945', phone);
    await page.locator('#map canvas').first().waitFor();
    await page.touchscreen.tap(80, 220);
    await page.touchscreen.tap(280, 130);
    const { y, height } = await page.locator('.choice').boundingBox();
    assert.ok(y + height <= 700);
    assert.ok(await page.locator('#panel').evaluate((panel) => panel.scrollWidth <= 360));
});

test('best order sorts the via points, and the route is then that of the trip', async (t) => {
    const given = ['60.1665,24.9403', '60.1675,24.952', '60.166,24.942', '60.169,24.9515', '60.1705,24.9415'];
    const places = given.map((point) => point.split(',').reverse()).join(';');
    const options = 'roundtrip=false&source=first&destination=last&steps=true&instructions=true';
    const { trips, waypoints } = await (await fetch(`${origin}/trip/v1/car/${places}?${options}`)).json();
    const best = given.map((_, place) => given[waypoints.findIndex((stop) => stop.waypoint_index === place)]);
    assert.notDeepEqual(best, given);

    const page = await openPage(t, origin, `points=${given.join(';')}`);
    const button = page.getByRole('button', { name: 'Best order' });
    await button.click();
    await fromUrl(page, 'points', (points) => points === best.join(';'));
    assert.ok(await page.getByRole('checkbox', { name: 'Turn at via points' }).isChecked());
    const wanted = trips[0].legs.flatMap((leg) => leg.steps).map((step) => step.maneuver.instruction);
    await until(async () => String(await stepsOf(page).locator('span').allTextContents()) === String(wanted), wanted);

    await page.getByRole('button', { name: 'Remove via point 1' }).click();
    await page.getByRole('button', { name: 'Remove via point 1' }).click();
    await button.waitFor({ state: 'hidden' });
});
