// A trace file, loaded on the page and matched on the Helsinki sample.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { startServer } from '../support/server.js';
import { openPage, paintedPixels, until } from './browser.js';

const server = await startServer();
after(server.stop);
const { origin } = new URL(server.url);

const asked = `${origin}/route/v1/car/24.9403,60.1665;24.9515,60.169?geometries=geojson&overview=full`;
const [{ geometry, distance }] = (await (await fetch(asked)).json()).routes;
const line = geometry.coordinates;
const gpxOf = (...segments) => {
    const points = (part) => part.map(([lon, lat]) => `<trkpt lat="${lat}" lon="${lon}"/>`).join('');
    const track = segments.map((part) => `<trkseg>${points(part)}</trkseg>`).join('');
    return `<gpx xmlns="http://www.topografix.com/GPX/1/1"><trk>${track}</trk></gpx>`;
};

function load(page, name, text) {
    return page.getByLabel('Trace').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

test('a trace in each format is drawn on the roads that it followed', async (t) => {
    const page = await openPage(t, origin, 'mode=match');
    await page.getByText('Choose a GPS trace').waitFor();
    const files = {
        'ride.gpx': gpxOf(line),
        'ride.geojson': JSON.stringify({ type: 'Feature', geometry }),
        'ride.csv': `Latitude;Longitude;time\r\n${line.map(([lon, lat], i) => `${lat};${lon};${3 * i}`).join('\r\n')}`,
    };
    for (const [name, text] of Object.entries(files)) {
        await load(page, 'empty.gpx', '');
        await page.getByText('The file is empty').waitFor();
        await load(page, name, text);
        await page.getByText(`${line.length} matched`).waitFor();
        const [length, unit] = (await page.locator('.choice strong').textContent()).split(' ');
        assert.ok(Math.abs(length * (unit === 'km' ? 1000 : 1) - distance) < 60, `${name}: ${length} ${unit}`);
        assert.equal(await page.locator('path.route').count(), 1);
        await until(() => paintedPixels(page, 'areas'), 'the points');
    }
});

test('segments stay apart, and a bad trace says why', async (t) => {
    const page = await openPage(t, origin, 'mode=match');
    await load(page, 'two.gpx', gpxOf(line.slice(0, 12), line.slice(-12)));
    await page.getByText('24 matched').waitFor();
    assert.equal(await page.locator('path.route').count(), 2);
    await load(page, 'bad.csv', 'lat,lon\n60.17,24.94\nnorth,24.95\n');
    await page.getByText("The file, line 3: 'north' and '24.95' are not").waitFor();
    await load(page, 'huge.gpx', ' '.repeat(9e6));
    await page.getByText('huge.gpx is over the limit').waitFor();
    await load(page, 'far.csv', 'lat,lon\n48,11\n48.001,11\n');
    await page.getByText('The trace follows no roads for car on this map.').waitFor();
});

test('a long trace is thinned, and the rules go with it', async (t) => {
    const page = await openPage(t, origin, 'mode=match&height=3');
    const request = page.waitForRequest(/match\/v1.*height=3/);
    await load(page, 'long.gpx', gpxOf(line.flatMap((position) => Array(500).fill(position))));
    await request;
    await page.getByText(`The trace was thinned from ${500 * line.length} points.`).waitFor();
});
